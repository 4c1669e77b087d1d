#include "engine/check/weight.h"

#include "vector/box.h"
#include "vector/plan/plan_ops.h"

static const float HEAVIER = 1.02f, SMALLER = 0.8f;

weight_t weight_of(const display_list_t *placed, const reduction_t *reduction, const rig_t *rig,
                   display_list_t *scratch)
{
    weight_t weight = { .parts[WEIGHT_SEGMENTS] = (float)placed->count };
    box_t bounds = box_empty();
    point_t last = placed->segments[placed->count - 1].to;
    for (const segment_t *s = placed->segments; s < placed->segments + placed->count; s++) {
        weight.parts[WEIGHT_INK] += point_distance(s->from, s->to);
        if (!point_equal(last, s->from)) {
            weight.parts[WEIGHT_STROKES]++;
            weight.parts[WEIGHT_JUMPS] += point_distance(last, s->from);
        }
        box_include(&bounds, s->from);
        box_include(&bounds, s->to);
        last = s->to;
    }
    weight.extent = box_longer_side(bounds);
    const plan_ops_t *ops = rig_traits(rig)->plan;
    kept_out_t kept_out = { 0 };
    if (ops->keep_out && ops->keep_out(rig, placed, scratch, &kept_out)) {
        weight.parts[WEIGHT_KEPT_OUT] = kept_out.share;
    }
    weight.parts[WEIGHT_LOST_IN_LOADING] =
        (float)reduction->dropped + reduction->share_thinned + reduction->moved_by;
    return weight;
}

static bool is_within(const weight_t *weight, const weight_t *limit, float factor)
{
    for (size_t i = 0; i < WEIGHT_COUNT; i++) {
        if (weight->parts[i] > factor * limit->parts[i]) {
            return false;
        }
    }
    return true;
}

bool hardest_add(hardest_t *hardest, const weight_t *weight)
{
    const bool is_smallest =
        hardest->count == 0 || weight->extent < SMALLER * hardest->least_extent;
    if (is_smallest) {
        hardest->least_extent = weight->extent;
    }
    for (size_t i = hardest->count; i > 0; i--) {
        if (is_within(weight, &hardest->weights[i - 1], HEAVIER)) {
            return is_smallest;
        }
    }
    // If there is no room, the oldest goes. That can only cost time.
    size_t kept = 0;
    for (size_t i = hardest->count == HARDEST_CAPACITY; i < hardest->count; i++) {
        if (!is_within(&hardest->weights[i], weight, 1)) {
            hardest->weights[kept++] = hardest->weights[i];
        }
    }
    hardest->weights[kept] = *weight;
    hardest->count = kept + 1;
    return true;
}
