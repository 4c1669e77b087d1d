#include "engine/check/assessment.h"

#include <stdlib.h>

#include "engine/check/repeating_source.h"
#include "engine/engine.h"
#include "vector/laser/wall.h"
#include "vector/model/picture_error.h"

// A short piece loops for this long, since the guard judges heat and stillness over time.
static const double LEAST_S = 1;

// Scoring a picture takes far longer than planning it, so it is done ever more rarely, and for
// a frame that is clearly the heaviest yet. The first refreshes are passed over while the planner
// and the hardware settle.
enum { FIRST_SCORED = 8 };
static const double SCORING_GROWTH = 1.15;
static const float CLEARLY_HEAVIER = 1.1f;

// The guard lets a little light through before it can tell that a beam is still or too fast.
static const double GLIMPSE_SHARE = 0.01;

static const float WALL_PIECE_LENGTH = 0.1f;

// A refresh nearer than this to flickering has too little time to give.
static const double ROOM_TO_SLOW_HZ = 5;

typedef struct {
    assessment_t *result;
    const rig_t *rig;
    engine_t engine;
    rig_model_t model;
    display_list_t on_wall;
    uint64_t lit_after_guard; // samples
    uint64_t refreshes, next_scored, scored;
    float heaviest_scored; // its load
} assessor_t;

static void measure_speed(assessor_t *assessor, const beam_path_t *path)
{
    const rig_t *rig = assessor->rig;
    float *peak = &assessor->result->peak_speed_per_s;
    for (size_t i = 1; i < path->count; i++) {
        const point_t step = point_sub(rig_to_device(rig, path->spots[i].at),
                                       rig_to_device(rig, path->spots[i - 1].at));
        *peak = fmaxf(*peak, fmaxf(fabsf(step.x), fabsf(step.y)) / path->step_s);
    }
}

// The model shows a laser's keystone, so the picture that was meant gets it too.
static const display_list_t *meant(assessor_t *assessor, const display_list_t *list)
{
    const rig_t *rig = assessor->rig;
    if (!rig_traits(rig)->has_mirrors) {
        return list;
    }
    const wall_t wall = wall_make(rig);
    display_list_clear(&assessor->on_wall);
    for (size_t i = 0; i < list->count; i++) {
        segment_t s = list->segments[i];
        if (!clip_to_box(&s.from, &s.to, (point_t){ -1, -1 }, (point_t){ 1, 1 })) {
            continue;
        }
        const int pieces = 1 + (int)(point_distance(s.from, s.to) / WALL_PIECE_LENGTH);
        point_t from = rig_from_device(rig, wall_to_device(&wall, s.from));
        for (int piece = 1; piece <= pieces; piece++) {
            const point_t along = point_lerp(s.from, s.to, (float)piece / (float)pieces);
            const point_t to = rig_from_device(rig, wall_to_device(&wall, along));
            display_list_add_line(&assessor->on_wall, from, to, s.pen);
            from = to;
        }
    }
    return &assessor->on_wall;
}

static bool has_light(const display_list_t *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (colour_is_lit(list->segments[i].pen.colour)) {
            return true;
        }
    }
    return false;
}

static bool measure_frame(assessor_t *assessor, const beam_frame_t *frame, float load,
                          problem_t *problem)
{
    assessment_t *result = assessor->result;
    beam_path_t path;
    picture_score_t score;
    if (!rig_model_run(&assessor->model, frame->samples, frame->count, &path)) {
        return FAIL(problem, "out of memory");
    }
    if (rig_traits(assessor->rig)->has_mirrors) {
        measure_speed(assessor, &path);
    }
    for (size_t i = 0; i < frame->count; i++) {
        assessor->lit_after_guard += colour_is_lit(frame->samples[i].colour);
    }
    assessor->refreshes++;
    const bool due = assessor->refreshes >= assessor->next_scored ||
                     load > CLEARLY_HEAVIER * assessor->heaviest_scored;
    if (!due || assessor->refreshes < FIRST_SCORED || !frame->list || !has_light(frame->list)) {
        return true;
    }
    if (!picture_score(meant(assessor, frame->list), &path, &score)) {
        return FAIL(problem, "out of memory");
    }
    assessor->next_scored = (uint64_t)((double)assessor->refreshes * SCORING_GROWTH) + 1;
    assessor->heaviest_scored = fmaxf(assessor->heaviest_scored, load);
    assessor->scored++;
    result->error_mean += (score.error - result->error_mean) / (double)assessor->scored;
    result->error_max = fmax(result->error_max, score.error);
    return true;
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t count_clipped(const display_list_t *list)
{
    const float edge = 1.001f;
    size_t clipped = 0;
    for (const segment_t *s = list->segments; s < list->segments + list->count; s++) {
        const float reach =
            fmaxf(fmaxf(fabsf(s->from.x), fabsf(s->from.y)), fmaxf(fabsf(s->to.x), fabsf(s->to.y)));
        clipped += reach > edge && colour_is_lit(s->pen.colour);
    }
    return clipped;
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
    result->clipped_segments = larger(result->clipped_segments, count_clipped(&picture->list));
    result->merged_segments =
        larger(result->merged_segments, removed - loading->dropped + plan->merged_segments);
    result->dropped_segments =
        larger(result->dropped_segments, loading->dropped + plan->dropped_segments);
    result->simplified_by = fmaxf(result->simplified_by, loading->moved_by + plan->simplified_by);
    result->share_thinned = fmaxf(result->share_thinned, loading->share_thinned);
    result->lost_in_loading |= reduction_is_lossy(loading);
    result->load = fmaxf(result->load, plan->load);
    size_t lit = 0;
    for (size_t i = 0; i < plan->count; i++) {
        lit += colour_is_lit(plan->samples[i].colour);
    }
    // A picture that is wholly kept out has light too, though none was planned.
    result->lit_samples += larger(lit, plan->kept_out_samples);
}

static void note_guard(assessment_t *result, const guard_t *guard, double start_s)
{
    for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        if (result->guard[reason].samples == 0) {
            result->guard[reason].first_s = start_s;
            result->guard[reason].at = guard->last_at[reason];
        }
        result->guard[reason].samples = guard->blanked[reason];
    }
}

static bool assess_frame(assessor_t *assessor, const engine_frame_t *last, problem_t *problem)
{
    const picture_t *picture = &last->picture;
    note_refresh(assessor->result, assessor->rig,
                 picture->samples ? picture->cycle_samples : last->plan.count);
    note_plan(assessor->result, picture, &last->plan);
    note_guard(assessor->result, pipeline_guard(last->pipeline), last->start_s);
    return measure_frame(assessor, &last->frame, last->plan.load, problem);
}

// The source knows why its own picture is dark, but not what the guard and the planner make of it.
static void find_laser_darkness(const assessor_t *assessor)
{
    assessment_t *result = assessor->result;
    if (!rig_traits(assessor->rig)->hazardous || findings_have(&result->findings, VERDICT_DARK) ||
        (double)assessor->lit_after_guard > GLIMPSE_SHARE * (double)result->lit_samples) {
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

static bool run_engine(assessor_t *assessor, const engine_desc_t *desc, problem_t *problem)
{
    engine_t *engine = &assessor->engine;
    if (engine_open(engine, desc, problem) == RESULT_OK) {
        while (engine_step(engine) == ENGINE_DREW) {
            if (!assess_frame(assessor, &engine->last, problem)) {
                engine_fail(engine, problem);
                engine_end(engine);
            }
        }
    }
    const bool finished = engine_finish(engine, problem);
    engine_close(engine);
    return finished;
}

bool assess(engine_desc_t desc, assessment_t *assessment, problem_t *problem)
{
    *assessment = (assessment_t){ 0 };
    assessor_t *assessor = calloc(1, sizeof *assessor);
    if (!assessor) {
        return FAIL(problem, "out of memory");
    }
    assessor->result = assessment;
    assessor->rig = &desc.outputs[0].rig;

    // However slow the rig, enough refreshes go by for one to be scored.
    repeating_source_t repeating = { desc.source, LEAST_S, .least_refreshes = FIRST_SCORED };
    desc.source = repeating_source_describe(&repeating);
    desc.findings = &assessment->findings;

    bool assessed = rig_model_init(&assessor->model, assessor->rig);
    if (assessed) {
        assessed = run_engine(assessor, &desc, problem);
    } else {
        problem_set(problem, "out of memory");
    }
    assessment->source_frames = repeating.source_frames;
    assessment->seconds = repeating.pass_s;
    find_laser_darkness(assessor);
    rig_model_free(&assessor->model);
    display_list_free(&assessor->on_wall);
    free(assessor);
    return assessed;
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

problem_t assessment_ragged_advice(const assessment_t *assessment, const rig_t *rig)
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
    return advice;
}
