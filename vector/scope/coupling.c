#include "vector/scope/coupling.h"

// The signal never passes the first, and is steered to stay within the second.
static const float FULL_SCALE = 0.99f, COMFORT = 0.85f;

// In display-list coordinates. A scope's screen is ten divisions by eight, so it ends near 1.3.
// A lap further out would be shorter, but would leave less room for the correction.
static const float LEAST_REACH = 1.4f, BEST_REACH = 1.5f, RINGING = 0.08f;

// How much of the charge's error one frame makes good, and the largest mean it is given to do so.
static const float SETTLING = 0.5f, MOST_MEAN = 0.05f;

// A shrunk picture grows back slowly, so that it does not seem to breathe.
static const float REGROWTH_PER_S = 0.02f;

static float radians_per_sample(const rig_t *rig)
{
    return 2 * PI_F * rig->scope.highpass_hz / (float)rig->rate_hz;
}

static float room(const rig_t *rig, const axis_trim_t *axis)
{
    return (FULL_SCALE - fabsf(axis->offset)) / (rig->size * axis->gain) - RINGING;
}

centring_t coupling_centring(const coupling_t *coupling, const rig_t *rig)
{
    const float most = fminf(room(rig, &rig->x), room(rig, &rig->y));
    if (!rig->corrections || rig->scope.highpass_hz == 0 || rig->scope.ac_mode == AC_SAG_ONLY ||
        most < LEAST_REACH) {
        return (centring_t){ 0 };
    }
    return (centring_t){ fminf(most, BEST_REACH), rig_from_device(rig, coupling->mean) };
}

static float *axis_of(point_t *p, int axis)
{
    return axis == 0 ? &p->x : &p->y;
}

static void remove_mean(beam_sample_t *samples, size_t count, int axis)
{
    double sum = 0;
    for (size_t n = 0; n < count; n++) {
        sum += *axis_of(&samples[n].at, axis);
    }
    const float mean = (float)(sum / (double)count);
    for (size_t n = 0; n < count; n++) {
        *axis_of(&samples[n].at, axis) -= mean;
    }
}

// What one frame does on one axis, starting from no charge.
typedef struct {
    float low, high;
    double charge;
} swing_t;

static swing_t add_integral(beam_sample_t *samples, size_t count, int axis, double rate)
{
    swing_t swing = { INFINITY, -INFINITY, 0 };
    for (size_t n = 0; n < count; n++) {
        float *value = axis_of(&samples[n].at, axis);
        const double gained = rate * *value;
        *value += (float)(swing.charge + gained / 2);
        swing.charge += gained;
        swing.low = *value < swing.low ? *value : swing.low;
        swing.high = *value > swing.high ? *value : swing.high;
    }
    return swing;
}

// The card blocks a steady charge, so the charge may be anywhere that leaves room. The next
// frame's centring steers it to the smallest such value, which cannot be seen. Failing that it is
// forced, which shifts the picture until the capacitor catches up.
static void add_charge(coupling_t *coupling, beam_sample_t *samples, size_t count, int axis,
                       swing_t swing, float frame_radians)
{
    const float scale = 1 - coupling->shrink, low = scale * swing.low, high = scale * swing.high;
    double *charge = &coupling->charge[axis];
    *charge = fmin(fmax(*charge, -FULL_SCALE - low), FULL_SCALE - high);
    for (size_t n = 0; n < count; n++) {
        float *value = axis_of(&samples[n].at, axis);
        *value = (float)*charge + scale * *value;
    }
    *charge += scale * swing.charge;
    const float least = -COMFORT - low, most = COMFORT - high;
    const float error =
        (least < most ? clampf(0, least, most) : (least + most) / 2) - (float)*charge;
    *axis_of(&coupling->mean, axis) =
        clampf(SETTLING * error / fmaxf(frame_radians, 1), -MOST_MEAN, MOST_MEAN);
}

void coupling_correct(coupling_t *coupling, const rig_t *rig, beam_sample_t *samples, size_t count)
{
    const float rate = radians_per_sample(rig);
    const bool centred = coupling_centring(coupling, rig).reach > 0;
    float scale = 1 - coupling->shrink + REGROWTH_PER_S * (float)count / (float)rig->rate_hz;
    swing_t swings[2];
    for (int axis = 0; axis < 2; axis++) {
        if (!centred) {
            remove_mean(samples, count, axis);
        }
        swings[axis] = add_integral(samples, count, axis, rate);
        scale = fminf(scale, 2 * FULL_SCALE / (swings[axis].high - swings[axis].low));
    }
    coupling->shrink = 1 - clampf(scale, 0, 1);
    for (int axis = 0; axis < 2; axis++) {
        add_charge(coupling, samples, count, axis, swings[axis], rate * (float)count);
    }
}
