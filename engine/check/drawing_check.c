#include "engine/check/drawing_check.h"

#include <stdlib.h>

#include "base/clock.h"
#include "engine/check/meter.h"
#include "engine/check/repeating_source.h"
#include "engine/engine.h"

// A short piece loops for this long, since the guard judges heat and stillness over time.
static const double LEAST_S = 1;

// A picture is scored ever more rarely, and for a frame that is clearly the heaviest yet.
static const double SCORING_GROWTH = 1.15;

typedef struct {
    assessment_t *result;
    progress_t *progress;
    engine_t engine;
    meter_t meter;
    uint64_t refreshes, next_scored;
    float heaviest_scored; // its load
} assessor_t;

static bool has_light(const display_list_t *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (colour_is_lit(list->segments[i].pen.colour)) {
            return true;
        }
    }
    return false;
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

static bool score_if_due(assessor_t *assessor, const display_list_t *list, float load,
                         problem_t *problem)
{
    assessor->refreshes++;
    const bool due = assessor->refreshes >= assessor->next_scored ||
                     load > CLEARLY_HEAVIER * assessor->heaviest_scored;
    if (!due || assessor->refreshes < SETTLING_REFRESHES || !list || !has_light(list)) {
        return true;
    }
    double error;
    if (!meter_score(&assessor->meter, list, &error, problem)) {
        return false;
    }
    assessor->next_scored = (uint64_t)((double)assessor->refreshes * SCORING_GROWTH) + 1;
    assessor->heaviest_scored = fmaxf(assessor->heaviest_scored, load);
    assessment_add_error(assessor->result, error);
    return true;
}

static bool assess_frame(assessor_t *assessor, const engine_frame_t *last, problem_t *problem)
{
    assessment_t *result = assessor->result;
    const guard_t *guard = pipeline_guard(last->pipeline);
    if (!meter_follow(&assessor->meter, &last->frame, problem)) {
        return false;
    }
    assessment_add_refresh(result, &assessor->meter, &last->picture, &last->plan, &last->frame);
    assessment_add_clipped(result, count_clipped(&last->picture.list));
    for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        assessment_add_blanked(result, (guard_reason_t)reason,
                               guard->blanked[reason] - result->guard[reason].samples,
                               last->start_s, guard->last_at[reason]);
    }
    return score_if_due(assessor, last->frame.list, last->plan.load, problem);
}

static bool run_engine(assessor_t *assessor, const engine_desc_t *desc, problem_t *problem)
{
    engine_t *engine = &assessor->engine;
    if (engine_open(engine, desc, problem) == RESULT_OK) {
        while (engine_step(engine) == ENGINE_DREW) {
            progress_update(assessor->progress, clock_now_s(), engine->last.start_s,
                            engine_length_s(engine));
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

bool check_drawing(engine_desc_t desc, progress_t *progress, assessment_t *assessment,
                   problem_t *problem)
{
    *assessment = (assessment_t){ 0 };
    assessor_t *assessor = calloc(1, sizeof *assessor);
    if (!assessor) {
        return FAIL(problem, "out of memory");
    }
    assessor->result = assessment;
    assessor->progress = progress;
    const rig_t *rig = &desc.outputs[0].rig;

    // However slow the rig, enough refreshes go by for one to be scored.
    repeating_source_t repeating = { desc.source, LEAST_S, .least_refreshes = SETTLING_REFRESHES };
    desc.source = repeating_source_describe(&repeating);
    desc.findings = &assessment->findings;

    const bool assessed =
        meter_init(&assessor->meter, rig, problem) && run_engine(assessor, &desc, problem);
    assessment->source_frames = repeating.source_frames;
    assessment->seconds = repeating.pass_s;
    assessment_find_laser_darkness(assessment, rig);
    meter_free(&assessor->meter);
    free(assessor);
    return assessed;
}
