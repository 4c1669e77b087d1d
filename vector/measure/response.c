#include "vector/measure/response.h"

#include <stdlib.h>

#define LEAST_LOWPASS_US 0.16f // a corner of 1 MHz

// Samples from the pattern's end that are sent before it, and from its start after it. They cover
// what the longest filter and the slowest mirrors remember.
enum { LEAD_SAMPLES = 150, LEAD_BEATS = 6 };

void response_apply(const response_t *response, rig_t *rig)
{
    rig->x.delay_us = response->skew_us / 2;
    rig->y.delay_us = 0 - rig->x.delay_us;
    if (rig_traits(rig)->has_mirrors) {
        rig->laser.scanner_x = response->x;
        rig->laser.scanner_y = response->y;
        rig->laser.diode_lag_us = fmaxf(response->light_lag_us, 0);
        rig->laser.colour_delay_us = rig->laser.diode_lag_us - response->light_lag_us;
        return;
    }
    scope_rig_t *scope = &rig->scope;
    scope->filter = response->filter;
    if (response->filter != FILTER_NONE) {
        scope->filter_cutoff = response->filter_cutoff;
        scope->filter_edge = response->filter_edge;
    }
    if (response->filter == FILTER_MINIMUM) {
        scope->filter_stop_db = response->filter_stop_db;
    }
    const bool has_lowpass = response->lowpass_us >= LEAST_LOWPASS_US;
    scope->lowpass_hz = has_lowpass ? 1e6f / (2 * PI_F * response->lowpass_us) : 0;
    scope->highpass_hz = response->highpass_hz;
    if (rig_blanks(rig)) {
        scope->z_delay_us = 0 - response->light_lag_us;
    }
}

void rig_copy_response(rig_t *to, const rig_t *from)
{
    to->x.delay_us = from->x.delay_us;
    to->y.delay_us = from->y.delay_us;
    to->laser.scanner_x = from->laser.scanner_x;
    to->laser.scanner_y = from->laser.scanner_y;
    to->laser.diode_lag_us = from->laser.diode_lag_us;
    to->laser.colour_delay_us = from->laser.colour_delay_us;
    to->scope.filter = from->scope.filter;
    to->scope.filter_cutoff = from->scope.filter_cutoff;
    to->scope.filter_edge = from->scope.filter_edge;
    to->scope.filter_stop_db = from->scope.filter_stop_db;
    to->scope.lowpass_hz = from->scope.lowpass_hz;
    to->scope.highpass_hz = from->scope.highpass_hz;
    to->scope.z_delay_us = from->scope.z_delay_us;
}

void pattern_path_free(pattern_path_t *path)
{
    free(path->at);
    free(path->light);
    free(path->sent);
    rig_model_free(&path->model);
    *path = (pattern_path_t){ 0 };
}

// The hardware alone. The delays and the AC coupling are added afterwards: the first so that they
// need not shift the whole path, and the second because it would take seconds to settle.
static rig_t bare_rig(const measuring_pattern_t *pattern, const rig_t *rig, response_t response)
{
    const axis_trim_t untrimmed = { .gain = 1 };
    const diode_t plain = { .gain = 1, .gamma = 1 };
    rig_t bare = *rig;
    bare.size = pattern->half_width;
    bare.flip_x = bare.flip_y = bare.swap_xy = false;
    bare.x = bare.y = untrimmed;
    bare.laser = (laser_rig_t){ .red = plain, .green = plain, .blue = plain, .max_power = 1 };
    bare.scope.z_delay_us = 0;
    response.skew_us = response.light_lag_us = response.highpass_hz = 0;
    response_apply(&response, &bare);
    return bare;
}

// Between two of the model's spots.
static inline beam_spot_t spot_at(beam_path_t made, float index)
{
    index = clampf(index, 0, (float)made.count - 2);
    const int whole = (int)index;
    const beam_spot_t *spot = &made.spots[whole];
    const float share = index - (float)whole;
    const float light = spot[0].colour.g + share * (spot[1].colour.g - spot[0].colour.g);
    return (beam_spot_t){ point_lerp(spot[0].at, spot[1].at, share), colour_grey(light) };
}

// The spot at which the path is where the pattern's first sample asks. The rule is drawn steadily
// downwards, so the lag shows in when the path passes its middle.
static float find_start(const measuring_pattern_t *pattern, const rig_model_t *model,
                        const beam_path_t *made, size_t lead)
{
    const pattern_part_t *rule = measuring_pattern_part(pattern, PART_RULE);
    const size_t half = (rule->end - rule->first) / 2, middle = rule->first + half;
    const float y = (pattern->samples[middle].at.y + pattern->samples[middle + 1].at.y) / 2;
    size_t i = (lead + middle + model->lag_samples - half / 2) * model->steps_per_sample;
    while (i + 2 < made->count && made->spots[i + 1].at.y > y) {
        i++;
    }
    const float above = made->spots[i].at.y, below = made->spots[i + 1].at.y;
    const float passed = (float)i + clampf((above - y) / (above - below), 0, 1);
    return passed - ((float)middle + 0.5f) * (float)model->steps_per_sample;
}

static void read_path(pattern_path_t *path, beam_path_t made, float start, float spots_per_step,
                      const response_t *response)
{
    const float spots_per_us = 1e-6f / made.step_s, skew = response->skew_us / 2 * spots_per_us;
    // A spot has the colour of the move that led to it.
    const float light_shift = 0.5f - response->light_lag_us * spots_per_us;
    for (size_t i = 0; i < path->count; i++) {
        const float index = start + (float)i * spots_per_step;
        path->at[i] =
            (point_t){ spot_at(made, index + skew).at.x, spot_at(made, index - skew).at.y };
        path->light[i] = spot_at(made, index + light_shift).colour.g;
    }
}

// Takes away a coupling capacitor's charge, as it is once every repeat is like the last. The mean
// is kept, which only moves the picture.
static void add_sag(pattern_path_t *path, float share_per_step)
{
    point_t mean = { 0, 0 }, charge = { 0, 0 };
    for (size_t i = 0; i < path->count; i++) {
        mean = point_add(mean, point_scale(path->at[i], 1 / (float)path->count));
    }
    // The charge's own mean is zero, which gives its start from a run that starts with none.
    point_t charge_sum = { 0, 0 };
    float start_sum = 0, start_left = 1;
    for (size_t i = 0; i < path->count; i++) {
        charge_sum = point_add(charge_sum, charge);
        start_sum += start_left;
        charge = point_lerp(charge, point_sub(path->at[i], mean), share_per_step);
        start_left *= 1 - share_per_step;
    }
    charge = point_scale(charge_sum, -1 / start_sum);
    for (size_t i = 0; i < path->count; i++) {
        const point_t sent = point_sub(path->at[i], mean);
        path->at[i] = point_sub(path->at[i], charge);
        charge = point_lerp(charge, sent, share_per_step);
    }
}

bool pattern_path_run(pattern_path_t *path, const measuring_pattern_t *pattern, const rig_t *rig,
                      const response_t *response)
{
    const size_t lead = LEAD_SAMPLES + LEAD_BEATS * (size_t)pattern->beat;
    const size_t sent_count = pattern->count + 2 * lead, count = PATH_STEPS * pattern->count;
    if (!ARRAY_RESERVE(path->at, path->at_capacity, count) ||
        !ARRAY_RESERVE(path->light, path->light_capacity, count) ||
        !ARRAY_RESERVE(path->sent, path->sent_capacity, sent_count)) {
        return false;
    }
    path->count = count;
    for (size_t i = 0; i < sent_count; i++) {
        path->sent[i] = pattern->samples[(i + pattern->count - lead) % pattern->count];
        path->sent[i].at = point_scale(path->sent[i].at, pattern->half_width);
    }
    const rig_t bare = bare_rig(pattern, rig, *response);
    rig_model_t *model = &path->model;
    beam_path_t made;
    if (!rig_model_restart(model, &bare) || !rig_model_run(model, path->sent, sent_count, &made)) {
        return false;
    }
    read_path(path, made, find_start(pattern, model, &made, lead),
              (float)model->steps_per_sample / PATH_STEPS, response);
    if (response->highpass_hz != 0) {
        add_sag(path, 2 * PI_F * response->highpass_hz / ((float)rig->rate_hz * PATH_STEPS));
    }
    return true;
}
