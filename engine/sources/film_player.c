#include "engine/sources/film_player.h"

#include <stdlib.h>

#include "engine/sources/film_feed.h"
#include "engine/sources/findings_log.h"
#include "engine/sources/frame_time.h"
#include "engine/sources/speaker_feed.h"

static const double NOTICED_DELAY_S = 1;

struct film_player {
    film_player_desc_t desc;
    const source_context_t *context;
    film_feed_t *feed;
    speaker_feed_t to_speaker;
    findings_t told;
    bool told_failure, told_delay, told_silence;

    double fps, start_s;
    double delay_s; // that it has spent waiting since its first frame
    double taken;   // frames since the cue, counting on through loops
    display_list_t list;
    reduction_t reduction;
    film_part_t *frame; // the last that was taken, for its sound
    size_t sound_played;
};

film_player_t *film_player_open(const film_player_desc_t *desc, const source_context_t *context,
                                problem_t *problem)
{
    film_player_t *player = malloc(sizeof *player);
    if (!player) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    *player =
        (film_player_t){ .desc = *desc,
                         .context = context,
                         .to_speaker = speaker_feed_make(context->sound, FILM_SOUND_RATE_HZ) };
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
        speaker_feed_free(&player->to_speaker);
        film_part_free(player->frame);
        display_list_free(&player->list);
        free(player);
    }
}

void film_player_cue(film_player_t *player, film_facts_t facts, double start_s)
{
    if (facts.has_sound && player->desc.fps > 0 && !player->told_silence) {
        player->told_silence = true;
        report(&player->context->reporter, "%s plays without its sound, since fps sets its speed",
               player->desc.path);
    }
    film_feed_restart(player->feed, facts);
    speaker_feed_clear(&player->to_speaker);
    film_part_free(player->frame);
    player->frame = NULL;
    player->fps = player->desc.fps > 0 ? player->desc.fps : facts.fps;
    player->start_s = start_s;
    player->taken = 0;
    player->delay_s = 0;
}

void film_player_rest(film_player_t *player)
{
    film_player_cue(player, (film_facts_t){ 0 }, 0);
    display_list_free(&player->list);
}

// Plays on to a share of the frame's sound. It goes out at an even pace, however long a frame is.
static bool play_sound(film_player_t *player, double share, problem_t *problem)
{
    const film_part_t *frame = player->frame;
    if (!frame) {
        return true;
    }
    const size_t from = player->sound_played;
    const size_t to = (size_t)(fmin(fmax(share, 0), 1) * (double)frame->sound_count);
    if (to <= from) {
        return true;
    }
    player->sound_played = to;
    if (!speaker_feed_write(&player->to_speaker, frame->stereo + from * FILM_SOUND_CHANNELS,
                            to - from, FILM_SOUND_CHANNELS)) {
        return FAIL(problem, "out of memory for %s", player->desc.path);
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
    film_part_free(player->frame);
    player->frame = frame;
    player->sound_played = 0;
    player->taken++;
    player->told_failure = false;
    picture->repeat = false;
}

// The next frame becomes due now.
static void wait_for_frame(film_player_t *player, double time_s)
{
    const double start_s = time_s - player->taken / player->fps;
    if (player->taken > 0 && !player->told_failure) {
        player->delay_s += start_s - player->start_s;
    }
    player->start_s = start_s;
    if (player->delay_s > NOTICED_DELAY_S && !player->told_delay) {
        player->told_delay = true;
        report(&player->context->reporter,
               "warning: %s plays slowly, because this computer cannot decode it in time; scale it "
               "down",
               player->desc.path);
    }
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

static bool advance(film_player_t *player, double time_s, picture_t *picture, problem_t *problem)
{
    double due = 1 + frames_gone_by(time_s - player->start_s, player->fps, player->context->rig);
    if (player->context->one_pass && player->desc.every_frame) {
        due = fmin(due, player->taken + 1);
    }
    while (player->taken < due && !picture->ended) {
        if (!play_sound(player, 1, problem)) {
            return false;
        }
        film_part_t *part = film_feed_take(player->feed);
        if (!part && !player->context->live) {
            return FAIL(problem, "out of memory for %s", player->desc.path);
        }
        if (!part) {
            wait_for_frame(player, time_s);
            return true;
        }
        if (part->step == FILM_FRAME) {
            show_frame(player, part, picture);
            continue;
        }
        const bool goes_on = take_news(player, part, picture, problem);
        film_part_free(part);
        if (!goes_on) {
            return false;
        }
    }
    return play_sound(player, (time_s - player->start_s) * player->fps - (player->taken - 1),
                      problem);
}

bool film_player_draw(film_player_t *player, double time_s, picture_t *picture, problem_t *problem)
{
    picture->repeat = true;
    if (!advance(player, time_s, picture, problem)) {
        return false;
    }
    display_list_append(&picture->list, &player->list);
    picture->reduction = player->reduction;
    if (picture->list.overflowed) {
        return FAIL(problem, "out of memory for %s", player->desc.path);
    }
    return true;
}
