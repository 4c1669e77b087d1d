#include "base/clock.h"

double clock_now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

struct timespec clock_timespec(double time_s)
{
    const time_t whole_s = (time_t)time_s;
    return (struct timespec){ whole_s, (long)((time_s - (double)whole_s) * 1e9) };
}

void clock_sleep_s(double duration_s)
{
    if (duration_s > 0) {
        const struct timespec duration = clock_timespec(duration_s);
        nanosleep(&duration, NULL);
    }
}
