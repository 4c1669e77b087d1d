#include "vector/plan/planner.h"

#include <stdlib.h>

#include "vector/array.h"
#include "vector/plan/place.h"
#include "vector/plan/plain_trace.h"

bool planner_init(planner_t *planner, const rig_t *rig)
{
    *planner = (planner_t){ .rig = *rig };
    planner->samples = calloc(rig_max_frame_samples(rig), sizeof *planner->samples);
    return planner->samples != NULL;
}

void planner_free(planner_t *planner)
{
    display_list_free(&planner->placed);
    galvo_tracer_free(&planner->galvo);
    free(planner->route.points);
    free(planner->samples);
    *planner = (planner_t){ 0 };
}

void planner_adjust(planner_t *planner, const rig_t *rig)
{
    planner->rig = *rig;
}

bool planner_plan(planner_t *planner, const display_list_t *list, plan_t *plan)
{
    const rig_t *rig = &planner->rig;
    display_list_t *placed = &planner->placed;
    route_t *route = &planner->route;
    if (!place_segments(placed, list)) {
        return false;
    }
    const bool empty = placed->count == 0;
    if (empty && rig->kind != RIG_LASER) {
        const point_t border[] = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } };
        display_list_add_path(placed, border, 4, true, (pen_t){ .colour = colour_grey(1) });
    }
    if (placed->overflowed || !ARRAY_RESERVE(route->points, route->capacity, 2 * placed->count)) {
        return false;
    }
    route->count = 0;
    for (size_t i = 0; i < placed->count; i++) {
        const segment_t *segment = &placed->segments[i];
        if (i == 0 || !point_equal(segment->from, segment[-1].to)) {
            route->points[route->count++] = (waypoint_t){ .at = segment->from };
        }
        route->points[route->count++] = (waypoint_t){ segment->to, segment->pen.colour };
    }
    const size_t wanted = rig->kind == RIG_LASER ? galvo_budget(rig, route).comfortable : 0;
    const size_t count = refresh_next(&planner->refresh, rig, wanted);
    *plan = (plan_t){ .samples = planner->samples, .count = count };
    if (rig->kind == RIG_LASER) {
        return galvo_trace(&planner->galvo, rig, route, plan->samples, count);
    }
    plain_trace(route, plan->samples, count);
    for (size_t i = 0; i < count; i++) {
        beam_sample_t *sample = &plan->samples[i];
        sample->at = rig_to_device(rig, sample->at);
        sample->colour = !rig_blanks(rig) ? colour_grey(1) : colour_scale(sample->colour, !empty);
    }
    return true;
}
