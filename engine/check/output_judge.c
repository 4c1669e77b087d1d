#include "engine/check/output_judge.h"

#include "vector/plan/place.h"

// A picture that stands still is scored after the first of these, and the guard has had time to
// judge it after the second.
static const double STEADY_S = 0.4, HELD_ENOUGH_S = 1.25;

// What is smaller than this, and for less long, is the start of an entrance or of a reveal.
static const float SLIGHT_EXTENT = 0.15f;
static const double SLIGHT_FOR_S = 1;

// After pictures that were passed over, the beam needs this many refreshes to find the next.
enum { REJOINING_REFRESHES = 2 };

enum { SCORED_EVERY = 60, CLARITY_STEPS = 4 };

// A later moment must be this much worse, so that noise does not move the worst one.
static const double CLEARLY_WORSE = 1.005;

typedef struct {
    plan_t plan;
    beam_frame_t frame;
    uint64_t blanked[GUARD_REASON_COUNT];
} refresh_result_t;

const char *trouble_name(trouble_t trouble)
{
    static const char *const NAMES[] = {
        [TROUBLE_NONE] = "",         [TROUBLE_LOAD] = "load",
        [TROUBLE_RAGGED] = "ragged", [TROUBLE_FLICKER] = "flickers",
        [TROUBLE_CUT] = "cut",       [TROUBLE_STILL] = "still",
    };
    return NAMES[trouble];
}

bool output_judge_open(output_judge_t *judge, const output_t *output, output_report_t *report,
                       double start_s, bool is_on_repeat, problem_t *problem)
{
    *judge = (output_judge_t){ .report = report,
                               .start_s = start_s,
                               .is_on_repeat = is_on_repeat,
                               .inspection = inspection_make(&output->rig),
                               .unsettled = SETTLING_REFRESHES };
    return pipeline_init(&judge->pipeline, output, 0, (reporter_t){ 0 }, problem) &&
           meter_init(&judge->meter, &output->rig, problem);
}

static void note_trouble(output_judge_t *judge, trouble_t trouble, double amount, double time_s)
{
    worst_t *worst = &judge->report->worst;
    // A time at the far end of the show is worth giving only for a worse kind of fault.
    if (judge->is_on_repeat && !worst->is_on_repeat && trouble == worst->trouble) {
        return;
    }
    if (trouble > worst->trouble ||
        (trouble == worst->trouble && amount > CLEARLY_WORSE * worst->amount)) {
        *worst = (worst_t){ trouble, amount, time_s, judge->is_on_repeat };
    }
}

// A fade is as hard to draw at its faint end, but that is no place to send someone to look.
static void note_moment(output_judge_t *judge, trouble_t trouble, double amount,
                        const moment_t *moment)
{
    note_trouble(judge, trouble, amount * (0.8 + 0.2 * moment->clarity), moment->time_s);
}

static void inspect(output_judge_t *judge)
{
    if (judge->uninspected_s > 0) {
        inspection_add_list(&judge->inspection, &judge->part, judge->uninspected_s);
        judge->uninspected_s = 0;
    }
}

// Cuts out the output's part of a new picture.
static bool follow_picture(output_judge_t *judge, const moment_t *moment, problem_t *problem)
{
    judge->held_s += moment->step_s;
    if (!moment->has_changed) {
        return true;
    }
    pipeline_cut_out_part(judge->pipeline.output, moment->canvas, &judge->scratch);
    if (display_list_equal(&judge->scratch, &judge->part)) {
        return true;
    }
    inspect(judge);
    const display_list_t old = judge->part;
    judge->part = judge->scratch;
    judge->scratch = old;
    judge->held_s = 0;
    judge->report->found.source_frames++;
    if (judge->part.overflowed || !place_segments(&judge->placed, &judge->part)) {
        return FAIL(problem, "out of memory");
    }
    if (judge->placed.count > 0) {
        judge->weight =
            weight_of(&judge->placed, &moment->reduction, &judge->pipeline.rig, &judge->scratch);
    }
    return true;
}

static bool refresh(output_judge_t *judge, const moment_t *moment, refresh_result_t *result,
                    problem_t *problem)
{
    pipeline_t *pipeline = &judge->pipeline;
    const picture_t picture = { .list = *moment->canvas };
    const uint64_t *blanked = pipeline_guard(pipeline)->blanked;
    for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        result->blanked[reason] = blanked[reason];
    }
    if (!pipeline_plan(pipeline, &picture, &result->plan, problem) ||
        !pipeline_send(pipeline, &picture, &result->plan, &result->frame, problem)) {
        return false;
    }
    for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        result->blanked[reason] = blanked[reason] - result->blanked[reason];
    }
    return meter_follow(&judge->meter, &result->frame, problem);
}

static bool settle(output_judge_t *judge, const moment_t *moment, problem_t *problem)
{
    for (; judge->unsettled > 0; judge->unsettled--) {
        refresh_result_t unseen;
        if (!refresh(judge, moment, &unseen, problem)) {
            return false;
        }
    }
    return true;
}

static void add_refresh(assessment_t *found, const output_judge_t *judge, const moment_t *moment,
                        const refresh_result_t *result)
{
    const picture_t picture = { .list = judge->part, .reduction = moment->reduction };
    assessment_add_refresh(found, &judge->meter, &picture, &result->plan, &result->frame);
    for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        assessment_add_blanked(found, (guard_reason_t)reason, result->blanked[reason],
                               moment->time_s, pipeline_guard(&judge->pipeline)->last_at[reason]);
    }
}

// Roughly how many segments one refresh loses.
static double segments_cut(const assessment_t *own)
{
    double share = own->share_thinned + own->simplified_by;
    for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        share += (double)own->guard[reason].samples / fmax(1, (double)own->lit_samples);
    }
    return (double)own->dropped_segments + share * (double)own->segments;
}

static void rank_refresh(output_judge_t *judge, const moment_t *moment,
                         const refresh_result_t *result)
{
    assessment_t own = { 0 };
    add_refresh(&own, judge, moment, result);
    const double wanted_s = own.load / own.refresh_hz_min;
    if (assessment_is_cut(&own)) {
        note_moment(judge, TROUBLE_CUT, segments_cut(&own) + (double)moment->lost_segments, moment);
    } else {
        note_moment(judge, assessment_flickers(&own) ? TROUBLE_FLICKER : TROUBLE_LOAD, wanted_s,
                    moment);
    }
}

static bool score(output_judge_t *judge, const moment_t *moment, problem_t *problem)
{
    assessment_t *found = &judge->report->found;
    double error;
    if (!meter_score(&judge->meter, &judge->part, &error, problem)) {
        return false;
    }
    // The refresh after a cut still holds the end of the picture before, which is no fault.
    if (error > fmax(VISIBLE_ERROR, found->error_max)) {
        judge->unsettled = SETTLING_REFRESHES;
        if (!settle(judge, moment, problem) ||
            !meter_score(&judge->meter, &judge->part, &error, problem)) {
            return false;
        }
    }
    assessment_add_error(found, error);
    if (error > VISIBLE_ERROR) {
        note_trouble(judge, TROUBLE_RAGGED, error, moment->time_s);
    }
    judge->since_scored = 0;
    return true;
}

static bool has_just_steadied(const output_judge_t *judge, const moment_t *moment)
{
    return judge->held_s >= STEADY_S && judge->held_s - moment->step_s < STEADY_S;
}

static bool judge_refresh(output_judge_t *judge, const moment_t *moment, problem_t *problem)
{
    refresh_result_t result;
    if (!settle(judge, moment, problem) || !refresh(judge, moment, &result, problem)) {
        return false;
    }
    const bool is_slight = judge->slight_s > 0 && judge->slight_s < SLIGHT_FOR_S;
    const bool is_passing = (is_slight || moment->is_fading) && judge->held_s < STEADY_S;
    if (is_passing) {
        result.blanked[GUARD_STILL_BEAM] = 0;
    }
    add_refresh(&judge->report->found, judge, moment, &result);
    rank_refresh(judge, moment, &result);
    if (is_passing) {
        return true;
    }
    judge->has_seen_steady_light = true;
    judge->since_scored++;
    const float heaviness = result.plan.load * (float)result.plan.count * (1 + moment->clarity);
    if (heaviness <= CLEARLY_HEAVIER * judge->heaviest_scored &&
        judge->since_scored < SCORED_EVERY && !has_just_steadied(judge, moment)) {
        return true;
    }
    judge->heaviest_scored = fmaxf(judge->heaviest_scored, heaviness);
    return score(judge, moment, problem);
}

static bool is_worth_planning(output_judge_t *judge, const moment_t *moment)
{
    if (judge->placed.count == 0 || judge->held_s > HELD_ENOUGH_S) {
        return false;
    }
    judge->weight.parts[WEIGHT_CLARITY] = floorf(CLARITY_STEPS * moment->clarity + 0.1f);
    const bool is_hardest = hardest_add(&judge->hardest, &judge->weight);
    return is_hardest || moment->is_sampled || has_just_steadied(judge, moment);
}

bool output_judge_take(output_judge_t *judge, const moment_t *moment, problem_t *problem)
{
    if (moment->lost_segments > 0) {
        assessment_add_clipped(&judge->report->found, moment->lost_segments);
        note_moment(judge, TROUBLE_CUT, (double)moment->lost_segments, moment);
    }
    if (!follow_picture(judge, moment, problem)) {
        return false;
    }
    judge->uninspected_s += moment->step_s;
    if (judge->uninspected_s >= STEADY_S) {
        inspect(judge);
    }
    const bool is_slight = judge->placed.count > 0 && judge->weight.extent < SLIGHT_EXTENT;
    judge->slight_s = is_slight ? judge->slight_s + moment->step_s : 0;
    if (is_worth_planning(judge, moment)) {
        return judge_refresh(judge, moment, problem);
    }
    if (judge->unsettled == 0) {
        judge->unsettled = REJOINING_REFRESHES;
    }
    return true;
}

static void add_findings(output_judge_t *judge)
{
    const inspection_t *inspection = &judge->inspection;
    assessment_t *found = &judge->report->found;
    // The rules for a whole piece would take a glimpse at this output's edge for all of it.
    const bool is_mostly_lit = inspection->still_beam.lit_s >= inspection->time_s / 2;
    const bool is_whole = !judge->is_on_repeat && (is_mostly_lit || inspection->visible == 0);
    findings_t findings = inspection_findings(inspection, is_whole);
    const finding_kind_t still_kinds[] = { FINDING_STILL_BEAM, FINDING_HOT_SPOT };
    for (size_t i = 0; i < COUNT_OF(still_kinds); i++) {
        finding_t *still = &findings.of[still_kinds[i]];
        if (still->count > 0) {
            still->from_s += judge->start_s;
            const double since_s = judge->start_s + inspection->time_s - still->from_s;
            note_trouble(judge, TROUBLE_STILL, 1, still->from_s + fmin(since_s, 1) / 2);
        }
    }
    findings_merge(&found->findings, &findings);
    if (judge->has_seen_steady_light) {
        assessment_find_laser_darkness(found, inspection->rig);
    }
}

void output_judge_close(output_judge_t *judge)
{
    inspect(judge);
    if (judge->inspection.on_screen > 0) {
        judge->report->is_reached = true;
        add_findings(judge);
    }
    pipeline_free(&judge->pipeline);
    meter_free(&judge->meter);
    display_list_free(&judge->part);
    display_list_free(&judge->placed);
    display_list_free(&judge->scratch);
    *judge = (output_judge_t){ 0 };
}
