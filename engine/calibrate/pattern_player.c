#include "engine/calibrate/pattern_player.h"

#include <stdlib.h>

#include "engine/calibrate/photo_advice.h"
#include "vector/measure/pattern_placing.h"

bool pattern_player_init(pattern_player_t *player, const rig_t *rig, problem_t *problem)
{
    *player =
        (pattern_player_t){ .rate_hz = rig->rate_hz, .most_samples = rig_max_frame_samples(rig) };
    if (!photo_suits_rig(rig, problem)) {
        return false;
    }
    return measuring_pattern_place(&player->pattern, rig, problem);
}

void pattern_player_free(pattern_player_t *player)
{
    measuring_pattern_free(&player->pattern);
}

// The guard darkens the last sample of a frame, and a device that runs dry stops there. So a frame
// ends just before a part if it can, where the beam is dark and at rest.
static size_t end_of_frame(const pattern_player_t *player)
{
    const measuring_pattern_t *pattern = &player->pattern;
    const size_t latest = player->next + player->most_samples;
    if (latest >= pattern->count) {
        return pattern->count;
    }
    for (size_t i = pattern->part_count; i-- > 0;) {
        const size_t first = pattern->parts[i].first;
        if (first > player->next && first <= latest) {
            return first;
        }
    }
    return latest;
}

void pattern_player_draw(pattern_player_t *player, picture_t *picture)
{
    const size_t end = end_of_frame(player);
    picture->samples = &player->pattern.samples[player->next];
    picture->sample_count = end - player->next;
    picture->cycle_samples = player->pattern.count;
    player->next = end % player->pattern.count;
}

void pattern_player_instruct(const pattern_player_t *player, const rig_t *rig,
                             const reporter_t *reporter)
{
    photo_instruct(rig, (double)player->pattern.count / player->rate_hz, reporter);
}

bool pattern_source_prepare(output_t *output, problem_t *problem)
{
    rig_t *rig = &output->rig;
    pattern_player_t player;
    const bool has_pattern = pattern_player_init(&player, rig, problem);
    if (has_pattern && !output_has_sink(output, SINK_DEVICE)) {
        rig->refresh_min_hz = (float)rig->rate_hz / (float)player.pattern.count;
        rig->refresh_max_hz = rig->refresh_min_hz;
    }
    pattern_player_free(&player);
    return has_pattern;
}

void pattern_player_list_lines(picture_t *picture, const rig_t *rig)
{
    for (size_t i = 1; i < picture->sample_count; i++) {
        const beam_sample_t *sample = &picture->samples[i];
        if (colour_is_lit(sample->colour)) {
            display_list_add_line(&picture->list, rig_from_device(rig, sample[-1].at),
                                  rig_from_device(rig, sample->at),
                                  (pen_t){ .colour = colour_grey(1) });
        }
    }
}

typedef struct {
    pattern_player_t player;
    const rig_t *rig;
    bool one_pass, started;
} pattern_source_t;

static bool draw(void *self, double time_s, picture_t *picture, problem_t *problem)
{
    (void)time_s;
    (void)problem;
    pattern_source_t *source = self;
    picture->ended = source->one_pass && source->started && source->player.next == 0;
    source->started = true;
    pattern_player_draw(&source->player, picture);
    pattern_player_list_lines(picture, source->rig);
    return true;
}

static bool close_source(void *self, bool keep, problem_t *problem)
{
    (void)keep;
    (void)problem;
    pattern_source_t *source = self;
    pattern_player_free(&source->player);
    free(source);
    return true;
}

bool pattern_source_open(source_t *source, void *argument, const source_context_t *context,
                         problem_t *problem)
{
    (void)argument;
    static const source_ops_t OPS = { draw, close_source };
    pattern_source_t *self = calloc(1, sizeof *self);
    if (!self) {
        return FAIL(problem, "out of memory");
    }
    self->rig = context->rig;
    self->one_pass = context->one_pass;
    if (!pattern_player_init(&self->player, context->rig, problem)) {
        close_source(self, false, problem);
        return false;
    }
    if (context->live) {
        pattern_player_instruct(&self->player, context->rig, &context->reporter);
        report(&context->reporter,
               "then run `beamcade calibrate --photo FILE --save NAME`, with the same profile");
    }
    *source = (source_t){ .ops = &OPS, .self = self };
    return true;
}
