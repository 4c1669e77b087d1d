#include "vector/laser/commands.h"

#define LIMIT_SHARE 0.95f    // of the guard's limits on speed and acceleration
#define STRAIN_SHARE 0.97f   // of its limit on RMS acceleration
#define TRADED_MISS 0.002f   // of `size`: at first, such a miss costs as much as peak acceleration
#define HEAT_RESPONSE 5.0f   // heat falls with about this root of its price
#define LIMIT_SURCHARGE 3.0f // on the heat of a sample that met a limit
#define OVERREACH 0.005f     // a command cut short by less than this spoils nothing

// A command that is cut short does little harm, but too much heat makes the guard step in.
enum { LEAST_PASSES = 2, LIMITED_PASSES = 3, MOST_PASSES = 7 };

static point_t within_limits(const servo_t *servo, const servo_model_t *model, const rig_t *rig,
                             point_t command)
{
    const point_t limited = servo_limit(servo, model, rig, command, LIMIT_SHARE);
    // Where the limits conflict, the guard takes no command but its own.
    return point_equal(limited, command) ? command : servo_limit(servo, model, rig, limited, 1);
}

// What came of sending a fit to the model.
typedef struct {
    servo_t servo;
    point_t heat; // summed over the samples
    bool limited;
} trial_t;

static void refit(galvo_tracer_t *tracer, point_t heat_price)
{
    fit_begin(&tracer->fit, tracer->servo.command);
    schedule_aim(&tracer->schedule, &tracer->fit, heat_price);
    fit_solve(&tracer->fit);
}

// The position `share` of the way through a sample, on the cubic between its two ends.
static float position_between(const mirror_t *from, const mirror_t *to, const galvo_t *galvo,
                              float share)
{
    const float sample_s = galvo->step_s * (float)galvo->steps_per_sample;
    const float step = to->position - from->position;
    const float early = from->speed_per_s * sample_s - step,
                late = step - to->speed_per_s * sample_s;
    return from->position + share * (step + (1 - share) * (early + share * (late - early)));
}

// The slot whose light ends while an axis has the command `sample`, or NULL; and how far into it.
static schedule_slot_t *slot_ending(galvo_tracer_t *tracer, axis_t axis, size_t sample,
                                    float *share)
{
    const float end = 1 + tracer->fit.blends[axis].light_samples;
    const size_t behind = (size_t)end;
    *share = end - (float)behind;
    return sample >= behind ? &tracer->schedule.slots[sample - behind] : NULL;
}

static void note_reached(galvo_tracer_t *tracer, size_t sample, const servo_t *from,
                         const servo_t *to)
{
    float share;
    schedule_slot_t *slot = slot_ending(tracer, AXIS_X, sample, &share);
    if (slot) {
        slot->reached.x = position_between(&from->x, &to->x, &tracer->model.x.leap.galvo, share);
    }
    slot = slot_ending(tracer, AXIS_Y, sample, &share);
    if (slot) {
        slot->reached.y = position_between(&from->y, &to->y, &tracer->model.y.leap.galvo, share);
    }
}

static trial_t try_fit(galvo_tracer_t *tracer, const rig_t *rig, beam_sample_t *samples)
{
    trial_t trial = { .servo = tracer->servo };
    for (size_t i = 0; i < tracer->schedule.count; i++) {
        schedule_slot_t *slot = &tracer->schedule.slots[i];
        const point_t wanted = fit_command(&tracer->fit, i, rig->laser.feed_forward);
        const point_t on_field = servo_limit_range(rig, wanted);
        samples[i].at = within_limits(&trial.servo, &tracer->model, rig, on_field);
        if (!point_equal(samples[i].at, on_field)) {
            slot->heat_price *= LIMIT_SURCHARGE;
            trial.limited = true;
        }
        if (point_distance(wanted, on_field) > OVERREACH) {
            if (wanted.x != on_field.x) {
                slot->edge.x = on_field.x;
            }
            if (wanted.y != on_field.y) {
                slot->edge.y = on_field.y;
            }
            trial.limited = true;
        }
        const servo_t before = trial.servo;
        trial.heat =
            point_add(trial.heat, servo_advance(&trial.servo, &tracer->model, samples[i].at));
        note_reached(tracer, i, &before, &trial.servo);
    }
    return trial;
}

// Aims a little under the limit, so that the price does not creep up on it for ever.
static float price_rise(float heat, float allowed)
{
    return clampf(powf(1.03f * heat / allowed, HEAT_RESPONSE), 1, 1000);
}

void commands_refine(galvo_tracer_t *tracer, const rig_t *rig, beam_sample_t *samples,
                     size_t frame_count)
{
    const float strain = STRAIN_SHARE * rig->laser.max_strain;
    const float allowed = strain * strain * (float)frame_count;
    const float miss = TRADED_MISS * rig->size;
    point_t price = { miss * miss, miss * miss };
    for (int pass = 1;; pass++) {
        refit(tracer, price);
        const trial_t trial = try_fit(tracer, rig, samples);
        schedule_slide(&tracer->schedule);
        const bool cool = trial.heat.x <= allowed && trial.heat.y <= allowed;
        const int enough = trial.limited ? LIMITED_PASSES : LEAST_PASSES;
        if (pass >= (cool ? enough : MOST_PASSES)) {
            tracer->servo = trial.servo;
            return;
        }
        price.x *= price_rise(trial.heat.x, allowed);
        price.y *= price_rise(trial.heat.y, allowed);
    }
}

void commands_rest(galvo_tracer_t *tracer, const rig_t *rig, beam_sample_t *samples, size_t count)
{
    const point_t place = tracer->servo.command;
    for (size_t i = 0; i < count; i++) {
        samples[i].at = within_limits(&tracer->servo, &tracer->model, rig, place);
        servo_advance(&tracer->servo, &tracer->model, samples[i].at);
    }
}
