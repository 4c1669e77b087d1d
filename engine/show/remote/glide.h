// glide.h: a number that moves to a new value at a steady speed, and then stays there.
#pragma once

#include <math.h>

// A zeroed one is 0. No call's time may be before that of the last glide_to.
typedef struct {
    double from, to;
    double start_s, length_s;
} glide_t;

static inline double glide_at(const glide_t *glide, double time_s)
{
    const double gone_s = time_s - glide->start_s;
    if (gone_s >= glide->length_s) {
        return glide->to;
    }
    return glide->from + (glide->to - glide->from) * (gone_s / glide->length_s);
}

// It sets off from wherever it has got to.
static inline void glide_to(glide_t *glide, double target, double time_s, double length_s)
{
    *glide = (glide_t){ glide_at(glide, time_s), target, time_s, length_s };
}

// The distance that it has covered since it set off, if it is a speed.
static inline double glide_integral(const glide_t *glide, double time_s)
{
    const double gone_s = time_s - glide->start_s, moving_s = fmin(gone_s, glide->length_s);
    return (glide->from + glide_at(glide, time_s)) / 2 * moving_s + glide->to * (gone_s - moving_s);
}
