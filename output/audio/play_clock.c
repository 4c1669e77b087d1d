#include "output/audio/play_clock.h"

#include <math.h>

static const double SPAN_S = 0.1, AVERAGING_S = 60;

double play_clock_heard_s(play_clock_t *clock, double now_s, double length_s, double delay_s)
{
    const double start_s = now_s - clock->served_s;
    if (now_s >= clock->span_ends_s) {
        clock->older_start_s = clock->served_s > 0 ? clock->newer_start_s : start_s;
        clock->newer_start_s = start_s;
        clock->span_ends_s = now_s + SPAN_S;
    }
    clock->newer_start_s = fmin(clock->newer_start_s, start_s);
    const double due_s = fmin(clock->older_start_s, clock->newer_start_s) + clock->served_s;
    clock->served_s += length_s;
    clock->averaged_s = fmin(clock->averaged_s + length_s, AVERAGING_S);
    if (length_s > 0) {
        clock->delay_s += (now_s + delay_s - due_s - clock->delay_s) * length_s / clock->averaged_s;
    }
    return due_s + clock->delay_s;
}
