#include "vector/plan/thinning.h"

// The first keeps every point.
static const float TOLERANCES[] = { -1,     FINEST_TOLERANCE, 0.0005f,
                                    0.001f, FINE_TOLERANCE,   0.0035f,
                                    0.006f };
enum { COARSE_STEPS = COUNT_OF(TOLERANCES) - 1 - FINE_STEPS };

static size_t take_steps(size_t *steps, size_t most)
{
    const size_t taken = *steps < most ? *steps : most;
    *steps -= taken;
    return taken;
}

static size_t scenery_count(const strokes_t *strokes)
{
    return strokes->rank_count - strokes->vital_count - strokes->normal_count;
}

detail_t thinning_detail(const strokes_t *strokes, size_t thinning)
{
    size_t tolerance = take_steps(&thinning, FINE_STEPS);
    size_t dropped = take_steps(&thinning, scenery_count(strokes));
    tolerance += take_steps(&thinning, COARSE_STEPS);
    dropped += take_steps(&thinning, strokes->normal_count);
    if (dropped > 0 && dropped == strokes->rank_count) {
        dropped--;
    }
    return (detail_t){ TOLERANCES[tolerance], strokes->rank_count - dropped };
}

size_t thinning_last(const strokes_t *strokes)
{
    return FINE_STEPS + COARSE_STEPS + strokes->rank_count - strokes->vital_count;
}

size_t thinning_keeping(const strokes_t *strokes, size_t kept)
{
    if (kept < strokes->vital_count) {
        return thinning_last(strokes);
    }
    if (kept >= strokes->rank_count) {
        return 0;
    }
    const size_t dropped = strokes->rank_count - kept;
    return FINE_STEPS + dropped + (dropped > scenery_count(strokes) ? COARSE_STEPS : 0);
}

size_t thinning_carried(size_t thinning, const strokes_t *before, const strokes_t *now)
{
    const size_t fine = take_steps(&thinning, FINE_STEPS);
    if (thinning == 0) {
        return fine;
    }
    size_t scenery = scenery_count(now), normal = now->normal_count;
    const size_t scenery_dropped = take_steps(&thinning, scenery_count(before));
    take_steps(&scenery, scenery_count(before) - scenery_dropped);
    const size_t coarse = take_steps(&thinning, COARSE_STEPS);
    if (thinning == 0) {
        return fine + scenery + coarse;
    }
    const size_t normal_dropped = take_steps(&thinning, before->normal_count);
    take_steps(&normal, before->normal_count - normal_dropped);
    return fine + scenery + coarse + normal;
}

size_t thinning_steadied(const strokes_t *strokes, size_t thinning, bool takes_new)
{
    const size_t kept = thinning_detail(strokes, thinning).kept;
    const size_t steady = strokes_steady_count(strokes, takes_new ? strokes->rank_count : kept);
    if (steady > kept) {
        return thinning_keeping(strokes, steady - 1) - 1;
    }
    return steady < kept ? thinning_keeping(strokes, steady) : thinning;
}

crowding_t thinning_crowding(const strokes_t *strokes, size_t thinning)
{
    if (thinning > FINE_STEPS + scenery_count(strokes) + COARSE_STEPS) {
        return CROWDING_HEAVY;
    }
    if (thinning > FINE_STEPS && scenery_count(strokes) > 0) {
        return CROWDING_SCENERY;
    }
    return thinning > 0 ? CROWDING_LIGHT : CROWDING_NONE;
}
