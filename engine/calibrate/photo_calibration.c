#include "engine/calibrate/photo_calibration.h"

#include "engine/calibrate/photo_advice.h"
#include "engine/calibrate/photo_overlay.h"
#include "engine/profile/profile.h"
#include "engine/profile/values.h"
#include "input/photo_file.h"

// To the three digits that a photograph can vouch for, and downwards so that no limit grows.
static float rounded(float value)
{
    if (value == 0) {
        return 0;
    }
    const double unit = pow(10, floorf(log10f(fabsf(value))) - 2);
    return (float)(unit * floor(value / unit));
}

// Returns false, with the problem set, if a figure is outside its key's range.
static bool tidy_changes(rig_t *measured, const rig_t *before, problem_t *problem)
{
    for (const profile_key_t *key = profile_key_next(NULL); key; key = profile_key_next(key)) {
        if (key->type != KEY_NUMBER || key->role == KEY_JOINT) {
            continue;
        }
        const float value = profile_number(measured, key);
        if (value == profile_number(before, key)) {
            continue;
        }
        const float tidy = rounded(value);
        const float nearest = clampf(tidy, (float)key->low, (float)key->high);
        if (fabsf(tidy - nearest) > 0.1f * fabsf(nearest)) {
            return FAIL(problem, "%s comes out as %g, and a profile holds %g to %g", key->name,
                        tidy, key->low, key->high);
        }
        profile_set_number(measured, key, nearest);
    }
    return profile_check(measured, problem);
}

static void report_mirror(char axis, const scanner_t *scanner, limits_seen_t seen,
                          const reporter_t *reporter)
{
    report(reporter, "  %c mirror: %g Hz, damping %g, input lag %g us, coil lag %g us", axis,
           scanner->natural_hz, scanner->damping, scanner->input_lag_us, scanner->coil_lag_us);
    report(reporter, "    speed %g (%s), acceleration %g (%s)", scanner->max_speed_per_s,
           seen.speed ? "reached" : "not reached", scanner->max_accel_per_s2,
           seen.accel ? "reached" : "not reached");
}

static void report_card(const rig_t *rig, const reporter_t *reporter)
{
    const scope_rig_t *scope = &rig->scope;
    if (scope->filter == FILTER_NONE) {
        report(reporter, "  filter: none; each sample is held");
    } else {
        report(reporter, "  filter: %s phase, sloping from %.2f to %.2f of the rate",
               scope->filter == FILTER_LINEAR ? "linear" : "minimum",
               scope->filter_cutoff - scope->filter_edge,
               scope->filter_cutoff + scope->filter_edge);
    }
    if (scope->lowpass_hz > 0) {
        report(reporter, "  low-pass: %g Hz", scope->lowpass_hz);
    } else {
        report(reporter, "  low-pass: none that can be seen");
    }
    if (scope->highpass_hz > 0) {
        report(reporter, "  AC coupling: %g Hz", scope->highpass_hz);
    } else {
        report(reporter, "  AC coupling: none that can be seen");
    }
}

static void report_measurement(const measurement_t *measurement, const rig_t *rig,
                               const photo_request_t *request)
{
    const reporter_t *reporter = &request->reporter;
    const response_t *response = &measurement->response;
    report(reporter, "%s shows:", request->path);
    if (rig_traits(rig)->has_mirrors) {
        report_mirror('X', &rig->laser.scanner_x, measurement->seen_x, reporter);
        report_mirror('Y', &rig->laser.scanner_y, measurement->seen_y, reporter);
    } else {
        report_card(rig, reporter);
    }
    if (response->skew_us != 0) {
        report(reporter, "  skew: Y is %.1f us %s X", fabsf(response->skew_us),
               response->skew_us < 0 ? "ahead of" : "behind");
    }
    if (rig_blanks(rig)) {
        report(reporter, "  light: %.1f us %s", fabsf(response->light_lag_us),
               response->light_lag_us < 0 ? "early" : "late");
    }
    const photo_inspection_t *inspection = &measurement->inspection;
    report(
        reporter,
        "the fitted path lies on %.0f%% of the pattern's lines, to within %.2f pixels (%.3f%% of "
        "its width)",
        floor(100.0 * inspection->matched_share), inspection->miss * measurement->width_px / 2,
        50 * inspection->miss);
}

static bool take_measurement(const measurement_t *measurement, const photo_request_t *request,
                             rig_t *rig, problem_t *problem)
{
    if (measurement->inspection.verdict != PHOTO_GOOD) {
        return photo_refuse(measurement, rig, request->path, problem);
    }
    rig_t measured = *rig;
    response_apply(&measurement->response, &measured);
    if (!tidy_changes(&measured, rig, problem)) {
        return FAIL(problem, "%s: %s", request->path, problem->text);
    }
    report_measurement(measurement, &measured, request);
    *rig = measured;
    return true;
}

bool photo_calibrate(const photo_request_t *request, rig_t *rig, problem_t *problem)
{
    photo_t photo;
    if (!photo_suits_rig(rig, problem) ||
        !photo_load(&photo, request->path, &request->reporter, problem)) {
        return false;
    }
    measurement_t measurement;
    bool done = measure_photo(&measurement, &photo, rig);
    if (!done) {
        problem_set(problem, "not enough memory to measure %s", request->path);
    }
    if (done && request->overlay_path && measurement.path.count > 0) {
        done = photo_overlay_write(&photo, &measurement.path, request->overlay_path, problem);
    }
    if (done) {
        done = take_measurement(&measurement, request, rig, problem);
    }
    measurement_free(&measurement);
    photo_free(&photo);
    return done;
}
