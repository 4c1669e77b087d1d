// wall_clock.h: the date and the time of day, which unlike clock.h's time can be set back.
#pragma once

#include <time.h>

#include "base/report.h"

time_t wall_clock_now(void);

// Reads the time zone's file now, so that a real-time thread's wall_clock_local does not have to.
void wall_clock_load_zone(void);

struct tm wall_clock_local(time_t moment);

// The local time as a clock on the wall shows it, in seconds since midnight.
double wall_clock_time_of_day_s(void);

// Reads a local time such as 2027-01-31T18:00, with seconds if wanted.
bool local_time_parse(const char *text, time_t *moment, problem_t *problem);
