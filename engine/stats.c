#include "engine/stats.h"

#include <inttypes.h>
#include <math.h>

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

void stats_add_frame(stats_t *stats, double refresh_hz)
{
    stats->refresh_hz_min = stats->frames ? fmin(stats->refresh_hz_min, refresh_hz) : refresh_hz;
    stats->refresh_hz_max = fmax(stats->refresh_hz_max, refresh_hz);
    stats->frames++;
}

void stats_print_json(FILE *out, const stats_t *stats, bool with_window)
{
    fprintf(out, "{\n  \"frames\": %" PRIu64 ",\n", stats->frames);
    fprintf(out, "  \"seconds\": %.6f,\n", stats->seconds);
    fprintf(out, "  \"refresh_hz_min\": %.2f,\n", stats->refresh_hz_min);
    fprintf(out, "  \"refresh_hz_max\": %.2f,\n", stats->refresh_hz_max);
    fprintf(out, "  \"plan_ms_p50\": %.3f,\n", timings_quantile_ms(&stats->plan, 0.5));
    fprintf(out, "  \"plan_ms_p99\": %.3f,\n", timings_quantile_ms(&stats->plan, 0.99));
    if (with_window) {
        fprintf(out, "  \"window_frames\": %" PRIu64 ",\n", stats->render.total);
        fprintf(out, "  \"render_ms_p50\": %.3f,\n", timings_quantile_ms(&stats->render, 0.5));
        fprintf(out, "  \"render_ms_p99\": %.3f,\n", timings_quantile_ms(&stats->render, 0.99));
    }
    fprintf(out, "  \"underruns\": %" PRIu64 ",\n", stats->underruns);
    fprintf(out, "  \"dropped_segments\": %" PRIu64 ",\n", stats->dropped_segments);
    fprintf(out, "  \"merged_segments\": %" PRIu64 ",\n", stats->merged_segments);
    fprintf(out, "  \"guard_blanked_samples\": %" PRIu64 "\n}\n", stats->guard_blanked_samples);
}
