#include "engine/sources/film_player.h"

#include <assert.h>
#include <stdlib.h>

#include "engine/sources/film_feed.h"
#include "engine/sources/findings_log.h"
#include "engine/sources/frame_time.h"

static_assert((int)FILM_SOUND_RATE_HZ == SOUND_TRACK_RATE_HZ, "a film's sound is not resampled");

static const double NOTICED_DELAY_S = 1;
static const double LONGEST_STEP_S = 0.3; // a longer one is a jump
static const double CATCH_UP_S = 2;       // after a jump, frames that are this late are passed over

struct film_player {
    film_player_desc_t desc;
    const source_context_t *context;
    film_feed_t *feed;
    findings_t told;
    bool told_failure, told_delay, told_silence;

    film_facts_t facts;
    double fps, cued_s;
    double start_s;   // the cue's time, and whatever it has waited since
    double resumes_s; // when the last wait ends
    double drawn_s;   // the last time that it was drawn for
    double delay_s;   // that it has spent waiting since its first frame
    double taken;     // frames since the start, counting on through loops
    bool is_catching_up;
    display_list_t list;
    reduction_t reduction;

    // The sound runs ahead of the pictures.
    voice_t *voice;       // NULL until it is first heard, and while it rests
    size_t sounded_parts; // of those in the feed
    double sounded;       // counted as `taken` is
    int64_t sound_end;    // the same in samples
};

film_player_t *film_player_open(const film_player_desc_t *desc, const source_context_t *context,
                                problem_t *problem)
{
    film_player_t *player = malloc(sizeof *player);
    if (!player) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    *player = (film_player_t){ .desc = *desc, .context = context };
    const film_desc_t film = { .path = desc->path,
                               .mode = desc->mode,
                               .budget = reduce_moving_budget(context->rig),
                               .wants_sound =
                                   desc->fps == 0 && (context->sound || context->findings) };
    player->feed = film_feed_open(&film, context, problem);
    if (!player->feed) {
        free(player);
        return NULL;
    }
    return player;
}

void film_player_close(film_player_t *player)
{
    if (player) {
        film_feed_close(player->feed);
        voice_close(player->voice);
        display_list_free(&player->list);
        free(player);
    }
}

// `frame` counts on through loops.
static void go_to_frame(film_player_t *player, double frame)
{
    const double in_pass = round(player->facts.length_s * player->facts.fps);
    const double in_file = in_pass > 0 ? fmod(frame, in_pass) : frame;
    film_feed_restart(player->feed, player->facts, (uint64_t)in_file);
    player->start_s = player->cued_s;
    player->resumes_s = player->cued_s;
    player->delay_s = 0;
    player->taken = frame;
    player->sounded = frame;
    player->sounded_parts = 0;
    player->sound_end = frame > 0 ? sound_place_of(frame / player->fps) : 0;
}

void film_player_cue(film_player_t *player, film_facts_t facts, double start_s)
{
    if (facts.has_sound && player->desc.fps > 0 && !player->told_silence) {
        player->told_silence = true;
        report(&player->context->reporter, "%s plays without its sound, since fps sets its speed",
               player->desc.path);
    }
    player->facts = facts;
    player->fps = player->desc.fps > 0 ? player->desc.fps : facts.fps;
    player->cued_s = start_s;
    player->drawn_s = start_s;
    player->is_catching_up = false;
    go_to_frame(player, 0);
}

void film_player_rest(film_player_t *player)
{
    film_player_cue(player, (film_facts_t){ 0 }, 0);
    display_list_free(&player->list);
    voice_close(player->voice);
    player->voice = NULL;
}

static bool out_of_memory(const film_player_t *player, problem_t *problem)
{
    return FAIL(problem, "out of memory for %s", player->desc.path);
}

static bool has_sound(const film_player_t *player)
{
    return player->context->sound && player->facts.has_sound && player->desc.fps == 0;
}

// The next frame becomes due then, unless it is catching up.
static void wait_for_frame(film_player_t *player, double time_s)
{
    const double start_s = time_s - player->taken / player->fps;
    if (player->is_catching_up && start_s < player->start_s + CATCH_UP_S) {
        return;
    }
    player->is_catching_up = false;
    if (player->taken > 0 && !player->told_failure) {
        player->delay_s += start_s - player->start_s;
    }
    player->start_s = start_s;
    player->resumes_s = time_s;
    if (player->delay_s > NOTICED_DELAY_S && !player->told_delay) {
        player->told_delay = true;
        report(&player->context->reporter,
               "warning: %s plays slowly, because this computer cannot decode it in time; scale it "
               "down",
               player->desc.path);
    }
}

static bool sound_part(film_player_t *player, const film_part_t *part, problem_t *problem)
{
    player->sounded_parts++;
    if (part->step != FILM_FRAME || !has_sound(player)) {
        return true;
    }
    if (!player->voice) {
        player->voice = voice_open(player->context->sound);
    }
    if (!player->voice) {
        return out_of_memory(player, problem);
    }
    voice_write(player->voice, player->sound_end, part->stereo, part->sound_count);
    player->sound_end += (int64_t)part->sound_count;
    player->sounded++;
    return true;
}

static bool sound_until(film_player_t *player, double time_s, problem_t *problem)
{
    while (player->sounded < (time_s - player->start_s) * player->fps) {
        const film_part_t *part = film_feed_peek(player->feed, player->sounded_parts);
        if (!part || part->step == FILM_FAILED ||
            (part->step == FILM_END && player->context->one_pass)) {
            return true;
        }
        if (!sound_part(player, part, problem)) {
            return false;
        }
    }
    return true;
}

bool film_player_sound(film_player_t *player, double time_s, float gain, double left_s,
                       problem_t *problem)
{
    // Before its start, a film that has yet to be wound back has nothing to give.
    if (!has_sound(player) || (time_s < player->cued_s && player->taken > 0)) {
        return true;
    }
    sound_t *sound = player->context->sound;
    const double lead_s = sound_lead_s(sound);
    // A loudspeaker needs each frame that much sooner, and the picture waits with it.
    const bool is_due = player->start_s + player->taken / player->fps < time_s + lead_s;
    if (is_due && time_s >= player->cued_s && sound_has_loudspeaker(sound) &&
        !film_feed_peek(player->feed, 0)) {
        wait_for_frame(player, time_s + lead_s);
    }
    if (!sound_until(player, time_s + fmin(lead_s, left_s), problem)) {
        return false;
    }
    if (player->voice) {
        // Each pass has a whole number of samples, and what that gains or loses is not to add up.
        const int64_t gained = player->sound_end - sound_place_of(player->sounded / player->fps);
        const double place_s = time_s - player->start_s + (double)gained / SOUND_TRACK_RATE_HZ;
        voice_cue(player->voice,
                  &(voice_cue_t){ place_s, gain, player->resumes_s - time_s, left_s });
    }
    return true;
}

static void show_frame(film_player_t *player, film_part_t *frame, picture_t *picture)
{
    if (frame->is_new) {
        const display_list_t old = player->list;
        player->list = frame->list;
        frame->list = old;
        player->reduction = frame->reduction;
    }
    player->taken++;
    player->told_failure = false;
    picture->repeat = false;
}

// Takes the end of a pass, or a failure.
static bool take_news(film_player_t *player, const film_part_t *part, picture_t *picture,
                      problem_t *problem)
{
    const source_context_t *context = player->context;
    if (part->step == FILM_END) {
        findings_log(&player->told, &part->findings, player->desc.path, context);
        picture->ended = context->one_pass;
        return true;
    }
    if (!context->live) {
        *problem = part->problem;
        return false;
    }
    if (!player->told_failure) {
        report(&context->reporter, "%s; the old picture stays", part->problem.text);
    }
    player->told_failure = true;
    return true;
}

static double frames_due(const film_player_t *player, double since_start_s)
{
    return 1 + frames_gone_by(since_start_s, player->fps, player->context->rig);
}

static void follow_jump(film_player_t *player, double time_s)
{
    const bool goes_back =
        time_s < player->drawn_s && frames_due(player, time_s - player->start_s) < player->taken;
    const bool leaps = time_s > player->drawn_s + LONGEST_STEP_S && !player->context->one_pass;
    player->drawn_s = time_s;
    if (goes_back || leaps) {
        go_to_frame(player, fmax(0, frames_due(player, time_s - player->cued_s) - 1));
        player->is_catching_up = true;
    }
}

static bool take_part(film_player_t *player, const film_part_t *next, picture_t *picture,
                      problem_t *problem)
{
    if (player->sounded_parts == 0 && !sound_part(player, next, problem)) {
        return false;
    }
    player->sounded_parts--;
    film_part_t *part = film_feed_take(player->feed);
    bool goes_on = true;
    if (part->step == FILM_FRAME) {
        show_frame(player, part, picture);
    } else {
        goes_on = take_news(player, part, picture, problem);
    }
    film_part_free(part);
    return goes_on;
}

static bool advance(film_player_t *player, double time_s, picture_t *picture, problem_t *problem)
{
    double due = frames_due(player, time_s - player->start_s);
    if (player->context->one_pass && player->desc.every_frame) {
        due = fmin(due, player->taken + 1);
    }
    while (player->taken < due && !picture->ended) {
        const film_part_t *next = film_feed_peek(player->feed, 0);
        if (!next && !player->context->live) {
            return out_of_memory(player, problem);
        }
        if (!next) {
            wait_for_frame(player, time_s);
            return true;
        }
        if (!take_part(player, next, picture, problem)) {
            return false;
        }
    }
    player->is_catching_up = false;
    return true;
}

bool film_player_draw(film_player_t *player, double time_s, picture_t *picture, problem_t *problem)
{
    picture->repeat = true;
    follow_jump(player, time_s);
    if (!advance(player, time_s, picture, problem)) {
        return false;
    }
    display_list_append(&picture->list, &player->list);
    picture->reduction = player->reduction;
    if (picture->list.overflowed) {
        return out_of_memory(player, problem);
    }
    return true;
}
