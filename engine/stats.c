#include "engine/stats.h"

#include <math.h>
#include <string.h>

static const double SHORTEST_MS = 0.001, BUCKET_RATIO = 1.02;

void timings_add(timings_t *timings, double duration_ms)
{
    const double bucket = log(fmax(duration_ms / SHORTEST_MS, 1)) / log(BUCKET_RATIO);
    timings->counts[lround(fmin(bucket, TIMING_BUCKETS - 1))]++;
    timings->total++;
}

double timings_quantile_ms(const timings_t *timings, double share)
{
    uint64_t below = 0;
    for (int bucket = 0; bucket < TIMING_BUCKETS; bucket++) {
        below += timings->counts[bucket];
        if (below > 0 && (double)below >= share * (double)timings->total) {
            return SHORTEST_MS * pow(BUCKET_RATIO, bucket);
        }
    }
    return 0;
}

void stats_add_frame(stats_t *stats, const plan_t *plan, uint32_t rate_hz, double plan_ms)
{
    const double refresh_hz = rate_hz / (double)plan->count;
    if (stats->frames == 0 || refresh_hz < stats->refresh_hz_min) {
        stats->refresh_hz_min = refresh_hz;
    }
    stats->refresh_hz_max = fmax(stats->refresh_hz_max, refresh_hz);
    stats->refresh_hz = refresh_hz;
    stats->load = plan->load;
    stats->dropped_segments += plan->dropped_segments;
    stats->merged_segments += plan->merged_segments;
    stats->frames++;
    timings_add(&stats->plan, plan_ms);
}

typedef struct {
    const char *name;
    double value;
    int decimals;
    bool in_json;
} named_value_t;

typedef struct {
    named_value_t items[17];
} named_values_t;

static named_values_t list_figures(const stats_t *stats)
{
    const bool window = stats->has_window;
    return (named_values_t){ {
        { "frames", (double)stats->frames, 0, true },
        { "seconds", stats->totals.seconds, 6, true },
        { "refresh_hz_min", stats->refresh_hz_min, 2, true },
        { "refresh_hz_max", stats->refresh_hz_max, 2, true },
        { "plan_ms_p50", timings_quantile_ms(&stats->plan, 0.5), 3, true },
        { "plan_ms_p99", timings_quantile_ms(&stats->plan, 0.99), 3, true },
        { "window_frames", (double)stats->render.total, 0, window },
        { "render_ms_p50", timings_quantile_ms(&stats->render, 0.5), 3, window },
        { "render_ms_p99", timings_quantile_ms(&stats->render, 0.99), 3, window },
        { "underruns", (double)stats->totals.underruns, 0, true },
        { "dropped_segments", (double)stats->dropped_segments, 0, true },
        { "merged_segments", (double)stats->merged_segments, 0, true },
        { "guard_blanked_samples", (double)stats->totals.guard_blanked_samples, 0, true },
        { "score", stats->score, 0, stats->has_score },
        { "refresh_hz", stats->refresh_hz, 2, false },
        { "load", stats->load, 2, false },
        { "devices_away", (double)stats->totals.devices_away, 0, false },
    } };
}

double stats_figure(const stats_t *stats, const char *name)
{
    const named_values_t figures = list_figures(stats);
    for (size_t i = 0; i < COUNT_OF(figures.items); i++) {
        if (strcmp(figures.items[i].name, name) == 0) {
            return figures.items[i].value;
        }
    }
    return NAN;
}

void stats_print_json(FILE *out, const stats_t *stats)
{
    const named_values_t figures = list_figures(stats);
    const char *before = "{";
    for (size_t i = 0; i < COUNT_OF(figures.items); i++) {
        const named_value_t *figure = &figures.items[i];
        if (figure->in_json) {
            fprintf(out, "%s\n  \"%s\": %.*f", before, figure->name, figure->decimals,
                    figure->value);
            before = ",";
        }
    }
    fputs("\n}\n", out);
}
