#include "engine/play/replay_setup.h"

#include <assert.h>
#include <string.h>

#include "engine/play/replay_settings.h"

enum { FLAG_DEMO = 1, FLAG_DROP_IN = 2, FLAG_TITLED = 4 };

static_assert(LINEUP_MAX_SETS <= UINT8_MAX, "a replay counts its rule sets in one byte");

typedef struct {
    char game[REPLAY_NAME_BYTES + 1], rules[REPLAY_NAME_BYTES + 1];
} set_name_t;

// Version 1 stores no lineup, and has its tables in this order. These two never change.
static const set_name_t VERSION_1_SETS[] = {
    { "asteroids", "arcade" }, { "asteroids", "stages" }, { "asteroids", "drift" },
    { "asteroids", "simple" }, { "spacewar", "classic" }, { "spacewar", "open" },
    { "turret", "defence" },   { "turret", "practice" },
};
static const uint8_t VERSION_1_ATTRACTIONS[] = { 0, 4, 6, 2, 5, 0, 6, 1, 4, 3 };

// A script in a file goes by its number among those in the lineup.
static set_name_t script_name(int number)
{
    set_name_t name = { SCRIPT_GAME_NAME, "" };
    snprintf(name.rules, sizeof name.rules, "%d", number);
    return name;
}

static void put_name(replay_writer_t *writer, lineup_t lineup, const rule_set_t *set)
{
    lineup.count = lineup_place(&lineup, set) + 1;
    const set_name_t numbered = script_name(lineup_script_file_count(&lineup));
    const char *rules = set ? set->name : "";
    replay_put_text(writer, set ? set->type->name : "", REPLAY_NAME_BYTES);
    replay_put_text(writer, script_file_entry_of(set) ? numbered.rules : rules, REPLAY_NAME_BYTES);
}

static void put_lineup(replay_writer_t *writer, const cabinet_setup_t *setup)
{
    const lineup_t lineup = cabinet_lineup(setup);
    replay_put(writer, (uint64_t)lineup.count, 1);
    for (int i = 0; i < lineup.count; i++) {
        put_name(writer, lineup, lineup.sets[i]);
        replay_put_table(writer, &setup->tables[i]);
    }
    replay_put(writer, (uint64_t)lineup.attraction_count, 1);
    for (int i = 0; i < lineup.attraction_count; i++) {
        replay_put(writer, (uint64_t)lineup_place(&lineup, lineup.attractions[i]), 1);
    }
}

void replay_put_setup(replay_writer_t *writer, const cabinet_setup_t *setup)
{
    const game_setup_t *game = &setup->game;
    put_name(writer, cabinet_lineup(setup), game->rule_set);
    replay_put(writer, game->seed, 8);
    replay_put(writer, (uint64_t)game->players, 1);
    replay_put(writer, (uint64_t)game->level, 1);
    const unsigned flags = (game->demo ? FLAG_DEMO : 0U) | (setup->drop_in ? FLAG_DROP_IN : 0U) |
                           (setup->titled ? FLAG_TITLED : 0U);
    replay_put(writer, flags, 1);
    replay_put(writer, setup->visit_ticks, 4);
    put_lineup(writer, setup);
    for (int i = 0; i < PLAYER_COUNT * BUTTON_COUNT; i++) {
        replay_put_text(writer, setup->keys.names[i / BUTTON_COUNT][i % BUTTON_COUNT],
                        KEY_NAME_BYTES);
    }
    replay_put_settings(writer, setup);
}

typedef struct {
    replay_reader_t *reader;
    unsigned format;
    script_entries_t *scripts;
    size_t script_file_count; // they come first
    cabinet_setup_t *setup;
    const char *name;
    problem_t *problem;
} reading_t;

static bool damaged(const reading_t *reading, const char *part)
{
    return FAIL(reading->problem, "%s is damaged: it holds %s that does not exist; record it again",
                reading->name, part);
}

static set_name_t take_name(replay_reader_t *reader)
{
    set_name_t name;
    replay_take_text(reader, name.game, REPLAY_NAME_BYTES);
    replay_take_text(reader, name.rules, REPLAY_NAME_BYTES);
    return name;
}

static const rule_set_t *find_set(const reading_t *reading, const set_name_t *name)
{
    for (size_t i = 0; i < reading->script_file_count; i++) {
        const set_name_t numbered = script_name((int)i + 1);
        if (strcmp(name->game, numbered.game) == 0 && strcmp(name->rules, numbered.rules) == 0) {
            return &reading->scripts->items[i]->set;
        }
    }
    const built_in_game_t *built_in = built_in_game_find(name->game, name->rules);
    if (!built_in) {
        return rule_set_find(name->game, name->rules);
    }
    script_entry_t *entry =
        script_entries_add_built_in(reading->scripts, built_in, reading->problem);
    return entry ? &entry->set : NULL;
}

// Adds a rule set to the lineup, and reads its table.
static bool take_set(const reading_t *reading, const set_name_t *name)
{
    lineup_t *lineup = &reading->setup->lineup;
    const rule_set_t *set = find_set(reading, name);
    // Any input may lead to the menu, where a missing rule set would shift the others.
    if (!set && !reading->reader->overran) {
        return FAIL(reading->problem,
                    "%s is from a release that has the game \"%s\" with the rules \"%s\", which "
                    "this one lacks; update beamcade",
                    reading->name, name->game, name->rules);
    }
    if (!set || lineup_place(lineup, set) >= 0) {
        return damaged(reading, "a menu");
    }
    lineup->sets[lineup->count++] = set;
    if (!replay_take_table(reading->reader, &reading->setup->tables[lineup->count - 1])) {
        return damaged(reading, "a score");
    }
    return true;
}

static bool take_sets(const reading_t *reading)
{
    const bool is_stored = reading->format > 1;
    size_t count = COUNT_OF(VERSION_1_SETS);
    if (is_stored) {
        count = (size_t)replay_take(reading->reader, 1);
    }
    for (size_t i = 0; i < count; i++) {
        set_name_t name;
        if (is_stored) {
            name = take_name(reading->reader);
        } else {
            name = VERSION_1_SETS[i];
        }
        if (!take_set(reading, &name)) {
            return false;
        }
    }
    return true;
}

// Each is a byte: its place among the rule sets.
static bool take_attractions(replay_reader_t *reader, size_t count, lineup_t *lineup)
{
    if (count == 0 || count > MOST_ATTRACTIONS) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const int place = (int)replay_take(reader, 1);
        if (place >= lineup->count) {
            return false;
        }
        lineup->attractions[lineup->attraction_count++] = lineup->sets[place];
    }
    return true;
}

static bool take_lineup(const reading_t *reading)
{
    if (!take_sets(reading)) {
        return false;
    }
    size_t count = COUNT_OF(VERSION_1_ATTRACTIONS);
    replay_reader_t frozen = { VERSION_1_ATTRACTIONS, VERSION_1_ATTRACTIONS + count, false };
    replay_reader_t *places = &frozen;
    if (reading->format > 1) {
        count = (size_t)replay_take(reading->reader, 1);
        places = reading->reader;
    }
    if (!take_attractions(places, count, &reading->setup->lineup)) {
        return damaged(reading, "an attract mode");
    }
    return true;
}

static bool game_exists(const cabinet_setup_t *setup, const set_name_t *name)
{
    const game_setup_t *game = &setup->game;
    if (name->game[0] && lineup_place(&setup->lineup, game->rule_set) < 0) {
        return false;
    }
    return game->level <= LEVEL_COUNT &&
           game->players <= (game->rule_set ? game->rule_set->most_players : PLAYER_COUNT);
}

bool replay_take_setup(replay_reader_t *reader, unsigned format, script_entries_t *scripts,
                       cabinet_setup_t *setup, const char *name, problem_t *problem)
{
    const reading_t reading = { reader, format, scripts, scripts->count, setup, name, problem };
    const set_name_t played = take_name(reader);
    game_setup_t *game = &setup->game;
    game->rule_set = find_set(&reading, &played);
    game->seed = replay_take(reader, 8);
    game->players = (int)replay_take(reader, 1);
    game->level = (int)replay_take(reader, 1);
    const uint64_t flags = replay_take(reader, 1);
    game->demo = flags & FLAG_DEMO;
    setup->drop_in = flags & FLAG_DROP_IN;
    setup->titled = flags & FLAG_TITLED;
    setup->visit_ticks = (uint32_t)replay_take(reader, 4);
    if (!take_lineup(&reading)) {
        return false;
    }
    for (int i = 0; i < PLAYER_COUNT * BUTTON_COUNT; i++) {
        replay_take_text(reader, setup->keys.names[i / BUTTON_COUNT][i % BUTTON_COUNT],
                         KEY_NAME_BYTES);
    }
    const unsigned all_flags = FLAG_DEMO | FLAG_DROP_IN | (scripts->count > 0 ? FLAG_TITLED : 0U);
    if (reader->overran || flags > all_flags || !game_exists(setup, &played)) {
        return damaged(&reading, "a game");
    }
    if (format >= REPLAY_FORMAT_SETTINGS && !replay_take_settings(reader, setup)) {
        return damaged(&reading, "a setting");
    }
    return true;
}
