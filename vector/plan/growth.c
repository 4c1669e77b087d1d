#include "vector/plan/growth.h"

static const float GROWN = 1.35f, RESTING = 0.01f, LEAST_ZOOM = 0.0003f;
enum { RESTED_FRAMES = 12 };

static float ink_of(const display_list_t *list)
{
    double ink = 0;
    for (const segment_t *line = list->segments; line < list->segments + list->count; line++) {
        ink += segment_ink(line);
    }
    return (float)ink;
}

void growth_add(growth_t *growth, const display_list_t *placed, float zoom, bool drops_lines)
{
    if (!drops_lines) {
        *growth = (growth_t){ 0 };
        return;
    }
    growth->ink = placed ? ink_of(placed) : growth->ink;
    growth->chosen_ink = growth->chosen_ink > 0 ? growth->chosen_ink : growth->ink;
    if (fabsf(growth->ink - growth->resting_ink) > RESTING * growth->ink || zoom > LEAST_ZOOM) {
        growth->resting_ink = growth->ink;
        growth->resting_frames = 0;
    }
    growth->resting_frames++;
}

bool growth_has_ended(const growth_t *growth)
{
    return growth->resting_frames > RESTED_FRAMES && growth->ink > GROWN * growth->chosen_ink;
}
