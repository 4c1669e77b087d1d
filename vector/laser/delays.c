#include "vector/laser/delays.h"

// In samples. The earliest is 0.
typedef struct {
    float x, y, colour;
} delays_t;

static delays_t delays_of(const rig_t *rig)
{
    const float x = rig->x.delay_us, y = rig->y.delay_us,
                colour = rig->laser.colour_delay_us - rig->laser.diode_lag_us;
    const float earliest = fminf(fminf(x, y), colour), per_us = (float)rig->rate_hz / 1e6f;
    return (delays_t){ (x - earliest) * per_us, (y - earliest) * per_us,
                       (colour - earliest) * per_us };
}

size_t delays_span(const rig_t *rig)
{
    const delays_t delays = delays_of(rig);
    return (size_t)ceilf(fmaxf(fmaxf(delays.x, delays.y), delays.colour));
}

// The signal `delay` samples before `index`. A blend of two signals that are within the mirrors'
// limits is within them too.
static beam_sample_t earlier(const beam_sample_t *samples, size_t index, float delay, point_t rest)
{
    const size_t whole = (size_t)delay;
    const float share = delay - (float)whole;
    const beam_sample_t idle = { .at = rest };
    const beam_sample_t near = index >= whole ? samples[index - whole] : idle;
    const beam_sample_t far = index > whole ? samples[index - whole - 1] : idle;
    const colour_t a = colour_scale(near.colour, 1 - share), b = colour_scale(far.colour, share);
    return (beam_sample_t){ point_lerp(near.at, far.at, share),
                            { a.r + b.r, a.g + b.g, a.b + b.b } };
}

void delays_apply(const rig_t *rig, point_t rest, beam_sample_t *samples, size_t count)
{
    if (delays_span(rig) == 0) {
        return;
    }
    const delays_t delays = delays_of(rig);
    for (size_t i = count; i-- > 0;) {
        const point_t at = { earlier(samples, i, delays.x, rest).at.x,
                             earlier(samples, i, delays.y, rest).at.y };
        samples[i] = (beam_sample_t){ at, earlier(samples, i, delays.colour, rest).colour };
    }
}
