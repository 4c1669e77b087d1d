// stats.h: the figures of a run, in constant memory however long it lasts.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { TIMING_BUCKETS = 1024 };

// A histogram of durations from a microsecond to ten minutes, each to within 1%.
typedef struct {
    uint64_t counts[TIMING_BUCKETS], total;
} timings_t;

void timings_add(timings_t *timings, double duration_ms);

// The duration that `share` of them do not exceed; 0 if there are none.
double timings_quantile_ms(const timings_t *timings, double share);

// A zeroed one is ready.
typedef struct {
    uint64_t frames, underruns, dropped_segments, merged_segments, guard_blanked_samples;
    double seconds, refresh_hz_min, refresh_hz_max;
    timings_t plan, render;
} stats_t;

void stats_add_frame(stats_t *stats, double refresh_hz);
void stats_print_json(FILE *out, const stats_t *stats, bool with_window);
