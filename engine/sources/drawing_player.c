#include "engine/sources/drawing_player.h"

#include "engine/sources/frame_time.h"

// Whether it keeps the timing with which the file was recorded.
static bool is_recording(const drawing_player_t *self)
{
    return self->drawing->animation.ends_s && self->fps == 0;
}

static double frame_due(const drawing_player_t *self, double time_s)
{
    const rig_t *rig = self->rig;
    if (!is_recording(self)) {
        return frames_gone_by(time_s, self->fps > 0 ? self->fps : ANIMATION_USUAL_FPS, rig);
    }
    // Raw frames start on the very sample, and may be as short as one.
    const double slack_samples = self->raw_samples ? 0.5 : FRAME_SLACK_SAMPLES;
    return animation_frames_ended(&self->drawing->animation, time_s + slack_samples / rig->rate_hz);
}

// Moves on to the frame that is due, and returns its place in a loop of `count`.
static double advance(drawing_player_t *self, double time_s, double count, picture_t *picture)
{
    double frame = frame_due(self, time_s);
    if (self->one_pass) {
        const double next = self->started ? self->shown + 1 : 0;
        if (count == 1) {
            frame = next;
        } else if (self->every_frame || !is_recording(self)) {
            frame = fmin(frame, next);
        }
        picture->ended = frame >= count;
    }
    picture->repeat = self->started && !picture->ended && (frame == self->shown || count == 1);
    self->started = true;
    self->shown = frame;
    return fmod(frame, count);
}

// The share of a turn that is due.
static double advance_turntable(drawing_player_t *self, double time_s, picture_t *picture)
{
    const model_t *model = &self->drawing->model;
    const double turn_s = fabs(model->turn_s);
    if (turn_s == 0 || self->fps > 0) {
        const double steps = fmax(1, ceil(turn_s * self->fps));
        return advance(self, time_s, steps, picture) / steps;
    }
    picture->ended = self->one_pass && frames_gone_by(time_s, 1 / turn_s, self->rig) >= 1;
    return model_turns_at(model, time_s);
}

static void draw_model(drawing_player_t *self, double time_s, picture_t *picture)
{
    self->pose.turns = (float)advance_turntable(self, time_s, picture);
    picture->reduction =
        model_draw(&self->drawing->model, self->pose, self->scratch, &picture->list);
}

// A tiny frame goes round for up to this many samples, rather than have the beam thread run for
// each time.
static size_t raw_repeat_samples(const drawing_player_t *self, size_t frame)
{
    const rig_t *rig = self->rig;
    double samples = self->one_pass ? 0 : (float)rig->rate_hz / rig->refresh_max_hz;
    if (is_recording(self)) {
        samples =
            fmin(samples, rig->rate_hz * animation_frame_s(&self->drawing->animation, frame, 0));
    }
    return (size_t)samples;
}

// A frame is always played to its end, over several calls if it is longer than a refresh may be.
static void draw_raw(drawing_player_t *self, double time_s, picture_t *picture)
{
    const rig_t *rig = self->rig;
    const animation_t *animation = &self->drawing->animation;
    if (self->raw_next == 0) {
        advance(self, time_s, (double)animation->count, picture);
    } else {
        picture->repeat = true;
    }
    const size_t frame = (size_t)fmod(self->shown, (double)animation->count);
    const display_list_t *moves = &animation->frames[frame];
    const size_t room = rig_max_frame_samples(rig);
    const size_t shortest = raw_repeat_samples(self, frame);
    size_t count = 0;
    do {
        const segment_t *move = &moves->segments[self->raw_next];
        const beam_sample_t point = { move->to, move->pen.colour };
        self->raw_samples[count++] = rig_ready_made(rig, point, true);
        self->raw_next = (self->raw_next + 1) % moves->count;
    } while (count < room && (self->raw_next > 0 || count + moves->count <= shortest));
    picture->samples = self->raw_samples;
    picture->sample_count = count;
    picture->cycle_samples = moves->count;
}

bool drawing_player_draw(drawing_player_t *self, double time_s, picture_t *picture,
                         problem_t *problem)
{
    const animation_t *animation = &self->drawing->animation;
    if (animation->count == 0) {
        draw_model(self, time_s, picture);
    } else if (self->raw_samples) {
        draw_raw(self, time_s, picture);
    } else {
        const size_t frame = (size_t)advance(self, time_s, (double)animation->count, picture);
        display_list_append(&picture->list, &animation->frames[frame]);
        picture->reduction = drawing_reduction(self->drawing, frame);
    }
    if (picture->list.overflowed) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

double drawing_player_length_s(const drawing_player_t *self)
{
    if (drawing_is_film(self->drawing)) {
        return film_length_s(&self->drawing->film, self->fps);
    }
    const animation_t *animation = &self->drawing->animation;
    if (is_recording(self)) {
        return animation->ends_s[animation->count - 1];
    }
    if (animation->count == 0) {
        return fabs(self->drawing->model.turn_s);
    }
    // One pass gives each frame at least a refresh.
    const double frame_s =
        fmax(animation_frame_s(animation, 0, self->fps), 1.0 / self->rig->refresh_max_hz);
    return animation->count > 1 ? (double)animation->count * frame_s : 0;
}
