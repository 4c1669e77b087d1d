#include "engine/sources/soundtrack.h"

#include <stdlib.h>

#include "base/clock.h"
#include "engine/sources/soundtrack_feed.h"

enum {
    KEPT_BLOCKS = VOICE_CAPACITY / SOUNDTRACK_BLOCK,
    LONGEST_SKIP = SOUND_TRACK_RATE_HZ / 2, // for more, seeking is quicker than reading on
};

static const double RETRY_S = 2;

// Places count on through loops, and have `shift` added.
struct soundtrack {
    bool live;
    sound_t *sound;
    reporter_t reporter;
    soundtrack_feed_t *feed;
    voice_t *voice; // NULL if the run has no sound

    bool is_cued;
    soundtrack_loop_t loop;
    double place_s;     // of the last cue, and
    double periods;     // how many had gone by then
    int64_t shift;      // keeps the voice's places unbroken when the loop is changed
    int64_t first, end; // what has been taken from the feed
    music_levels_t levels[KEPT_BLOCKS]; // at the end of each of those blocks
    music_levels_t last_levels;

    double retry_at_s; // by the system clock; 0 unless it has failed
    bool told_failure;
};

bool soundtrack_probe(const char *path, soundtrack_facts_t *facts, problem_t *problem)
{
    soundtrack_file_t file;
    facts->info = file_info_of(path);
    const bool opened = soundtrack_file_open(&file, path, problem);
    facts->length_s = xy_audio_length_s(&file.audio);
    facts->channel_count = file.audio.channel_count;
    soundtrack_file_close(&file);
    return opened;
}

soundtrack_t *soundtrack_open(const char *path, const source_context_t *context, problem_t *problem)
{
    soundtrack_t *self = malloc(sizeof *self);
    voice_t *voice = context->sound ? voice_open(context->sound) : NULL;
    if (!self || (context->sound && !voice)) {
        free(self);
        voice_close(voice);
        problem_set(problem, "out of memory for %s", path);
        return NULL;
    }
    *self = (soundtrack_t){ context->live, context->sound, context->reporter, .voice = voice };
    self->feed = soundtrack_feed_open(path, context->live, problem);
    if (!self->feed) {
        soundtrack_close(self, false);
        return NULL;
    }
    return self;
}

void soundtrack_close(soundtrack_t *soundtrack, bool waits)
{
    if (soundtrack) {
        soundtrack_feed_close(soundtrack->feed, waits);
        voice_close(soundtrack->voice);
        free(soundtrack);
    }
}

static void restart(soundtrack_t *self, const soundtrack_cue_t *cue)
{
    const int64_t place = sound_place_of(fmax(0, cue->voice.place_s));
    self->is_cued = true;
    self->loop = cue->loop;
    self->place_s = cue->voice.place_s;
    self->periods = 0;
    self->shift = 0;
    self->first = place - place % SOUNDTRACK_BLOCK;
    self->end = self->first;
    self->retry_at_s = 0;
    soundtrack_feed_restart(self->feed, self->loop, self->first);
}

static double own_place_s(const soundtrack_t *self)
{
    return self->place_s + self->periods * self->loop.period_s +
           (double)self->shift / SOUND_TRACK_RATE_HZ;
}

static bool is_within_reach(const soundtrack_t *self)
{
    const int64_t place = sound_place_of(fmax(0, own_place_s(self)));
    const int64_t kept = (int64_t)(KEPT_BLOCKS - 2) * SOUNDTRACK_BLOCK;
    return place >= self->first && place >= self->end - kept && place < self->end + LONGEST_SKIP;
}

// What has been taken plays on, and the new loop follows it.
static void change_loop(soundtrack_t *self, soundtrack_loop_t loop)
{
    self->shift += sound_place_of(self->periods * self->loop.period_s);
    self->periods = 0;
    self->loop = loop;
    soundtrack_feed_restart(self->feed, loop, self->end - self->shift);
}

static void follow(soundtrack_t *self, const soundtrack_cue_t *cue)
{
    const soundtrack_loop_t *loop = &self->loop;
    const double back_s = self->place_s - cue->voice.place_s;
    if (loop->period_s > 0 && back_s > loop->period_s / 2) {
        self->periods++;
    }
    self->place_s = cue->voice.place_s;
    const bool is_due = self->retry_at_s > 0 && clock_now_s() > self->retry_at_s;
    const bool is_lost = self->retry_at_s == 0 && !is_within_reach(self);
    const bool differs = loop->repeats != cue->loop.repeats || loop->period_s != cue->loop.period_s;
    const bool has_run_dry = sound_place_of(own_place_s(self)) >= self->end;
    if (!self->is_cued || is_due || is_lost || (differs && has_run_dry)) {
        restart(self, cue);
    } else if (differs) {
        change_loop(self, cue->loop);
    }
}

static bool take_until(soundtrack_t *self, int64_t place, problem_t *problem)
{
    while (self->end < place && self->retry_at_s == 0) {
        soundtrack_block_t block;
        const block_outcome_t outcome = soundtrack_feed_take(self->feed, &block, problem);
        if (outcome != BLOCK_TAKEN) {
            return outcome == BLOCK_IS_LATE;
        }
        if (self->voice) {
            voice_write(self->voice, self->end, block.stereo[0], SOUNDTRACK_BLOCK);
        }
        self->end += SOUNDTRACK_BLOCK;
        self->levels[self->end / SOUNDTRACK_BLOCK % KEPT_BLOCKS] = block.levels;
    }
    return true;
}

// Those at the end of the block that holds the place. While that is late, the last ones stay.
static music_levels_t levels_at(soundtrack_t *self, int64_t place)
{
    if (place < self->first || (self->retry_at_s > 0 && place >= self->end)) {
        self->last_levels = (music_levels_t){ 0 };
    } else if (place < self->end) {
        self->last_levels = self->levels[(place / SOUNDTRACK_BLOCK + 1) % KEPT_BLOCKS];
    }
    return self->last_levels;
}

bool soundtrack_play(soundtrack_t *soundtrack, const soundtrack_cue_t *cue, music_levels_t *levels,
                     problem_t *problem)
{
    follow(soundtrack, cue);
    voice_cue_t told = cue->voice;
    told.place_s = own_place_s(soundtrack);
    const int64_t place = sound_place_of(told.place_s);
    const double ahead_s = fmax(0, fmin(sound_lead_s(soundtrack->sound), told.ends_in_s));
    if (!take_until(soundtrack, place + sound_place_of(ahead_s) + SOUNDTRACK_BLOCK, problem)) {
        if (!soundtrack->live) {
            return false;
        }
        soundtrack->retry_at_s = clock_now_s() + RETRY_S;
        if (!soundtrack->told_failure) {
            soundtrack->told_failure = true;
            report(&soundtrack->reporter, "%s; the show goes on without it", problem->text);
        }
    }
    *levels = levels_at(soundtrack, place);
    if (soundtrack->voice && cue->is_heard) {
        voice_cue(soundtrack->voice, &told);
    }
    return true;
}
