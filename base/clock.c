#include "base/clock.h"

#include <time.h>

double clock_now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void clock_sleep_s(double duration_s)
{
    if (duration_s > 0) {
        const time_t whole_s = (time_t)duration_s;
        const struct timespec span = { whole_s, (long)((duration_s - (double)whole_s) * 1e9) };
        nanosleep(&span, NULL);
    }
}
