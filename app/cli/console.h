// console.h: messages on standard error.
#pragma once

#include "base/report.h"

// Puts the program's name before each line.
reporter_t console_reporter(void);

// Puts the local date and time before each line, for a log.
reporter_t console_log_reporter(void);
