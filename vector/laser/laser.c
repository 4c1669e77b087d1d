#include "vector/laser/laser.h"

#include "vector/laser/diodes.h"
#include "vector/laser/galvo_trace.h"
#include "vector/laser/laser_check.h"
#include "vector/laser/wall.h"
#include "vector/laser/zone_cut.h"

static void free_state(void *state)
{
    galvo_tracer_free(state);
}

static bool trace(void *state, const rig_t *rig, const route_t *route, beam_sample_t *samples,
                  size_t count)
{
    return galvo_trace(state, rig, route, samples, count);
}

static const plan_ops_t LASER_PLAN = {
    .keep_out = zone_cut,
    .demand = galvo_demand,
    .route_costs = galvo_route_costs,
    .most_claimed = 0.25f, // mirrors stay sharp until the frame is nearly full
    .state_size = sizeof(galvo_tracer_t),
    .free = free_state,
    .trace = trace,
};

static bool check(const rig_t *rig, problem_t *problem)
{
    return laser_check(&rig->laser, problem);
}

// The intensity line takes no offset: digital silence has to mean dark.
static float z_level(const rig_t *rig, float brightness)
{
    (void)rig;
    return brightness;
}

// Takes the point to the wall and its colour through the diodes. A point that is off the picture or
// the field comes out as one that the guard blanks, never as a lit one on the edge.
static beam_sample_t ready_made(const rig_t *rig, beam_sample_t given, bool sized)
{
    (void)sized;
    const wall_t wall = wall_make(rig);
    const bool in_picture = fabsf(given.at.x) <= 1 && fabsf(given.at.y) <= 1;
    beam_sample_t sample = { in_picture ? wall_to_device(&wall, given.at) : (point_t){ NAN, NAN },
                             given.colour };
    diodes_drive(&rig->laser, &sample, 1);
    return sample;
}

const rig_traits_t LASER_TRAITS = {
    .name = "laser",
    .default_profile = "default-laser",
    .calibrated_name = "my-laser",
    .hazardous = true,
    .has_mirrors = true,
    .has_point_rate = true,
    .max_rate_hz = 192000,
    .usual_rate_hz = 30000,
    .display = { .phosphor = "wall",
                 .half_view = 1.1f,
                 .half_face = { 1.3f, 1.3f },
                 .spot_sigma = 0.0026f,
                 .halation = 0.12f,
                 .glare = 0.06f,
                 .gain = 2.4f,
                 .whitening = 0.04f,
                 .ambient = { 0.004f, 0.004f, 0.0045f } },
    .plan = &LASER_PLAN,
    .model = &LASER_MODEL,
    .check = check,
    .z_level = z_level,
    .ready_made = ready_made,
};
