// clock.h: steady time. A double holds ten years of seconds to better than a tenth of a
// microsecond.
#pragma once

#include <time.h>

// Seconds since some moment in the past; never goes back.
double clock_now_s(void);

// May return early for a signal.
void clock_sleep_s(double duration_s);

// For the system's own calls. `time_s` is not negative.
struct timespec clock_timespec(double time_s);
