// scope_plan.c: the planner's back end for a scope.
#include <stdlib.h>

#include "base/array.h"
#include "vector/plan/plain_trace.h"
#include "vector/scope/scope.h"

// For each sample. Only vital strokes can crowd a frame so, and no fitting would help them.
enum { HOPELESS_POINTS = 8 };

// A picture no larger than this would burn the phosphor. With a Z input it is dimmed.
static const float BURNING_SIZE = 0.02f, BURNING_Z = 0.1f;

// Without one, a border takes all but a few per cent of the beam's time. It lies just inside the
// card's range, or just off the screen if that is nearer.
static const float BORDER_DEVICE = 0.97f, BORDER_MOST = 1.4f, BORDER_BRIGHTNESS = 0.1f;

// Samples that a sound card needs for each part of a picture.
typedef struct {
    float per_jump, per_length, per_right_angle, per_line;
} prices_t;

static const prices_t COMFORTABLE = { 6, 35, 1, 0.25f };
static const prices_t LEAST = { 2, 10, 0.6f, 0.2f };

// An ample time, against a comfortable one. Lit jumps need more to fade among the lines.
static const float AMPLE_BLANKED = 1.2f, AMPLE_BARE = 1.7f;

static size_t price(const prices_t *prices, const prices_t *amounts)
{
    return (size_t)(prices->per_jump * amounts->per_jump +
                    prices->per_length * amounts->per_length +
                    prices->per_right_angle * amounts->per_right_angle +
                    prices->per_line * amounts->per_line);
}

static demand_t demand(const rig_t *rig, const route_t *route)
{
    prices_t amounts = { .per_jump = 1 };
    point_t heading = { 0 };
    for (size_t i = 1; i < route->count; i++) {
        const route_point_t *to = &route->points[i];
        const point_t before = heading;
        if (!colour_is_lit(to->colour)) {
            amounts.per_jump++;
            heading = (point_t){ 0 };
            continue;
        }
        heading = point_direction(to[-1].at, to->at);
        amounts.per_line++;
        amounts.per_length += route_move_length(route, i);
        amounts.per_right_angle += point_dot(before, before) - point_dot(before, heading);
    }
    const size_t comfortable = price(&COMFORTABLE, &amounts);
    const float ample = (rig_blanks(rig) ? AMPLE_BLANKED : AMPLE_BARE) * (float)comfortable;
    return (demand_t){ comfortable, price(&LEAST, &amounts), (size_t)ample };
}

// A card takes nearly as long over a short jump as over a long one: with the negative term, the
// cost of a jump on the screen follows the logarithm of its length. Turns matter little. A line
// that is drawn twice makes the whole picture faster, and so blunts every corner.
static route_costs_t route_costs(const rig_t *rig)
{
    (void)rig;
    return (route_costs_t){ .per_jump = 0.1f,
                            .per_root_length = 1,
                            .per_length = -0.2f,
                            .per_turn = 0.01f,
                            .per_retrace = 0.7f };
}

static bool init(void *state, const rig_t *rig)
{
    scope_planner_t *scope = state;
    scope->traced = calloc(rig_max_frame_samples(rig), sizeof *scope->traced);
    if (!scope->traced || !card_frames_init(&scope->frames, rig)) {
        return false;
    }
    return skew_init(&scope->skew, rig);
}

static void free_state(void *state)
{
    scope_planner_t *scope = state;
    card_frames_free(&scope->frames);
    skew_free(&scope->skew);
    free(scope->traced);
}

static void adjust(void *state, const rig_t *rig)
{
    scope_planner_t *scope = state;
    card_frames_adjust(&scope->frames, rig);
    skew_adjust(&scope->skew, rig, &scope->frames.equaliser.inverse);
}

static bool would_burn(const display_list_t *placed)
{
    for (size_t i = 0; i < placed->count; i++) {
        const segment_t *segment = &placed->segments[i];
        if (point_distance(segment->from, placed->segments[0].from) > BURNING_SIZE ||
            point_distance(segment->to, placed->segments[0].from) > BURNING_SIZE) {
            return false;
        }
    }
    return true;
}

// Gives the beam somewhere else to be. Returns false if memory runs out.
static bool add_border(route_t *route, const rig_t *rig)
{
    const point_t corners[] = { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 }, { 1, 1 } };
    if (!ARRAY_RESERVE(route->points, route->capacity, route->count + COUNT_OF(corners))) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const point_t at = rig_from_device(rig, point_scale(corners[i], BORDER_DEVICE));
        route->points[route->count++] = (route_point_t){
            { clampf(at.x, -BORDER_MOST, BORDER_MOST), clampf(at.y, -BORDER_MOST, BORDER_MOST) },
            colour_grey(i > 0 ? BORDER_BRIGHTNESS : 0),
            .extra_ink = 0,
        };
    }
    return true;
}

static bool take_route(void *state, const rig_t *rig, const display_list_t *placed, route_t *route)
{
    scope_planner_t *scope = state;
    const bool burns = would_burn(placed);
    card_frames_new_picture(&scope->frames, route->count > 0 && !burns);
    if (route->count == 0) {
        scope->z_level = 0;
        return add_border(route, rig); // to have something to trace
    }
    scope->z_level = burns ? BURNING_Z : 1;
    if (burns && !rig_blanks(rig)) {
        return add_border(route, rig);
    }
    return true;
}

static bool update_traced(scope_planner_t *scope, const rig_t *rig, const route_t *route,
                          size_t count)
{
    if (rig->corrections && route->count < HOPELESS_POINTS * count) {
        const centring_t centring = coupling_centring(&scope->coupling, rig);
        return card_frames_next(&scope->frames, rig, route, centring, scope->traced, count);
    }
    plain_trace(route, scope->traced, count);
    return true;
}

static void correct(scope_planner_t *scope, const rig_t *rig, beam_sample_t *samples, size_t count)
{
    const bool blanks = rig_blanks(rig);
    for (size_t n = 0; n < count; n++) {
        const beam_sample_t traced = scope->traced[n];
        const float z = scope->z_level * colour_brightness(traced.colour);
        samples[n] = (beam_sample_t){ rig_to_device(rig, traced.at), colour_grey(blanks ? z : 1) };
    }
    skew_apply(&scope->skew, samples, count);
    if (rig->corrections && rig->scope.highpass_hz > 0) {
        coupling_correct(&scope->coupling, rig, samples, count);
    }
    for (size_t n = 0; n < count; n++) {
        const point_t at = samples[n].at;
        samples[n].at = (point_t){ clampf(at.x, -1, 1), clampf(at.y, -1, 1) };
    }
}

static bool trace(void *state, const rig_t *rig, const route_t *route, beam_sample_t *samples,
                  size_t count)
{
    if (!update_traced(state, rig, route, count)) {
        return false;
    }
    correct(state, rig, samples, count);
    return true;
}

const plan_ops_t SCOPE_PLAN = {
    .demand = demand,
    .route_costs = route_costs,
    .most_claimed = 0.5f,
    .state_size = sizeof(scope_planner_t),
    .init = init,
    .free = free_state,
    .adjust = adjust,
    .take_route = take_route,
    .trace = trace,
};
