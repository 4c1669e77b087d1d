// monitor.c: an ideal colour tube, which exists only in the emulator, and its row in the table of
// kinds.
#include <stdlib.h>
#include <string.h>

#include "vector/model/model_ops.h"
#include "vector/monitor/monitor_trace.h"
#include "vector/plan/plan_ops.h"
#include "vector/tube_signal.h"

// The last frame, which a still picture gets again.
typedef struct {
    beam_sample_t *samples;
    size_t count; // 0 if the route has changed since
} monitor_planner_t;

// It needs a sample for each point, and some over to even out the light.
static demand_t demand(const rig_t *rig, const route_t *route)
{
    (void)rig;
    const size_t exact = route->count + route->count / 4;
    return (demand_t){ .comfortable = 2 * exact, .least = exact };
}

static bool init(void *state, const rig_t *rig)
{
    monitor_planner_t *last = state;
    last->samples = calloc(rig_max_frame_samples(rig), sizeof *last->samples);
    return last->samples != NULL;
}

static void free_state(void *state)
{
    monitor_planner_t *last = state;
    free(last->samples);
}

static bool take_route(void *state, const rig_t *rig, const display_list_t *placed, route_t *route)
{
    (void)rig;
    (void)placed;
    (void)route;
    monitor_planner_t *last = state;
    last->count = 0;
    return true;
}

static bool trace(void *state, const rig_t *rig, const route_t *route, beam_sample_t *samples,
                  size_t count)
{
    monitor_planner_t *last = state;
    if (count != last->count) {
        monitor_trace(route, last->samples, count);
        for (size_t n = 0; n < count; n++) {
            const point_t at = rig_to_device(rig, last->samples[n].at);
            last->samples[n].at = (point_t){ clampf(at.x, -1, 1), clampf(at.y, -1, 1) };
        }
        last->count = count;
    }
    memcpy(samples, last->samples, count * sizeof *samples);
    return true;
}

static const plan_ops_t MONITOR_PLAN = {
    .demand = demand,
    .state_size = sizeof(monitor_planner_t),
    .init = init,
    .free = free_state,
    .take_route = take_route,
    .trace = trace,
};

static hardware_timing_t init_model(void *state, const rig_t *rig)
{
    (void)state;
    (void)rig;
    return (hardware_timing_t){ .steps_per_sample = 1 };
}

static void run_model(void *state, const rig_t *rig, const beam_sample_t *samples, size_t count,
                      beam_spot_t *out)
{
    (void)state;
    (void)rig;
    for (size_t i = 0; i < count; i++) {
        out[i] = (beam_spot_t){ within_full_scale(samples[i].at), colour_clamp(samples[i].colour) };
    }
}

static const model_ops_t MONITOR_MODEL = { .init = init_model, .run = run_model };

const rig_traits_t MONITOR_TRAITS = {
    .name = "monitor",
    .default_profile = "default-monitor",
    .calibrated_name = "my-scope",
    .emulated_only = true,
    .min_rate_hz = 8000,
    .max_rate_hz = UINT32_MAX,
    .usual_rate_hz = 48000,
    .display = { .phosphor = "p22",
                 .half_view = 1.05f,
                 .half_face = { 1.05f, 1.05f },
                 .spot_sigma = 0.0018f,
                 .halation = 0.15f,
                 .glare = 0.05f,
                 .gain = 2.2f,
                 .whitening = 0.13f },
    .plan = &MONITOR_PLAN,
    .model = &MONITOR_MODEL,
    .z_level = tube_z_level,
    .ready_made = tube_ready_made,
};
