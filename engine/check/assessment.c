#include "engine/check/assessment.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "engine/pipeline.h"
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

typedef struct {
    assessment_t *result;
    pipeline_t pipeline;
    rig_model_t model;
    display_list_t on_wall;
    uint64_t lit_after_guard; // samples
    uint64_t refreshes, next_scored, scored;
    float load, heaviest_scored; // the first is that of the refresh being sent

    picture_t *opening; // copies of the refreshes of the first LEAST_S, with samples of their own
    size_t opening_count, opening_capacity;
} assessor_t;

static void measure_speed(assessor_t *assessor, const beam_path_t *path)
{
    const rig_t *rig = &assessor->pipeline.rig;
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
    const rig_t *rig = &assessor->pipeline.rig;
    if (rig->kind != RIG_LASER) {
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

static bool measure_frame(void *self, const beam_frame_t *frame, problem_t *problem)
{
    assessor_t *assessor = self;
    assessment_t *result = assessor->result;
    beam_path_t path;
    picture_score_t score;
    if (!rig_model_run(&assessor->model, frame->samples, frame->count, &path)) {
        return FAIL(problem, "out of memory");
    }
    if (assessor->pipeline.rig.kind == RIG_LASER) {
        measure_speed(assessor, &path);
    }
    for (size_t i = 0; i < frame->count; i++) {
        assessor->lit_after_guard += colour_is_lit(frame->samples[i].colour);
    }
    const bool due = ++assessor->refreshes >= assessor->next_scored ||
                     assessor->load > CLEARLY_HEAVIER * assessor->heaviest_scored;
    if (!due || assessor->refreshes < FIRST_SCORED || !frame->list || !has_light(frame->list)) {
        return true;
    }
    if (!picture_score(meant(assessor, frame->list), &path, &score)) {
        return FAIL(problem, "out of memory");
    }
    assessor->next_scored = (uint64_t)((double)assessor->refreshes * SCORING_GROWTH) + 1;
    assessor->heaviest_scored = fmaxf(assessor->heaviest_scored, assessor->load);
    result->error_mean += (score.error - result->error_mean) / (double)++assessor->scored;
    result->error_max = fmax(result->error_max, score.error);
    return true;
}

static bool close_nothing(void *self, problem_t *problem)
{
    (void)self, (void)problem;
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
    for (size_t i = 0; i < plan->count; i++) {
        result->lit_samples += colour_is_lit(plan->samples[i].colour);
    }
}

static bool send(assessor_t *assessor, const picture_t *picture, problem_t *problem)
{
    plan_t plan;
    pipeline_t *pipeline = &assessor->pipeline;
    const double time_s = pipeline_time_s(pipeline);
    if (!pipeline_plan(pipeline, picture, &plan, problem)) {
        return false;
    }
    assessor->load = plan.load;
    if (!pipeline_send(pipeline, picture, &plan, problem)) {
        return false;
    }
    note_refresh(assessor->result, &pipeline->rig,
                 picture->samples ? picture->cycle_samples : plan.count);
    note_plan(assessor->result, picture, &plan);
    for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        if (assessor->result->guard[reason].samples == 0) {
            assessor->result->guard[reason].first_s = time_s;
            assessor->result->guard[reason].at = pipeline->sink_guard.last_at[reason];
        }
        assessor->result->guard[reason].samples = pipeline->sink_guard.blanked[reason];
    }
    return true;
}

static bool keep_copy(assessor_t *assessor, const picture_t *picture, problem_t *problem)
{
    if (!ARRAY_RESERVE(assessor->opening, assessor->opening_capacity,
                       assessor->opening_count + 1)) {
        return FAIL(problem, "out of memory");
    }
    picture_t *copy = &assessor->opening[assessor->opening_count++];
    *copy = *picture;
    copy->list = (display_list_t){ 0 };
    display_list_append(&copy->list, &picture->list);
    if (picture->samples) {
        const size_t bytes = picture->sample_count * sizeof(beam_sample_t);
        void *samples = malloc(bytes);
        copy->samples = samples ? memcpy(samples, picture->samples, bytes) : NULL;
    }
    return (!copy->list.overflowed && !copy->samples == !picture->samples) ||
           FAIL(problem, "out of memory");
}

// Closes the source.
static bool play_once(assessor_t *assessor, const source_t *source, problem_t *problem)
{
    picture_t picture = { 0 };
    bool well = true;
    while (well) {
        const double time_s = pipeline_time_s(&assessor->pipeline);
        display_list_clear(&picture.list);
        picture = (picture_t){ .list = picture.list };
        well = source->ops->draw(source->self, time_s, &picture, problem);
        if (!well || picture.ended) {
            break;
        }
        well = send(assessor, &picture, problem) &&
               (time_s >= LEAST_S || keep_copy(assessor, &picture, problem));
        assessor->result->source_frames += !picture.repeat;
    }
    display_list_free(&picture.list);
    problem_t ignored;
    source->ops->close(source->self, false, &ignored);
    return well;
}

// The source knows why its own picture is dark, but not what the guard and the planner make of it.
static void find_laser_darkness(const assessor_t *assessor)
{
    assessment_t *result = assessor->result;
    if (assessor->pipeline.rig.kind != RIG_LASER ||
        findings_have(&result->findings, VERDICT_DARK) ||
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

static void assessor_free(assessor_t *assessor)
{
    problem_t ignored;
    pipeline_close(&assessor->pipeline, &ignored);
    rig_model_free(&assessor->model);
    display_list_free(&assessor->on_wall);
    for (size_t i = 0; i < assessor->opening_count; i++) {
        display_list_free(&assessor->opening[i].list);
        free((void *)assessor->opening[i].samples);
    }
    free(assessor->opening);
}

bool assess(const output_t *output, source_open_t *open_source, void *argument, reporter_t reporter,
            assessment_t *assessment, problem_t *problem)
{
    static const sink_ops_t MEASURE = { .write = measure_frame, .close = close_nothing };
    *assessment = (assessment_t){ 0 };
    assessor_t assessor = { .result = assessment };
    const source_context_t context = { .rig = &output->rig,
                                       .one_pass = true,
                                       .reporter = reporter,
                                       .findings = &assessment->findings };
    source_t source;

    bool well = pipeline_init(&assessor.pipeline, output, 0, reporter, problem) &&
                (rig_model_init(&assessor.model, &output->rig) || FAIL(problem, "out of memory"));
    assessor.pipeline.sinks[assessor.pipeline.sink_count++] =
        (rider_t){ .sink = { &MEASURE, &assessor } };
    well = well && open_source(&source, argument, &context, problem) &&
           play_once(&assessor, &source, problem);
    assessment->seconds = pipeline_time_s(&assessor.pipeline);

    // However slow the rig, enough refreshes go by for one to be scored.
    for (size_t i = 0;
         well && assessor.opening_count > 0 &&
         (pipeline_time_s(&assessor.pipeline) < LEAST_S || assessor.refreshes < FIRST_SCORED);
         i++) {
        well = send(&assessor, &assessor.opening[i % assessor.opening_count], problem);
    }
    find_laser_darkness(&assessor);
    assessor_free(&assessor);
    return well;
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
