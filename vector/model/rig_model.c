#include "vector/model/rig_model.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "vector/model/model_ops.h"

// A signal that is sent early is slow in the hardware, so it waits here until the latest is due.
static void set_waits(rig_model_t *model, const hardware_timing_t *timing)
{
    const rig_t *rig = &model->rig;
    const float colour_us = timing->colour_delay_us;
    const float latest_us = fmaxf(colour_us, fmaxf(rig->x.delay_us, rig->y.delay_us));
    const float steps_per_us = (float)rig->rate_hz * (float)model->steps_per_sample / 1e6f;
    model->x_wait_steps = (latest_us - rig->x.delay_us) * steps_per_us;
    model->y_wait_steps = (latest_us - rig->y.delay_us) * steps_per_us;
    model->colour_wait_steps =
        (latest_us - colour_us) * steps_per_us + (timing->colour_leads ? 1.0f : 0.0f);

    const float longest =
        fmaxf(model->colour_wait_steps, fmaxf(model->x_wait_steps, model->y_wait_steps));
    model->kept_steps = (size_t)longest + 2;
    model->lag_samples =
        timing->lag_samples + (size_t)ceilf(longest / (float)model->steps_per_sample);
}

bool rig_model_init(rig_model_t *model, const rig_t *rig)
{
    *model = (rig_model_t){ 0 };
    return rig_model_restart(model, rig);
}

bool rig_model_restart(rig_model_t *model, const rig_t *rig)
{
    const model_ops_t *ops = rig_traits(rig)->model;
    free(model->state);
    free(model->saved_state);
    *model = (rig_model_t){ .rig = *rig,
                            .device = model->device,
                            .device_capacity = model->device_capacity,
                            .spots = model->spots,
                            .spot_capacity = model->spot_capacity };
    // Never 0 bytes, which may give NULL.
    model->state = calloc(1, ops->state_size + 1);
    model->saved_state = malloc(ops->state_size + 1);
    if (!model->state || !model->saved_state) {
        rig_model_free(model);
        return false;
    }
    const hardware_timing_t timing = ops->init(model->state, rig);
    model->steps_per_sample = timing.steps_per_sample;
    set_waits(model, &timing);
    if (!ARRAY_RESERVE(model->device, model->device_capacity, model->kept_steps)) {
        rig_model_free(model);
        return false;
    }
    memset(model->device, 0, model->kept_steps * sizeof *model->device);
    return true;
}

void rig_model_free(rig_model_t *model)
{
    free(model->state);
    free(model->saved_state);
    free(model->device);
    free(model->spots);
    model->state = model->saved_state = NULL;
    model->device = model->spots = NULL;
    model->device_capacity = model->spot_capacity = 0;
}

static void start(rig_model_t *model, point_t at)
{
    const model_ops_t *ops = rig_traits(&model->rig)->model;
    if (ops->start) {
        ops->start(model->state, at);
    }
    for (size_t i = 0; i < model->kept_steps; i++) {
        model->device[i] = (beam_spot_t){ .at = at };
    }
    model->last_start = model->last_end = (point_t){ INFINITY, INFINITY };
    model->started = true;
}

typedef struct {
    ptrdiff_t whole; // steps
    float share;     // of one more
} wait_t;

static wait_t split_wait(float steps)
{
    const int whole = (int)steps;
    return (wait_t){ whole, steps - (float)whole };
}

static void undo_corrections(const rig_model_t *model, const beam_spot_t *now, size_t count,
                             beam_spot_t *restrict spots)
{
    const point_t origin = rig_from_device(&model->rig, (point_t){ 0, 0 });
    const transform_t from_device = {
        .x_axis = point_sub(rig_from_device(&model->rig, (point_t){ 1, 0 }), origin),
        .y_axis = point_sub(rig_from_device(&model->rig, (point_t){ 0, 1 }), origin),
        .origin = origin,
    };
    const wait_t x_wait = split_wait(model->x_wait_steps), y_wait = split_wait(model->y_wait_steps);
    const wait_t colour_wait = split_wait(model->colour_wait_steps);
    const beam_spot_t *x = now - x_wait.whole, *y = now - y_wait.whole;
    const beam_spot_t *lit = now - colour_wait.whole;
    float x_before = x[-1].at.x, y_before = y[-1].at.y;
    colour_t colour_before = lit[-1].colour;
    for (size_t i = 0; i < count; i++) {
        const float x_now = x[i].at.x, y_now = y[i].at.y;
        const colour_t colour = lit[i].colour;
        const point_t at = { x_now + x_wait.share * (x_before - x_now),
                             y_now + y_wait.share * (y_before - y_now) };
        spots[i] = (beam_spot_t){ transform_point(&from_device, at),
                                  { colour.r + colour_wait.share * (colour_before.r - colour.r),
                                    colour.g + colour_wait.share * (colour_before.g - colour.g),
                                    colour.b + colour_wait.share * (colour_before.b - colour.b) } };
        x_before = x_now;
        y_before = y_now;
        colour_before = colour;
    }
}

static void run_hardware(rig_model_t *model, const beam_sample_t *samples, size_t count,
                         beam_spot_t *out)
{
    rig_traits(&model->rig)->model->run(model->state, &model->rig, samples, count, out);
}

static bool repeats_last_frame(const rig_model_t *model, const beam_sample_t *samples, size_t count)
{
    const float near = 0.02f;
    return point_distance(samples[0].at, model->last_start) < near &&
           point_distance(samples[count - 1].at, model->last_end) < near;
}

// The samples turned about the last one. This keeps the beam's place and speed, so it causes no
// ringing of its own.
static beam_sample_t carried_on(const beam_sample_t *samples, size_t count, size_t index)
{
    beam_sample_t guess = samples[index + 2 < count ? count - 2 - index : 0];
    guess.at = point_sub(point_scale(samples[count - 1].at, 2), guess.at);
    return guess;
}

// Runs on past the samples without remembering it.
static void run_ahead(rig_model_t *model, const beam_sample_t *samples, size_t count, size_t ahead,
                      beam_spot_t *out)
{
    const size_t state_size = rig_traits(&model->rig)->model->state_size;
    memcpy(model->saved_state, model->state, state_size);
    const bool repeats = repeats_last_frame(model, samples, count);
    for (size_t i = 0; i < ahead; i++) {
        const beam_sample_t guess = repeats ? samples[i % count] : carried_on(samples, count, i);
        run_hardware(model, &guess, 1, out + i * model->steps_per_sample);
    }
    memcpy(model->state, model->saved_state, state_size);
    model->last_start = samples[0].at;
    model->last_end = samples[count - 1].at;
}

static bool run(rig_model_t *model, const beam_sample_t *samples, size_t count, size_t ahead,
                beam_path_t *path)
{
    const size_t steps = count * model->steps_per_sample;
    const size_t steps_ahead = ahead * model->steps_per_sample;
    if (!ARRAY_RESERVE(model->device, model->device_capacity,
                       model->kept_steps + steps + steps_ahead) ||
        !ARRAY_RESERVE(model->spots, model->spot_capacity, steps + 1)) {
        return false;
    }
    if (!model->started && count > 0) {
        start(model, within_full_scale(samples[0].at));
    }

    beam_spot_t *fresh = model->device + model->kept_steps;
    run_hardware(model, samples, count, fresh);
    if (ahead > 0) {
        run_ahead(model, samples, count, ahead, fresh + steps);
    }
    undo_corrections(model, fresh + steps_ahead - 1, steps + 1, model->spots);
    memmove(model->device, model->device + steps, model->kept_steps * sizeof *model->device);

    *path = (beam_path_t){
        .spots = model->spots,
        .count = steps + 1,
        .step_s = 1 / ((float)model->rig.rate_hz * (float)model->steps_per_sample),
    };
    return true;
}

bool rig_model_run(rig_model_t *model, const beam_sample_t *samples, size_t count,
                   beam_path_t *path)
{
    return run(model, samples, count, 0, path);
}

bool rig_model_run_frame(rig_model_t *model, const beam_sample_t *samples, size_t count,
                         beam_path_t *path)
{
    // One sample of the lag is rounding, and one is the way from the last sample to the next frame.
    const size_t ahead = count > 0 && model->lag_samples > 2 ? model->lag_samples - 2 : 0;
    return run(model, samples, count, ahead, path);
}
