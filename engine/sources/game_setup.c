#include "engine/sources/game_setup.h"

#include <string.h>

#include "base/letter_case.h"

static const double LONGEST_IDLE_S = 86400;

// A script has the cabinet to itself, so that its replays need nothing else.
static bool offer_script(cabinet_setup_t *setup, script_entries_t *scripts, const game_desc_t *desc,
                         problem_t *problem)
{
    script_entry_t *entry = script_entries_add(scripts, desc->game, problem);
    if (!entry) {
        return false;
    }
    entry->fewest_seats = desc->players;
    lineup_add_script(&setup->lineup, &entry->set);
    setup->game.rule_set = &entry->set;
    return script_entry_read_heading(entry, problem);
}

// If one of them is `chosen`, the cabinet opens with it.
static bool offer_built_in_games(cabinet_setup_t *setup, script_entries_t *scripts,
                                 const built_in_game_t *chosen, problem_t *problem)
{
    setup->lineup = lineup_full();
    for (int i = 0; i < LINEUP_BUILT_IN_SCRIPTS; i++) {
        const built_in_game_t *game = &BUILT_IN_GAMES[i];
        if (!built_in_game_is_newest(game)) {
            continue;
        }
        script_entry_t *entry = script_entries_add_built_in(scripts, game, problem);
        if (!entry) {
            return false;
        }
        lineup_add_built_in_script(&setup->lineup, &entry->set);
        if (game == chosen) {
            setup->game.rule_set = &entry->set;
        }
    }
    return true;
}

// A recording is to need no script that its player did not choose.
static void offer_users_scripts(cabinet_setup_t *setup, script_entries_t *scripts, bool records,
                                const reporter_t *reporter)
{
    const size_t first = scripts->count;
    const int own_turns = setup->lineup.attraction_count;
    script_entries_add_users(scripts, reporter);
    for (size_t i = first; i < scripts->count; i++) {
        lineup_add_script(&setup->lineup, &scripts->items[i]->set);
    }
    if (records) {
        setup->lineup.attraction_count = own_turns;
    }
}

bool game_setup_make(cabinet_setup_t *setup, script_entries_t *scripts, const game_desc_t *desc,
                     const source_context_t *context, problem_t *problem)
{
    const double idle_s = desc->idle_s > 0 ? fmin(desc->idle_s, LONGEST_IDLE_S) : GAME_USUAL_IDLE_S;
    *setup = (cabinet_setup_t){
        .game = { .rule_set = desc->game ? rule_set_find(desc->game, desc->rules) : NULL,
                  .seed = desc->seed,
                  .players = desc->players,
                  .level = desc->level,
                  .demo = desc->demo },
        .drop_in = desc->drop_in,
        .visit_ticks = (uint32_t)ceil(idle_s * TICKS_PER_SECOND),
    };
    const user_settings_t user = live_settings_get(context->settings);
    setup->settings = user.settings;
    setup->keys = user.keys;
    // An installation's visitors do not start from its owner's name.
    if (!desc->drop_in) {
        memcpy(setup->initials, user.initials, sizeof setup->initials);
    }
    const bool has_menu = context->live && !desc->drop_in && !game_desc_has_only_pilots(desc);
    if (script_is_named(desc->game)) {
        setup->titled = has_menu;
        return offer_script(setup, scripts, desc, problem);
    }
    const built_in_game_t *built_in = built_in_game_find(desc->game, NULL);
    // A cabinet with no scripts needs no thread for them.
    const bool keeps_to_one_game = desc->drop_in || game_desc_has_only_pilots(desc);
    if (keeps_to_one_game && !built_in) {
        return true;
    }
    setup->titled = has_menu && built_in;
    if (!offer_built_in_games(setup, scripts, built_in, problem)) {
        return false;
    }
    if (has_menu) {
        offer_users_scripts(setup, scripts, desc->record_path != NULL, &context->reporter);
    }
    return true;
}

// Whether the game that the user has named is the one that a replay opens with.
static bool check_named_game(const game_desc_t *desc, const rule_set_t *held, problem_t *problem)
{
    const script_entry_t *script = script_entry_of(held);
    if (script && !script->built_in) {
        return FAIL(problem, "%s is a replay of the script %s; name that, or no game at all",
                    desc->replay_path, script->path);
    }
    if (script && !same_word(desc->game, script->built_in->name)) {
        return FAIL(problem, "%s is a replay of %s; name that, or no game at all",
                    desc->replay_path, script->built_in->name);
    }
    if (!script && held != rule_set_find(desc->game, desc->rules ? desc->rules : held->name)) {
        return FAIL(problem,
                    "%s is a replay of %s with the rules %s; name those, or no game at all",
                    desc->replay_path, held->type->name, held->name);
    }
    return true;
}

bool game_setup_load_replay(replay_t *replay, const game_desc_t *desc, problem_t *problem)
{
    if (!replay_load(replay, desc->replay_path, problem)) {
        return false;
    }
    const rule_set_t *held = replay->setup.game.rule_set;
    const char *named = script_is_named(desc->game) ? desc->game : NULL;
    if (held && desc->game && !named && !check_named_game(desc, held, problem)) {
        return false;
    }
    return replay_find_scripts(&replay->scripts, desc->replay_path, named, problem);
}
