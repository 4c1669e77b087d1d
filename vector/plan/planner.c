#include "vector/plan/planner.h"

#include <stdlib.h>

#include "vector/plan/place.h"
#include "vector/plan/stages.h"

static bool stages_init(planner_stages_t *stages, const rig_t *rig)
{
    const plan_ops_t *ops = rig_traits(rig)->plan;
    stages->ops = ops;
    stages->samples = calloc(rig_max_frame_samples(rig), sizeof *stages->samples);
    stages->state = calloc(1, ops->state_size + 1); // never 0 bytes, which may give NULL
    if (!stages->samples || !stages->state) {
        return false;
    }
    if (ops->init) {
        return ops->init(stages->state, rig);
    }
    return true;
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
        display_list_free(&stages->allowed);
        router_free(&stages->router);
        if (stages->state && stages->ops->free) {
            stages->ops->free(stages->state);
        }
        free(stages->state);
        free(stages->samples);
        free(stages);
    }
    *planner = (planner_t){ 0 };
}

void planner_adjust(planner_t *planner, const rig_t *rig)
{
    planner_stages_t *stages = planner->stages;
    planner->rig = *rig;
    stages->routed = false;
    if (stages->ops->adjust) {
        stages->ops->adjust(stages->state, rig);
    }
}

static const display_list_t *without_kept_out(planner_stages_t *stages, const rig_t *rig)
{
    stages->kept_out = (kept_out_t){ 0 };
    if (stages->ops->keep_out &&
        stages->ops->keep_out(rig, &stages->placed, &stages->allowed, &stages->kept_out)) {
        return &stages->allowed;
    }
    return &stages->placed;
}

static bool make_route(planner_stages_t *stages, const rig_t *rig, const display_list_t *list)
{
    display_list_clear(&stages->list);
    display_list_append(&stages->list, list);
    if (stages->list.overflowed || !place_segments(&stages->placed, list)) {
        return false;
    }
    const display_list_t *drawn = without_kept_out(stages, rig);
    if (drawn->overflowed || !router_route(&stages->router, rig, drawn)) {
        return false;
    }
    if (stages->ops->take_route) {
        return stages->ops->take_route(stages->state, rig, drawn, &stages->router.route);
    }
    return true;
}

// Keeps the last route for as long as the picture stands still.
static bool update_route(planner_stages_t *stages, const rig_t *rig, const display_list_t *list)
{
    const bool still = stages->routed && display_list_equal(&stages->list, list);
    if (still && router_keep(&stages->router, rig)) {
        return true;
    }
    stages->routed = make_route(stages, rig, list);
    return stages->routed;
}

static void note_kept_out(plan_t *plan, kept_out_t kept_out)
{
    size_t lit = 0;
    for (size_t i = 0; i < plan->count; i++) {
        lit += colour_is_lit(plan->samples[i].colour);
    }
    plan->kept_out_samples = (size_t)ceilf(kept_out.share * (float)(lit > 0 ? lit : plan->count));
    plan->kept_out_at = kept_out.at;
}

bool planner_plan(planner_t *planner, const display_list_t *list, plan_t *plan)
{
    const rig_t *rig = &planner->rig;
    planner_stages_t *stages = planner->stages;
    if (!update_route(stages, rig, list)) {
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
    if (!stages->ops->trace(stages->state, rig, &router->route, plan->samples, count)) {
        return false;
    }
    if (stages->kept_out.share > 0) {
        note_kept_out(plan, stages->kept_out);
    }
    return true;
}
