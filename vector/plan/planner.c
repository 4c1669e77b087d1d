#include "vector/plan/planner.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "vector/monitor/monitor_trace.h"
#include "vector/plan/place.h"
#include "vector/plan/plain_trace.h"
#include "vector/plan/stages.h"

// A frame is fitted to the end of the one before, so a still picture takes this many to settle.
enum { SETTLED_FRAMES = 3 };

// For each sample. Only vital strokes can crowd a frame so, and no fitting would help them.
enum { HOPELESS_POINTS = 8 };

// A picture no larger than this would burn the phosphor. With a Z input it is dimmed.
static const float BURNING_SIZE = 0.02f, BURNING_Z = 0.1f;

// Without one, a border takes all but a few per cent of the beam's time. It lies just inside the
// card's range, or just off the screen if that is nearer.
static const float BORDER_DEVICE = 0.97f, BORDER_MOST = 1.4f, BORDER_BRIGHTNESS = 0.1f;

static bool stages_init(planner_stages_t *stages, const rig_t *rig)
{
    stages->samples = calloc(rig_max_frame_samples(rig), sizeof *stages->samples);
    stages->traced = calloc(rig_max_frame_samples(rig), sizeof *stages->traced);
    return stages->samples && stages->traced &&
           (rig->kind != RIG_SCOPE ||
            (card_tracer_init(&stages->scope, rig) && skew_init(&stages->skew, rig)));
}

bool planner_init(planner_t *planner, const rig_t *rig)
{
    *planner = (planner_t){ .stages = calloc(1, sizeof *planner->stages) };
    if (!planner->stages || !stages_init(planner->stages, rig)) {
        planner_free(planner);
        return false;
    }
    planner_adjust(planner, rig);
    return true;
}

void planner_free(planner_t *planner)
{
    planner_stages_t *stages = planner->stages;
    if (stages) {
        display_list_free(&stages->list);
        display_list_free(&stages->placed);
        router_free(&stages->router);
        galvo_tracer_free(&stages->galvo);
        card_tracer_free(&stages->scope);
        skew_free(&stages->skew);
        free(stages->traced);
        free(stages->samples);
        free(stages);
    }
    *planner = (planner_t){ 0 };
}

void planner_adjust(planner_t *planner, const rig_t *rig)
{
    planner->rig = *rig;
    planner->stages->routed = false;
    if (rig->kind == RIG_SCOPE) {
        card_fit_set_filter(&planner->stages->scope.fit, rig);
    }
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

// Gives a scope's beam somewhere else to be. Returns false if memory runs out.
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
        };
    }
    return true;
}

static bool same_list(const display_list_t *a, const display_list_t *b)
{
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->segments, b->segments, a->count * sizeof(segment_t)) == 0);
}

static bool make_route(planner_stages_t *stages, const rig_t *rig, const display_list_t *list)
{
    stages->routed = false;
    stages->traced_alike = 0;
    display_list_clear(&stages->list);
    display_list_append(&stages->list, list);
    if (stages->list.overflowed || !place_segments(&stages->placed, list) ||
        !router_route(&stages->router, rig, &stages->placed)) {
        return false;
    }
    // A beam that can be blanked needs no border, except to have something to trace.
    route_t *route = &stages->router.route;
    const bool burns = would_burn(&stages->placed), blanks = rig_blanks(rig);
    stages->z_level = route->count == 0 ? 0 : burns ? BURNING_Z : 1;
    const bool bordered = rig->kind == RIG_SCOPE && (route->count == 0 || (burns && !blanks));
    stages->routed = !bordered || add_border(route, rig);
    return stages->routed;
}

// Fills `traced`, unless it holds this very frame already.
static bool trace(planner_stages_t *stages, const rig_t *rig, size_t count)
{
    const route_t *route = &stages->router.route;
    const centring_t centring = coupling_centring(&stages->coupling, rig);
    if (count != stages->traced_count || centring.reach > 0) {
        stages->traced_alike = 0;
    }
    if (stages->traced_alike == SETTLED_FRAMES) {
        return true;
    }
    stages->traced_alike++;
    stages->traced_count = count;
    if (rig->kind == RIG_MONITOR) {
        monitor_trace(route, stages->traced, count);
    } else if (rig->corrections && route->count < HOPELESS_POINTS * count) {
        return card_trace(&stages->scope, rig, route, centring, stages->traced, count);
    } else {
        plain_trace(route, stages->traced, count);
    }
    return true;
}

static void correct_for_card(planner_stages_t *stages, const rig_t *rig, beam_sample_t *samples,
                             size_t count)
{
    const bool blanks = rig_blanks(rig);
    for (size_t n = 0; n < count; n++) {
        const float z = stages->z_level * colour_brightness(samples[n].colour);
        samples[n].colour = colour_grey(blanks ? z : 1);
    }
    skew_apply(&stages->skew, rig, samples, count);
    if (rig->corrections && rig->scope.highpass_hz > 0) {
        coupling_correct(&stages->coupling, rig, samples, count);
    }
}

static void correct(planner_stages_t *stages, const rig_t *rig, beam_sample_t *samples,
                    size_t count)
{
    for (size_t n = 0; n < count; n++) {
        samples[n] = stages->traced[n];
        samples[n].at = rig_to_device(rig, samples[n].at);
    }
    if (rig->kind == RIG_SCOPE) {
        correct_for_card(stages, rig, samples, count);
    }
    for (size_t n = 0; n < count; n++) {
        const point_t at = samples[n].at;
        samples[n].at = (point_t){ clampf(at.x, -1, 1), clampf(at.y, -1, 1) };
    }
}

bool planner_plan(planner_t *planner, const display_list_t *list, plan_t *plan)
{
    const rig_t *rig = &planner->rig;
    planner_stages_t *stages = planner->stages;
    const bool still = stages->routed && same_list(&stages->list, list);
    if (!(still && router_keep(&stages->router, rig)) && !make_route(stages, rig, list)) {
        return false;
    }
    const router_t *router = &stages->router;
    const size_t count = refresh_next(&stages->refresh, rig, router->demand.comfortable);
    *plan = (plan_t){ .samples = stages->samples,
                      .count = count,
                      .dropped_segments = router->dropped_segments,
                      .merged_segments = router->merged_segments,
                      .simplified_by = router->simplified_by,
                      .load = (float)router->whole_demand / (float)count };
    if (rig->kind == RIG_LASER) {
        return galvo_trace(&stages->galvo, rig, &router->route, plan->samples, count);
    }
    if (!trace(stages, rig, count)) {
        return false;
    }
    correct(stages, rig, plan->samples, count);
    return true;
}
