#include "engine/sources/script_games.h"

#include <assert.h>

static_assert((int)SCRIPT_MAX_HINTS < MOST_HINTS, "the cabinet adds a hint of its own");

script_player_t *script_player_of(const game_t *game)
{
    const script_entry_t *entry = game ? script_entry_of(game->setup.rule_set) : NULL;
    if (!entry) {
        return NULL;
    }
    script_games_t *games = entry->owner;
    return game->setup.demo ? &games->demo : &games->game;
}

static void take_status(game_t *game)
{
    const script_status_t *status = &script_player_of(game)->script.status;
    for (int player = 0; player < PLAYER_COUNT; player++) {
        game->points[player] = status->points[player];
    }
    game->over = status->over;
    if (!game->setup.demo) {
        script_entry_of(game->setup.rule_set)->set.touch =
            script_touch_layout(status->buttons_read, game->players);
    }
}

static void start(game_t *game)
{
    script_entry_t *entry = script_entry_of(game->setup.rule_set);
    const script_games_t *games = entry->owner;
    const script_start_t start = { .path = entry->path,
                                   .files = &entry->files,
                                   .built_in = entry->built_in != NULL,
                                   .seed = game->setup.seed,
                                   .players = game->players,
                                   .demo = game->setup.demo };
    game->world.field = (field_t){ 2, 2, false };
    script_player_start(script_player_of(game), &games->supplies, &start);
    take_status(game);
}

// A script's pilot runs within its tick.
static tick_input_t pilot(game_t *game)
{
    (void)game;
    return (tick_input_t){ 0 };
}

static void tick(game_t *game, const tick_input_t *input)
{
    script_player_tick(script_player_of(game), input);
    take_status(game);
    game->world.cues = CUES_OF_ITS_OWN;
}

static void draw(const game_t *game, const sketch_t *sketch)
{
    script_player_t *player = script_player_of(game);
    script_player_draw(player, (double)player->ticks / TICKS_PER_SECOND, sketch->art, sketch->list);
}

static size_t list_hints(const game_t *game, hint_t hints[MOST_HINTS])
{
    const script_status_t *status = &script_player_of(game)->script.status;
    for (size_t i = 0; i < status->hint_count; i++) {
        const uint8_t buttons = status->hints[i].buttons;
        hints[i] = (hint_t){ .action = status->hints[i].action,
                             .buttons = { buttons, game->players > 1 ? buttons : 0 },
                             .way = buttons ? NULL : "POINTER" };
    }
    return status->hint_count;
}

bool script_games_open(script_games_t *games, const script_options_t *options,
                       const source_context_t *context, problem_t *problem)
{
    for (size_t i = 0; i < games->entries.count; i++) {
        script_entry_t *entry = games->entries.items[i];
        entry->owner = games;
        entry->type.start = start;
        entry->type.pilot = pilot;
        entry->type.tick = tick;
        entry->type.draw = draw;
        entry->type.hints = list_hints;
    }
    return script_supplies_open(&games->supplies, options, context, problem);
}

void script_games_close(script_games_t *games)
{
    script_player_stop(&games->game);
    script_player_stop(&games->demo);
    script_supplies_close(&games->supplies);
    script_entries_free(&games->entries);
}

const script_entry_t *script_games_take_saved(script_games_t *games)
{
    for (size_t i = 0; i < games->entries.count; i++) {
        script_entry_t *entry = games->entries.items[i];
        if (!script_files_were_saved(&entry->files, entry->path)) {
            continue;
        }
        script_files_free(&entry->files);
        problem_t problem;
        if (!script_entry_read_heading(entry, &problem)) {
            report(&games->supplies.context->reporter, "%s", problem.text);
        }
        return entry;
    }
    return NULL;
}
