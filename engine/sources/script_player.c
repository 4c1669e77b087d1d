#include "engine/sources/script_player.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "base/wall_clock.h"
#include "core/game.h"
#include "engine/sources/drawing_loader.h"
#include "engine/sources/error_card.h"
#include "engine/sources/rig_art.h"

// input/ may include neither core/ nor output/, and so has its own names for these.
static_assert((int)SCRIPT_TICKS_PER_SECOND == TICKS_PER_SECOND &&
                  (int)SCRIPT_PLAYERS == PLAYER_COUNT,
              "a script is a game");
static_assert(1 << SCRIPT_THRUST == BUTTON_THRUST && 1 << SCRIPT_FIRE == BUTTON_FIRE &&
                  1 << SCRIPT_BACK == BUTTON_BACK,
              "the buttons are in one order");
static_assert((int)SCRIPT_SQUARE == WAVE_SQUARE && (int)SCRIPT_NOISE == WAVE_NOISE,
              "the waves are in one order");
static_assert((int)SCRIPT_LEAN == DETAIL_LEAN && (int)SCRIPT_RICH == DETAIL_RICH,
              "the details are in one order");
static_assert((int)EFFECT_COUNT <= SCRIPT_MAX_EFFECTS, "raise SCRIPT_MAX_EFFECTS");

// By then, a script has probably asked for every parameter that it knows.
enum { SETTLED_TICKS = 3 * TICKS_PER_SECOND };

bool script_supplies_open(script_supplies_t *supplies, const script_options_t *options,
                          const source_context_t *context, problem_t *problem)
{
    *supplies =
        (script_supplies_t){ .context = context, .reduces = context->live || context->findings };
    if (options) {
        supplies->options = *options;
    }
    if (supplies->options.clock && !context->live) {
        supplies->options.clock = false;
        report(&context->reporter, "a run into files gives a script no clock, so that it is "
                                   "repeatable");
    }
    if (!supplies->options.music) {
        return true;
    }
    supplies->music = music_open(supplies->options.music, context, problem);
    return supplies->music != NULL;
}

void script_supplies_close(script_supplies_t *supplies)
{
    music_close(supplies->music);
    supplies->music = NULL;
}

static void follow_call(script_player_t *player, bool succeeded)
{
    const source_context_t *context = player->supplies->context;
    if (context->findings) {
        findings_merge(context->findings, &player->script.findings);
    }
    player->failed = !succeeded;
    if (player->failed && context->live && !source_is_quitting(context)) {
        report(&context->reporter, "%s", player->error.text);
    }
}

// The script's own come first, and keep their places.
static void gather_params(script_player_t *player, params_t *params)
{
    const script_options_t *options = &player->supplies->options;
    *params = options->params;
    remote_params_t *remote = options->remote;
    if (!remote) {
        return;
    }
    mutex_lock(&remote->lock);
    player->remote_changes = remote->changes;
    const params_t sent = remote->params;
    mutex_unlock(&remote->lock);
    for (const param_t *param = sent.items; param < sent.items + sent.count; param++) {
        problem_t problem;
        if (!params_set(params, param->name, param->value, true, &problem)) {
            report(&player->supplies->context->reporter, "%s is left out: %s", param->name,
                   problem.text);
        }
    }
}

static void follow_remote(script_player_t *player)
{
    const remote_params_t *remote = player->supplies->options.remote;
    if (remote && remote->changes != player->remote_changes) {
        params_t params;
        gather_params(player, &params);
        script_set_params(&player->script, &params);
    }
}

void script_player_recall_params(script_player_t *player, double time_s)
{
    const script_restart_t *restart = player->supplies->options.restart;
    if (restart && restart->recall_params) {
        params_t params;
        gather_params(player, &params);
        restart->recall_params(restart->context, time_s, &params);
        script_set_params(&player->script, &params);
    }
}

static script_surroundings_t silent_surroundings(const script_supplies_t *supplies)
{
    script_surroundings_t surroundings = { .time_of_day_s = -1 };
    if (supplies->options.clock) {
        surroundings.time_of_day_s = wall_clock_time_of_day_s();
    }
    return surroundings;
}

void script_player_start(script_player_t *player, const script_supplies_t *supplies,
                         const script_start_t *start)
{
    const source_context_t *context = supplies->context;
    player->supplies = supplies;
    player->ticks = 0;
    player->has_drawn = false;
    player->script.reporter = context->reporter;
    player->script.files = start->files;
    player->script.quit = context->quit;
    if (supplies->music) {
        music_rewind(supplies->music);
    }
    script_setup_t setup = {
        .built_in = start->built_in,
        .seed = start->seed,
        .players = start->players,
        .demo = start->demo,
        .surroundings = silent_surroundings(supplies),
        .drawing_options = drawing_options_for(context->rig, 0, supplies->reduces),
    };
    snprintf(setup.path, sizeof setup.path, "%s", start->path);
    for (effect_t effect = 0; effect < EFFECT_COUNT; effect++) {
        snprintf(setup.effects[effect], sizeof setup.effects[effect], "%s", effect_name(effect));
    }
    gather_params(player, &setup.params);
    follow_call(player, script_start(&player->script, &setup, &player->error));
}

static void tell_unread_params(script_player_t *player)
{
    if (player->told_unread) {
        return;
    }
    player->told_unread = true;
    const params_t *params = &player->supplies->options.params;
    for (size_t i = 0; i < params->count; i++) {
        if (!(player->script.status.params_read >> i & 1)) {
            report(&player->supplies->context->reporter,
                   "warning: %s has not asked for the parameter %s", player->script.path,
                   params->items[i].name);
        }
    }
}

static bool hear_tick(const script_supplies_t *supplies, music_levels_t *levels, problem_t *problem)
{
    remote_params_t *remote = supplies->options.remote;
    if (supplies->music) {
        music_set_gain(supplies->music, remote ? 1 - remote->faded : 1);
        return music_advance(supplies->music, 1.0 / TICKS_PER_SECOND, levels, problem);
    }
    if (remote) {
        mutex_lock(&remote->lock);
        *levels = remote->levels;
        mutex_unlock(&remote->lock);
    }
    return true;
}

void script_player_tick(script_player_t *player, const tick_input_t *input)
{
    if (player->failed) {
        return;
    }
    script_surroundings_t surroundings = silent_surroundings(player->supplies);
    if (!hear_tick(player->supplies, &surroundings.music, &player->error)) {
        script_stop(&player->script);
        follow_call(player, false);
        return;
    }
    const script_controls_t controls = {
        .buttons = { input->buttons[0], input->buttons[1] },
        .pointer_down = input->pointer_down,
        .pointer = pointer_of(input),
        .stick = { (float)input->stick_x / INPUT_AXIS_MAX, (float)input->stick_y / INPUT_AXIS_MAX },
    };
    follow_remote(player);
    follow_call(player, script_tick(&player->script, &controls, &surroundings, &player->error));
    player->ticks++;
}

void script_player_sound(const script_player_t *player)
{
    if (player->failed) {
        return;
    }
    sound_t *sound = player->supplies->context->sound;
    const script_sounds_t *sounds = &player->script.status.sounds;
    for (effect_t effect = 0; effect < EFFECT_COUNT; effect++) {
        if (sounds->effects >> effect & 1) {
            sound_play(sound, effect);
        }
    }
    for (const script_note_t *n = sounds->notes; n < sounds->notes + sounds->note_count; n++) {
        sound_play_note(sound, &(note_t){ (wave_t)n->wave, n->from_hz, n->to_hz, n->length_s,
                                          n->volume, n->delay_s });
    }
}

static bool reduce(script_player_t *player, display_list_t *list, reduction_t *reduction)
{
    const source_context_t *context = player->supplies->context;
    if (!reduce_frame(&player->reducer, list, reduce_moving_budget(context->rig), reduction,
                      &player->error)) {
        return false;
    }
    if (reduction_is_lossy(reduction) && !player->told_reduction) {
        player->told_reduction = true;
        problem_t message;
        reduction_describe(reduction, player->script.path, &message);
        report(&context->reporter, "%s", message.text);
    }
    return true;
}

reduction_t script_player_draw(script_player_t *player, double time_s, art_t art,
                               display_list_t *list)
{
    reduction_t reduction = { 0 };
    if (player->failed) {
        return reduction;
    }
    follow_remote(player);
    const script_art_t told = { (script_detail_t)art.detail, art.shows_jumps, art.best_points };
    bool drew = script_draw(&player->script, time_s, told, list, &player->error);
    if (drew && player->supplies->reduces) {
        drew = reduce(player, list, &reduction);
    }
    follow_call(player, drew);
    player->has_drawn |= drew && player->ticks > 0;
    if (drew && player->ticks >= SETTLED_TICKS) {
        tell_unread_params(player);
    }
    return reduction;
}

bool script_player_show_error(const script_player_t *player, picture_t *picture, problem_t *problem)
{
    const source_context_t *context = player->supplies->context;
    if (!context->live) {
        *problem = player->error;
        return false;
    }
    picture_clear(picture);
    picture->error = &player->error;
    if (!rig_traits(context->rig)->hazardous) {
        error_card_draw(&player->error, &picture->list);
    }
    return true;
}

script_files_t script_try_for_files(const char *path, const source_context_t *context)
{
    const source_context_t silent = { .rig = context->rig, .quit = context->quit };
    const script_supplies_t supplies = { .context = &silent };
    script_files_t files = { 0 };
    script_player_t player = { 0 };
    display_list_t list = { 0 };
    script_player_start(&player, &supplies, &(script_start_t){ path, &files, .players = 1 });
    script_player_tick(&player, &(tick_input_t){ 0 });
    script_player_draw(&player, 0, rig_art(context->rig), &list);
    script_player_stop(&player);
    display_list_free(&list);
    return files;
}

touch_layout_t script_touch_layout(unsigned buttons_read, int players)
{
    enum {
        ON_SCREEN = BUTTON_LEFT | BUTTON_RIGHT | BUTTON_THRUST | BUTTON_HYPERSPACE | BUTTON_FIRE
    };
    if (!(buttons_read & ON_SCREEN)) {
        return (touch_layout_t){ TOUCH_POINTER, false };
    }
    return (touch_layout_t){ players > 1 ? TOUCH_TWO_PLAYERS : TOUCH_ONE_PLAYER,
                             buttons_read & BUTTON_HYPERSPACE };
}

void script_player_stop(script_player_t *player)
{
    if (player->has_drawn && !player->failed) {
        tell_unread_params(player);
    }
    reducer_free(&player->reducer);
    script_stop(&player->script);
}
