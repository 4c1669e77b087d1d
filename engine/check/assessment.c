#include "engine/check/assessment.h"

// The guard lets a little light through before it can tell that a beam is still or too fast.
static const double GLIMPSE_SHARE = 0.01;

// A refresh nearer than this to flickering has too little time to give.
static const double ROOM_TO_SLOW_HZ = 5;

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t count_lit(const beam_sample_t *samples, size_t count)
{
    size_t lit = 0;
    for (size_t i = 0; i < count; i++) {
        lit += colour_is_lit(samples[i].colour);
    }
    return lit;
}

static void note_refresh(assessment_t *result, const rig_t *rig, size_t frame_samples)
{
    if (frame_samples > 0) {
        const double hz = rig->rate_hz / (double)frame_samples;
        result->refresh_hz_min = result->refresh_hz_min > 0 ? fmin(result->refresh_hz_min, hz) : hz;
        result->refresh_hz_max = fmax(result->refresh_hz_max, hz);
    }
}

static void note_plan(assessment_t *result, const picture_t *picture, const plan_t *plan)
{
    const reduction_t *loading = &picture->reduction;
    const size_t removed = loading->before - loading->after;
    result->planned = !picture->samples;
    result->segments = larger(result->segments, picture->list.count + removed);
    result->merged_segments =
        larger(result->merged_segments, removed - loading->dropped + plan->merged_segments);
    result->dropped_segments =
        larger(result->dropped_segments, loading->dropped + plan->dropped_segments);
    result->simplified_by = fmaxf(result->simplified_by, loading->moved_by + plan->simplified_by);
    result->share_thinned = fmaxf(result->share_thinned, loading->share_thinned);
    result->lost_in_loading |= reduction_is_lossy(loading);
    result->load = fmaxf(result->load, plan->load);
    // A picture that is wholly kept out has light too, though none was planned.
    result->lit_samples += larger(count_lit(plan->samples, plan->count), plan->kept_out_samples);
}

void assessment_add_refresh(assessment_t *result, const meter_t *meter, const picture_t *picture,
                            const plan_t *plan, const beam_frame_t *guarded)
{
    note_refresh(result, &meter->model.rig,
                 picture->samples ? picture->cycle_samples : plan->count);
    note_plan(result, picture, plan);
    result->lit_after_guard += count_lit(guarded->samples, guarded->count);
    result->peak_speed_per_s = fmaxf(result->peak_speed_per_s, meter_peak_speed_per_s(meter));
}

void assessment_add_clipped(assessment_t *result, size_t segments)
{
    result->clipped_segments = larger(result->clipped_segments, segments);
}

void assessment_add_blanked(assessment_t *result, guard_reason_t reason, uint64_t samples,
                            double time_s, point_t at)
{
    if (result->guard[reason].samples == 0) {
        result->guard[reason].first_s = time_s;
        result->guard[reason].at = at;
    }
    result->guard[reason].samples += samples;
}

void assessment_add_error(assessment_t *result, double error)
{
    result->scored++;
    result->error_mean += (error - result->error_mean) / (double)result->scored;
    result->error_max = fmax(result->error_max, error);
}

void assessment_find_laser_darkness(assessment_t *result, const rig_t *rig)
{
    if (!rig_traits(rig)->hazardous || findings_have(&result->findings, VERDICT_DARK) ||
        (double)result->lit_after_guard > GLIMPSE_SHARE * (double)result->lit_samples) {
        return;
    }
    if (result->lit_samples == 0) {
        findings_add(&result->findings, FINDING_OFF_FIELD, 0);
    } else if (2 * result->guard[GUARD_KEEP_OUT].samples > result->lit_samples) {
        findings_add(&result->findings, FINDING_KEPT_OUT, 0);
    } else {
        findings_add(&result->findings, FINDING_GUARDED, 0);
    }
}

bool assessment_flickers(const assessment_t *assessment)
{
    // A frame is a whole number of samples, which may put a rig set to the limit just under it.
    return assessment->refresh_hz_min > 0 && assessment->refresh_hz_min < FLICKER_HZ - 0.5;
}

bool assessment_is_cut(const assessment_t *assessment)
{
    bool cut = assessment->dropped_segments > 0 || assessment->clipped_segments > 0 ||
               assessment->share_thinned > 0 || assessment->simplified_by > DISTORTING_MOVE;
    for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        cut |= assessment->guard[reason].samples > 0;
    }
    return cut;
}

bool assessment_is_fine(const assessment_t *assessment)
{
    const findings_t *findings = &assessment->findings;
    return !assessment_flickers(assessment) && !assessment_is_cut(assessment) &&
           !findings_have(findings, VERDICT_DARK) && !findings_have(findings, VERDICT_STILL) &&
           !findings_have(findings, VERDICT_MISSING);
}

bool assessment_is_ragged(const assessment_t *assessment)
{
    // What is cut or dark has a high error too, but for a reason that its verdict gives.
    return assessment->error_max > VISIBLE_ERROR && !assessment_is_cut(assessment) &&
           !findings_have(&assessment->findings, VERDICT_DARK);
}

problem_t assessment_ragged_warning(const assessment_t *assessment, const rig_t *rig)
{
    problem_t advice = { "draw less" };
    if (assessment->refresh_hz_min > FLICKER_HZ + ROOM_TO_SLOW_HZ) {
        problem_list_add(&advice, "lower the refresh");
    }
    if (!rig->corrections) {
        problem_list_add(&advice, "turn corrections on");
    }
    if (!rig_blanks(rig)) {
        problem_list_add(&advice, "hide the jumps with a Z input");
    }
    problem_list_add(&advice, "%s",
                     rig_traits(rig)->has_mirrors ? "use faster scanners" : "raise the rate");
    problem_list_end_with_or(&advice);
    problem_set(&advice, "nothing is dropped, but a picture error above %g shows; %s",
                VISIBLE_ERROR, advice.text);
    return advice;
}
