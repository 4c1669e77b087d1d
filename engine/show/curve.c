#include "engine/show/curve.h"

#include <stdlib.h>

#include "vector/geometry.h"

double ease_apply(ease_t ease, double share)
{
    switch (ease) {
    case EASE_SMOOTH:
        return share * share * (3 - 2 * share);
    case EASE_IN:
        return share * share;
    case EASE_OUT:
        return share * (2 - share);
    case EASE_STEP:
        return floor(share);
    case EASE_USUAL:
    case EASE_LINEAR:
        break;
    }
    return share;
}

static curve_value_t blend(const keyframe_t *from, const keyframe_t *to, double share)
{
    curve_value_t value;
    for (size_t i = 0; i < COUNT_OF(value.parts); i++) {
        value.parts[i] = from->value.parts[i] + share * (to->value.parts[i] - from->value.parts[i]);
    }
    return value;
}

static size_t count_reached(const curve_t *curve, int64_t time_us)
{
    size_t low = 0, high = curve->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (curve->keys[middle].at_us <= time_us) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static curve_value_t between_keyframes(const curve_t *curve, int64_t time_us, ease_t usual)
{
    const size_t reached = count_reached(curve, time_us);
    if (reached == 0) {
        return curve->keys[0].value;
    }
    const keyframe_t *from = &curve->keys[reached - 1], *to = from + 1;
    if (reached == curve->count) {
        return from->value;
    }
    const double share = (double)(time_us - from->at_us) / (double)(to->at_us - from->at_us);
    return blend(from, to, ease_apply(to->ease == EASE_USUAL ? usual : to->ease, share));
}

static double swing_share(double phase, ease_t ease)
{
    if (ease == EASE_USUAL || ease == EASE_SMOOTH) {
        return (1 - cos(2 * PI * phase)) / 2;
    }
    if (ease == EASE_STEP) {
        return floor(2 * phase);
    }
    return ease_apply(ease, 1 - fabs(1 - 2 * phase));
}

static float music_share(const music_levels_t *music, band_t band)
{
    static const struct {
        size_t first, last;
    } BANDS[] = { [BAND_BASS] = { 0, 1 }, [BAND_MIDDLE] = { 2, 5 }, [BAND_TREBLE] = { 6, 7 } };
    if (band == BAND_ALL) {
        return music->level;
    }
    float loudest = 0;
    for (size_t i = BANDS[band].first; i <= BANDS[band].last; i++) {
        loudest = fmaxf(loudest, music->bands[i]);
    }
    return loudest;
}

curve_value_t curve_at(const curve_t *curve, const curve_moment_t *moment)
{
    const keyframe_t *keys = curve->keys;
    const int64_t time_us = curve->period_us ? moment->time_us % curve->period_us : moment->time_us;
    if (curve->kind == CURVE_SWING) {
        const double phase = (double)time_us / (double)curve->period_us;
        return blend(&keys[0], &keys[1], swing_share(phase, moment->ease));
    }
    if (curve->kind == CURVE_MUSIC) {
        return blend(&keys[0], &keys[1], music_share(moment->music, curve->band));
    }
    return between_keyframes(curve, time_us, moment->ease);
}

void curve_free(curve_t *curve)
{
    free(curve->keys);
    *curve = (curve_t){ 0 };
}
