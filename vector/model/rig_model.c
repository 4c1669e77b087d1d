#include "vector/model/rig_model.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "vector/laser/diodes.h"

enum { MIRROR_MIN_STEPS = 8, MIRROR_STEPS_PER_CYCLE = 20 };

static size_t steps_per_sample(const rig_t *rig)
{
    if (rig->kind != RIG_LASER) {
        return rig->kind == RIG_SCOPE ? CARD_STEPS : 1;
    }
    const float needed =
        ceilf(MIRROR_STEPS_PER_CYCLE * rig->laser.scanner.natural_hz / (float)rig->rate_hz);
    return needed > MIRROR_MIN_STEPS ? (size_t)needed : MIRROR_MIN_STEPS;
}

// A signal that is sent early is slow in the hardware, so it waits here until the latest is due.
static void set_waits(rig_model_t *model)
{
    const rig_t *rig = &model->rig;
    const float colour_us = rig->kind == RIG_LASER   ? rig->laser.colour_delay_us
                            : rig->kind == RIG_SCOPE ? rig->scope.z_delay_us
                                                     : 0;
    const float latest_us = fmaxf(colour_us, fmaxf(rig->x.delay_us, rig->y.delay_us));
    const float steps_per_us = (float)rig->rate_hz * (float)model->steps_per_sample / 1e6f;
    model->x_wait_steps = (latest_us - rig->x.delay_us) * steps_per_us;
    model->y_wait_steps = (latest_us - rig->y.delay_us) * steps_per_us;
    // On real hardware a step has the power with which it began.
    model->colour_wait_steps =
        (latest_us - colour_us) * steps_per_us + (rig->kind == RIG_MONITOR ? 0.0f : 1.0f);

    const float longest =
        fmaxf(model->colour_wait_steps, fmaxf(model->x_wait_steps, model->y_wait_steps));
    model->kept_steps = (size_t)longest + 2;
    model->lag_samples = (size_t)ceilf(longest / (float)model->steps_per_sample);
}

bool rig_model_init(rig_model_t *model, const rig_t *rig)
{
    *model = (rig_model_t){ .rig = *rig, .steps_per_sample = steps_per_sample(rig) };
    set_waits(model);
    if (rig->kind == RIG_SCOPE) {
        card_filter_init(&model->filter, &rig->scope, rig->rate_hz);
        model->lag_samples += model->filter.tap_count / 2;
    }
    model->device = calloc(model->kept_steps, sizeof *model->device);
    model->device_capacity = model->device ? model->kept_steps : 0;
    return model->device != NULL;
}

void rig_model_free(rig_model_t *model)
{
    free(model->device);
    free(model->spots);
    model->device = model->spots = NULL;
    model->device_capacity = model->spot_capacity = 0;
}

// What a DAC can put out.
static point_t within_full_scale(point_t p)
{
    return (point_t){ isnan(p.x) ? 0 : clampf(p.x, -1, 1), isnan(p.y) ? 0 : clampf(p.y, -1, 1) };
}

static colour_t within_full_power(colour_t colour)
{
    return (colour_t){ clampf(colour.r, 0, 1), clampf(colour.g, 0, 1), clampf(colour.b, 0, 1) };
}

static void start(rig_model_t *model, point_t at)
{
    card_channel_init(&model->state.card_x, at.x);
    card_channel_init(&model->state.card_y, at.y);
    card_channel_init(&model->state.card_z, 0);
    model->state.mirror_x = (mirror_t){ .position = at.x };
    model->state.mirror_y = (mirror_t){ .position = at.y };
    for (size_t i = 0; i < model->kept_steps; i++) {
        model->device[i] = (beam_spot_t){ .at = at };
    }
    model->last_start = model->last_end = (point_t){ INFINITY, INFINITY };
    model->started = true;
}

static void run_card(rig_model_t *model, const beam_sample_t *samples, size_t count,
                     beam_spot_t *out)
{
    const bool blanks = rig_blanks(&model->rig);
    for (size_t i = 0; i < count; i++) {
        const point_t at = within_full_scale(samples[i].at);
        float x[CARD_STEPS], y[CARD_STEPS], z[CARD_STEPS];
        card_channel_run(&model->state.card_x, &model->filter, true, at.x, x);
        card_channel_run(&model->state.card_y, &model->filter, true, at.y, y);
        if (blanks) {
            const float level = colour_brightness(within_full_power(samples[i].colour));
            card_channel_run(&model->state.card_z, &model->filter, false, level, z);
        }
        for (size_t step = 0; step < CARD_STEPS; step++) {
            const float cut_off = 1e-6f;
            const float power = !blanks ? 1 : z[step] > cut_off ? clampf(z[step], 0, 1) : 0;
            *out++ = (beam_spot_t){ { x[step], y[step] }, colour_grey(power) };
        }
    }
}

// The inverse of diodes_drive.
static float diode_light(const diode_t *diode, float dimming, float level)
{
    if (dimming <= 0 || diode->gain <= diode->threshold) {
        return 0;
    }
    const float drive = (level - diode->threshold) / (diode->gain - diode->threshold);
    return clampf(powf(clampf(drive, 0, 1), 1 / diode->gamma) / dimming, 0, 1);
}

static void run_mirrors(rig_model_t *model, const beam_sample_t *samples, size_t count,
                        beam_spot_t *out)
{
    const laser_rig_t *laser = &model->rig.laser;
    const float dimming = diodes_dimming(laser);
    const float step_s = 1 / ((float)model->rig.rate_hz * (float)model->steps_per_sample);
    for (size_t i = 0; i < count; i++) {
        const point_t command = within_full_scale(samples[i].at);
        const colour_t level = samples[i].colour;
        const colour_t light = { diode_light(&laser->red, dimming, level.r),
                                 diode_light(&laser->green, dimming, level.g),
                                 diode_light(&laser->blue, dimming, level.b) };
        for (size_t step = 0; step < model->steps_per_sample; step++) {
            mirror_step(&model->state.mirror_x, &laser->scanner, command.x, step_s);
            mirror_step(&model->state.mirror_y, &laser->scanner, command.y, step_s);
            *out++ =
                (beam_spot_t){ { model->state.mirror_x.position, model->state.mirror_y.position },
                               light };
        }
    }
}

static void run_monitor(const beam_sample_t *samples, size_t count, beam_spot_t *out)
{
    for (size_t i = 0; i < count; i++) {
        out[i] =
            (beam_spot_t){ within_full_scale(samples[i].at), within_full_power(samples[i].colour) };
    }
}

// The device's state `wait_steps` before `now`.
static inline beam_spot_t earlier(const beam_spot_t *now, float wait_steps)
{
    const int whole = (int)wait_steps;
    const float share = wait_steps - (float)whole;
    const beam_spot_t near = now[-whole], far = now[-whole - 1];
    return (beam_spot_t){ point_lerp(near.at, far.at, share),
                          { near.colour.r + share * (far.colour.r - near.colour.r),
                            near.colour.g + share * (far.colour.g - near.colour.g),
                            near.colour.b + share * (far.colour.b - near.colour.b) } };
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
    for (size_t i = 0; i < count; i++, now++) {
        const point_t at = { earlier(now, model->x_wait_steps).at.x,
                             earlier(now, model->y_wait_steps).at.y };
        spots[i] = (beam_spot_t){ transform_point(&from_device, at),
                                  earlier(now, model->colour_wait_steps).colour };
    }
}

static void run_hardware(rig_model_t *model, const beam_sample_t *samples, size_t count,
                         beam_spot_t *out)
{
    if (model->rig.kind == RIG_SCOPE) {
        run_card(model, samples, count, out);
    } else if (model->rig.kind == RIG_LASER) {
        run_mirrors(model, samples, count, out);
    } else {
        run_monitor(samples, count, out);
    }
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
    const rig_state_t state = model->state;
    const bool repeats = repeats_last_frame(model, samples, count);
    for (size_t i = 0; i < ahead; i++) {
        const beam_sample_t guess = repeats ? samples[i % count] : carried_on(samples, count, i);
        run_hardware(model, &guess, 1, out + i * model->steps_per_sample);
    }
    model->state = state;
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
