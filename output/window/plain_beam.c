#include "output/window/plain_beam.h"

bool plain_beam_init(plain_beam_t *plain, const rig_t *rig)
{
    rig_t uncorrected = *rig;
    uncorrected.corrections = false;
    *plain = (plain_beam_t){ 0 };
    return planner_init(&plain->planner, &uncorrected);
}

void plain_beam_free(plain_beam_t *plain)
{
    planner_free(&plain->planner);
    display_list_free(&plain->list);
}

static bool is_lit(const beam_frame_t *frame)
{
    for (size_t i = 0; i < frame->count; i++) {
        if (colour_is_lit(frame->samples[i].colour)) {
            return true;
        }
    }
    return false;
}

bool plain_beam_replace(plain_beam_t *plain, beam_frame_t *frame)
{
    plan_t plan;
    if (!planner_plan(&plain->planner, &plain->list, &plan)) {
        return false;
    }
    if (rig_traits(&plain->planner.rig)->hazardous) {
        guard_apply(&plain->guard, &plain->planner.rig, is_lit(frame), plan.samples, plan.count);
    }
    frame->samples = plan.samples;
    frame->count = plan.count;
    return true;
}
