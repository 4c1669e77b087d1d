// stats.h: the figures of a run, in constant memory however long it lasts.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "vector/plan/planner.h"

enum { TIMING_BUCKETS = 1024 };

// A histogram of durations from a microsecond to ten minutes, each to within 1%.
typedef struct {
    uint64_t counts[TIMING_BUCKETS], total;
} timings_t;

void timings_add(timings_t *timings, double duration_ms);

// The duration that `share` of them do not exceed; 0 if there are none.
double timings_quantile_ms(const timings_t *timings, double share);

// What the pipelines count for themselves.
typedef struct {
    double seconds;
    uint64_t underruns, guard_blanked_samples;
    size_t devices_away;
    double longest_refresh_s, highest_load; // of their last frames
} stats_totals_t;

// A zeroed one is ready.
typedef struct {
    uint64_t frames, dropped_segments, merged_segments;
    stats_totals_t totals;
    double refresh_hz_min, refresh_hz_max;
    double refresh_hz, load; // of the last frame
    timings_t plan, render;
    bool has_window, has_score;
    uint32_t score; // player 1's, in the last picture that had one
} stats_t;

void stats_add_frame(stats_t *stats, const plan_t *plan, uint32_t rate_hz, double plan_ms);

// A figure by the name that it has in the JSON; also refresh_hz, load and devices_away. NAN if
// there is no such figure.
double stats_figure(const stats_t *stats, const char *name);

void stats_print_json(FILE *out, const stats_t *stats);
