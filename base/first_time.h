// first_time.h: for what a user needs to be told only once in their life.
#pragma once

#include <stdbool.h>

// Leaves a mark of that name among the user's files, and returns whether it is new. If the mark
// cannot be kept, every time is the first.
bool first_time_for(const char *mark);
