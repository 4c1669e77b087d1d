#include "engine/show/curve.h"

#include <stdlib.h>
#include <string.h>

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

static curve_value_t blend(curve_span_t span, double share)
{
    const double *from = span.from->value.parts, *to = span.to->value.parts;
    curve_value_t value;
    for (size_t i = 0; i < COUNT_OF(value.parts); i++) {
        value.parts[i] = from[i] + share * (to[i] - from[i]);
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

static int64_t time_in_period(const curve_t *curve, int64_t time_us)
{
    return curve->period_us ? time_us % curve->period_us : time_us;
}

curve_span_t curve_span(const curve_t *curve, int64_t time_us)
{
    const keyframe_t *keys = curve->keys;
    if (curve->kind == CURVE_SWING || curve->kind == CURVE_MUSIC) {
        return (curve_span_t){ &keys[0], &keys[1] };
    }
    const size_t reached = count_reached(curve, time_in_period(curve, time_us));
    return (curve_span_t){ &keys[reached > 0 ? reached - 1 : 0],
                           &keys[reached < curve->count ? reached : reached - 1] };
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
    const curve_span_t span = curve_span(curve, moment->time_us);
    const int64_t time_us = time_in_period(curve, moment->time_us);
    if (curve->kind == CURVE_SWING) {
        return blend(span, swing_share((double)time_us / (double)curve->period_us, moment->ease));
    }
    if (curve->kind == CURVE_MUSIC) {
        return blend(span, music_share(moment->music, curve->band));
    }
    if (span.from == span.to) {
        return span.from->value;
    }
    const int64_t from_us = span.from->at_us;
    const double share = (double)(time_us - from_us) / (double)(span.to->at_us - from_us);
    const ease_t ease = span.to->ease == EASE_USUAL ? moment->ease : span.to->ease;
    return blend(span, ease_apply(ease, share));
}

bool curve_copy(curve_t *copy, const curve_t *curve)
{
    *copy = *curve;
    copy->capacity = curve->count;
    copy->keys = malloc(curve->count * sizeof *copy->keys);
    if (!copy->keys) {
        return false;
    }
    memcpy(copy->keys, curve->keys, curve->count * sizeof *copy->keys);
    return true;
}

static bool keys_equal(const keyframe_t *a, const keyframe_t *b)
{
    bool equal = a->at_us == b->at_us && a->ease == b->ease;
    for (size_t i = 0; i < COUNT_OF(a->value.parts); i++) {
        equal &= a->value.parts[i] == b->value.parts[i];
    }
    return equal;
}

bool curve_equal(const curve_t *a, const curve_t *b)
{
    bool equal = a->kind == b->kind && a->count == b->count && a->period_us == b->period_us &&
                 a->band == b->band;
    for (size_t i = 0; equal && i < a->count; i++) {
        equal = keys_equal(&a->keys[i], &b->keys[i]);
    }
    return equal;
}

void curve_free(curve_t *curve)
{
    free(curve->keys);
    *curve = (curve_t){ 0 };
}
