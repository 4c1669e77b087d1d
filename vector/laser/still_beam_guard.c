#include "vector/laser/still_beam_guard.h"

#define DRIFT_SIZES_PER_S 25.0f // a stay follows a figure that creeps more slowly than this
#define PLACE_REACH (1.0f / 3)  // of still_size
#define PLACE_DUTY 0.25f        // the share of the time for which one place may be lit
#define PLACE_MEMORY 4          // times still_ms: outlasts the gap between two frames
#define SAFE_SIZES_PER_STILL 6  // how many times still_size a safe beam covers in still_ms

static bool is_within(point_t a, point_t b, float reach)
{
    return fabsf(a.x - b.x) <= reach && fabsf(a.y - b.y) <= reach;
}

bool stay_note(stay_t *stay, const rig_t *rig, point_t at, uint64_t clock)
{
    const float size = rig->laser.still_size;
    if (!stay->begun || !is_within(at, stay->anchor, size)) {
        *stay = (stay_t){ .begun = true, .anchor = at, .first_lit = clock, .last_lit = clock };
        return true;
    }
    // Without the drift, a creeping dot would flash each time that it left its area.
    const float elapsed_s = (float)(clock - stay->last_lit) / (float)rig->rate_hz;
    const float drift = DRIFT_SIZES_PER_S * size * elapsed_s;
    stay->anchor.x += clampf(at.x - stay->anchor.x, -drift, drift);
    stay->anchor.y += clampf(at.y - stay->anchor.y, -drift, drift);
    stay->last_lit = clock;
    return false;
}

bool lit_places_note(lit_places_t *lit, const rig_t *rig, point_t at, uint64_t clock)
{
    const float sample_s = 1 / (float)rig->rate_hz, limit_s = rig->laser.still_ms / 1000;
    const float allowed_s = PLACE_DUTY * (float)(clock - lit->last_lit) * sample_s;
    lit->last_lit = clock;

    float excess_s = 0;
    size_t coolest = 0;
    for (size_t i = 0; i < LIT_PLACE_COUNT; i++) {
        float *own_s = &lit->places[i].excess_s;
        *own_s = clampf(*own_s - allowed_s, 0, PLACE_MEMORY * limit_s);
        if (*own_s > 0 && is_within(at, lit->places[i].at, PLACE_REACH * rig->laser.still_size)) {
            *own_s += sample_s;
            excess_s = clampf(*own_s, excess_s, INFINITY);
        }
        if (*own_s < lit->places[coolest].excess_s) {
            coolest = i;
        }
    }
    if (excess_s == 0) {
        lit->places[coolest].at = at;
        lit->places[coolest].excess_s = sample_s;
    }
    return excess_s > limit_s;
}

float still_beam_safe_speed(const laser_rig_t *laser)
{
    return SAFE_SIZES_PER_STILL * laser->still_size / (laser->still_ms / 1000);
}
