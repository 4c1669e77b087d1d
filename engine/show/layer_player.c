#include "engine/show/layer_player.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/letter_case.h"
#include "engine/sources/script_source.h"
#include "engine/sources/stream_source.h"

static const int64_t LEAST_RETRY_US = US_PER_S, MOST_RETRY_US = (int64_t)60 * US_PER_S;
static const double START_POLL_S = 0.002;

static tick_input_t next_input(void *context)
{
    layer_player_t *player = context;
    if (!player->buttons) {
        return (tick_input_t){ 0 };
    }
    if (!player->takes_input) {
        return player->buttons->last;
    }
    return show_buttons_next(player->buttons);
}

static bool copy_strings(layer_player_t *player, problem_t *problem)
{
    content_t *content = &player->content;
    const char **path = content->file ? &content->file : &content->script;
    const char **const places[COUNT_OF(player->strings)] = { path, &content->game.game,
                                                             &content->game.rules,
                                                             &content->script_options.music };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (!*places[i]) {
            continue;
        }
        player->strings[i] = strdup(*places[i]);
        if (!player->strings[i]) {
            return FAIL(problem, "out of memory");
        }
        *places[i] = player->strings[i];
    }
    return true;
}

static bool open_stream(layer_player_t *player, const show_t *show, const layer_t *layer,
                        problem_t *problem)
{
    if (player->context.findings) {
        return true; // a check tells of it by item
    }
    if (!player->context.live) {
        report(&player->context.reporter,
               "%s:%d: a stream is dark in a run into files; it needs a window or a device",
               show->path, layer->line);
        return true;
    }
    const stream_source_desc_t desc = { .port = &player->content.port,
                                        .timeout_s = seconds_of(show->frame_timeout_us),
                                        .timeout_name = "frame_timeout" };
    return stream_source_open(&player->source, &desc, &player->context, problem);
}

static bool open_film(layer_player_t *player, problem_t *problem)
{
    const content_t *content = &player->content;
    const film_player_desc_t desc = { .path = content->file,
                                      .mode = content->style.trace,
                                      .fps = content->fps };
    player->film = film_player_open(&desc, &player->context, problem);
    return player->film != NULL;
}

// The music of the past is not known, so it counts as silence.
static void recall_params(const void *context, double time_s, params_t *params)
{
    const layer_player_t *player = context;
    const curve_moment_t moment = { us_of(time_s), player->ease, &(music_levels_t){ 0 } };
    moving_params_at(&player->moving, &moment, params);
}

static bool open_playable(layer_player_t *player, uint64_t seed, problem_t *problem)
{
    const content_t *content = &player->content;
    const double idle_s = player->idle_us ? seconds_of(player->idle_us) : GAME_USUAL_IDLE_S;
    script_options_t options = content->script_options;
    if (player->context.findings && content_hears_live_input(content)) {
        options.music = NULL; // a check opens no device
    }
    options.remote = &player->params;
    options.restart = &player->restart;
    if (player->moving.count > 0) {
        player->restart.recall_params = recall_params;
        player->restart.context = player;
    }
    if (content->script) {
        const script_desc_t desc = { content->script, seed, &options, idle_s };
        return script_source_open(&player->source, &desc, &player->context, problem);
    }
    game_desc_t desc = content->game;
    desc.seed = seed;
    desc.drop_in = true;
    desc.idle_s = idle_s;
    desc.script = &options;
    return game_source_open(&player->source, &desc, &player->context, problem);
}

static bool draw_source(layer_player_t *player, picture_t *picture, problem_t *problem)
{
    const source_t *source = &player->source;
    if (!source->ops->draw(source->self, seconds_of(player->played_us), picture, problem)) {
        return false;
    }
    player->has_error = picture->error != NULL;
    player->is_starting = picture->is_awaited;
    player->has_visitor = picture->has_visitor;
    player->reads_buttons = picture->touch.kind != TOUCH_POINTER;
    return true;
}

static bool draw_unseen(layer_player_t *player, problem_t *problem)
{
    picture_t unseen = { 0 };
    const bool drew = draw_source(player, &unseen, problem);
    display_list_free(&unseen.list);
    return drew;
}

static bool start(layer_player_t *player, const show_t *show, const layer_t *layer, uint64_t seed,
                  problem_t *problem)
{
    if (!copy_strings(player, problem)) {
        return false;
    }
    if (!moving_params_copy(&player->moving, &layer->params)) {
        return FAIL(problem, "out of memory");
    }
    if (player->content.file) {
        return open_film(player, problem);
    }
    if (player->content.listens) {
        return open_stream(player, show, layer, problem);
    }
    if (!open_playable(player, seed, problem)) {
        return false;
    }
    return !content_script(&player->content) || draw_unseen(player, problem);
}

layer_player_t *layer_player_open(const show_t *show, const layer_t *layer, uint64_t seed,
                                  const source_context_t *context, problem_t *problem)
{
    layer_player_t *player = malloc(sizeof *player);
    if (!player) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    *player = (layer_player_t){ .holders = 1,
                                .content = layer->content,
                                .ease = layer->look.ease,
                                .idle_us = show->idle_us,
                                .context = *context,
                                .params.lock = MUTEX_INITIALIZER };
    player->context.input = (input_feed_t){ next_input, player };
    player->context.one_pass = false;
    if (!start(player, show, layer, seed, problem)) {
        layer_player_release(player);
        return NULL;
    }
    return player;
}

bool layer_player_await_start(layer_player_t *player, const atomic_bool *quit)
{
    while (player->is_starting && !*quit) {
        clock_sleep_s(START_POLL_S);
        problem_t problem;
        if (!draw_unseen(player, &problem)) {
            report(&player->context.reporter, "%s", problem.text);
            return false;
        }
    }
    return !player->has_error;
}

static bool same_port(const stream_port_t *a, const stream_port_t *b)
{
    return a->format == b->format && memcmp(&a->address, &b->address, sizeof a->address) == 0;
}

static bool same_game(const game_desc_t *a, const game_desc_t *b)
{
    return same_text(a->game, b->game) && same_text(a->rules, b->rules) &&
           a->players == b->players && a->level == b->level;
}

static bool same_options(const script_options_t *a, const script_options_t *b)
{
    return same_text(a->music, b->music) && a->clock == b->clock &&
           params_equal(&a->params, &b->params);
}

bool layer_player_suits(const layer_player_t *player, const show_t *show, const layer_t *layer)
{
    const content_t *own = &player->content, *other = &layer->content;
    if (own->listens) {
        return other->listens && same_port(&own->port, &other->port);
    }
    if (own->file) {
        return same_text(own->file, other->file) && own->fps == other->fps &&
               style_equal(&own->style, &other->style);
    }
    return same_text(own->script, other->script) && same_game(&own->game, &other->game) &&
           same_options(&own->script_options, &other->script_options) &&
           player->idle_us == show->idle_us &&
           moving_params_equal(&player->moving, &layer->params) &&
           (player->moving.count == 0 || player->ease == layer->look.ease);
}

layer_player_t *layer_player_hold(layer_player_t *player)
{
    player->holders++;
    return player;
}

void layer_player_release(layer_player_t *player)
{
    if (!player) {
        return;
    }
    player->holders--;
    if (player->holders > 0) {
        return;
    }
    problem_t nothing_is_saved;
    if (player->source.ops) {
        player->source.ops->close(player->source.self, false, &nothing_is_saved);
    }
    film_player_close(player->film);
    moving_params_free(&player->moving);
    for (size_t i = 0; i < COUNT_OF(player->strings); i++) {
        free(player->strings[i]);
    }
    free(player);
}

// Whether this time is the next step, and neither a new turn nor a seek.
static bool is_next_step(const layer_player_t *player, layer_time_t time)
{
    return time.turn == player->shown.turn && time.time_us == player->shown.time_us + time.step_us;
}

bool layer_player_draw(layer_player_t *player, layer_time_t time, picture_t *picture,
                       problem_t *problem)
{
    const bool goes_on = is_next_step(player, time), is_fresh = player->shown.turn == 0;
    player->shown = time;
    if (player->film) {
        return film_player_draw(player->film, seconds_of(time.time_us), picture, problem);
    }
    if (!player->source.ops) {
        return true;
    }
    const int64_t step_us = us_min(time.step_us, time.time_us), skipped_us = time.time_us - step_us;
    if (player->content.script && !goes_on && (!is_fresh || skipped_us > 0)) {
        player->restart.from_s = seconds_of(skipped_us);
        player->restart.variation = (unsigned)time.pass;
        player->restart.count++;
    }
    player->played_us += step_us;
    return draw_source(player, picture, problem);
}

bool layer_player_is_mended(layer_player_t *player, int64_t now_us)
{
    const bool has_new_params = player->failed_changes != player->params.changes;
    const bool is_due =
        now_us >= player->failed_us + (has_new_params ? LEAST_RETRY_US : MOST_RETRY_US);
    if (!player->has_error || is_due) {
        player->failed_us = now_us;
        player->failed_changes = player->params.changes;
    }
    if (!player->has_error) {
        return false;
    }
    if (is_due) {
        player->restart.from_s = 0;
        player->restart.variation++;
        player->restart.count++;
    }
    problem_t stays_broken;
    return draw_unseen(player, &stays_broken) && !player->has_error;
}
