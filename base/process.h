// process.h: who is running.
#pragma once

long process_id(void);

// The user whose rights it has.
unsigned process_user_id(void);
