// show_time.h: a show keeps time in whole microseconds, so that adding durations never drifts.
#pragma once

#include <math.h>
#include <stdint.h>

#define US_PER_S 1000000
#define LONGEST_US ((int64_t)366 * 24 * 3600 * US_PER_S)
#define FOREVER_US (INT64_MAX / 2)

static inline double seconds_of(int64_t time_us)
{
    return (double)time_us / US_PER_S;
}

static inline int64_t us_of(double time_s)
{
    return llround(time_s * US_PER_S);
}

static inline int64_t us_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t us_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

// How far something that takes `length_us` has got after `time_us`, from 0 to 1.
static inline float share_done(int64_t time_us, int64_t length_us)
{
    if (time_us >= length_us) {
        return 1;
    }
    return time_us <= 0 ? 0 : (float)((double)time_us / (double)length_us);
}
