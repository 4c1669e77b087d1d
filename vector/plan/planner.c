#include "vector/plan/planner.h"

#include <stdlib.h>
#include <string.h>

#include "vector/array.h"
#include "vector/plan/monitor_trace.h"
#include "vector/plan/place.h"
#include "vector/plan/plain_trace.h"

// A frame is fitted to the end of the one before, so a still picture takes this many to settle.
enum { SETTLED_FRAMES = 3 };

// A picture no larger than this would burn the phosphor. With a Z input it is dimmed.
static const float BURNING_SIZE = 0.02f, BURNING_Z = 0.1f;

// Without one, a border takes all but a few per cent of the beam's time. It lies just inside the
// card's range, or just off the screen if that is nearer.
static const float BORDER_DEVICE = 0.97f, BORDER_MOST = 1.4f, BORDER_BRIGHTNESS = 0.1f;

bool planner_init(planner_t *planner, const rig_t *rig)
{
    *planner = (planner_t){ 0 };
    planner->samples = calloc(rig_max_frame_samples(rig), sizeof *planner->samples);
    planner->traced = calloc(rig_max_frame_samples(rig), sizeof *planner->traced);
    if (!planner->samples || !planner->traced ||
        (rig->kind == RIG_SCOPE &&
         !(scope_tracer_init(&planner->scope, rig) && skew_init(&planner->skew, rig)))) {
        planner_free(planner);
        return false;
    }
    planner_adjust(planner, rig);
    return true;
}

void planner_free(planner_t *planner)
{
    display_list_free(&planner->list);
    display_list_free(&planner->placed);
    router_free(&planner->router);
    galvo_tracer_free(&planner->galvo);
    scope_tracer_free(&planner->scope);
    skew_free(&planner->skew);
    free(planner->traced);
    free(planner->samples);
    *planner = (planner_t){ 0 };
}

void planner_adjust(planner_t *planner, const rig_t *rig)
{
    planner->rig = *rig;
    planner->routed = false;
    if (rig->kind == RIG_SCOPE) {
        beam_fit_set_filter(&planner->scope.fit, rig);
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
        route->points[route->count++] = (waypoint_t){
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

static bool make_route(planner_t *planner, const display_list_t *list)
{
    const rig_t *rig = &planner->rig;
    planner->routed = false;
    planner->traced_alike = 0;
    display_list_clear(&planner->list);
    display_list_append(&planner->list, list);
    if (planner->list.overflowed || !place_segments(&planner->placed, list) ||
        !router_route(&planner->router, rig, &planner->placed)) {
        return false;
    }
    // A beam that can be blanked needs no border, except to have something to trace.
    route_t *route = &planner->router.route;
    const bool burns = would_burn(&planner->placed), blanks = rig_blanks(rig);
    planner->z_level = route->count == 0 ? 0 : burns ? BURNING_Z : 1;
    const bool bordered = rig->kind == RIG_SCOPE && (route->count == 0 || (burns && !blanks));
    planner->routed = !bordered || add_border(route, rig);
    return planner->routed;
}

// Fills `traced`, unless it holds this very frame already.
static bool trace(planner_t *planner, size_t count)
{
    const rig_t *rig = &planner->rig;
    const route_t *route = &planner->router.route;
    const ballast_t ballast = coupling_ballast(&planner->coupling, rig);
    if (count != planner->traced_count || ballast.reach > 0) {
        planner->traced_alike = 0;
    }
    if (planner->traced_alike == SETTLED_FRAMES) {
        return true;
    }
    planner->traced_alike++;
    planner->traced_count = count;
    if (rig->kind == RIG_MONITOR) {
        monitor_trace(route, planner->traced, count);
    } else if (rig->corrections) {
        return scope_trace(&planner->scope, rig, route, ballast, planner->traced, count);
    } else {
        plain_trace(route, planner->traced, count);
    }
    return true;
}

static void correct_for_card(planner_t *planner, beam_sample_t *samples, size_t count)
{
    const rig_t *rig = &planner->rig;
    const bool blanks = rig_blanks(rig);
    for (size_t n = 0; n < count; n++) {
        const float z = planner->z_level * colour_brightness(samples[n].colour);
        samples[n].colour = colour_grey(blanks ? z : 1);
    }
    skew_apply(&planner->skew, rig, samples, count);
    if (rig->corrections && rig->scope.highpass_hz > 0) {
        coupling_correct(&planner->coupling, rig, samples, count);
    }
}

static void correct(planner_t *planner, beam_sample_t *samples, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        samples[n] = planner->traced[n];
        samples[n].at = rig_to_device(&planner->rig, samples[n].at);
    }
    if (planner->rig.kind == RIG_SCOPE) {
        correct_for_card(planner, samples, count);
    }
    for (size_t n = 0; n < count; n++) {
        const point_t at = samples[n].at;
        samples[n].at = (point_t){ clampf(at.x, -1, 1), clampf(at.y, -1, 1) };
    }
}

bool planner_plan(planner_t *planner, const display_list_t *list, plan_t *plan)
{
    if (!(planner->routed && same_list(&planner->list, list)) && !make_route(planner, list)) {
        return false;
    }
    const rig_t *rig = &planner->rig;
    const router_t *router = &planner->router;
    const size_t count = refresh_next(&planner->refresh, rig, router->demand.comfortable);
    *plan = (plan_t){ .samples = planner->samples,
                      .count = count,
                      .dropped_segments = router->dropped_segments,
                      .merged_segments = router->merged_segments,
                      .simplified_by = router->simplified_by,
                      .load = (float)router->whole_demand / (float)count };
    if (rig->kind == RIG_LASER) {
        return galvo_trace(&planner->galvo, rig, &router->route, plan->samples, count);
    }
    if (!trace(planner, count)) {
        return false;
    }
    correct(planner, plan->samples, count);
    return true;
}
