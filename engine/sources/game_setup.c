#include "engine/sources/game_setup.h"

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

// A recording is to need no script that its player did not choose.
static void offer_users_scripts(cabinet_setup_t *setup, script_entries_t *scripts, bool records,
                                const reporter_t *reporter)
{
    script_entries_add_users(scripts, reporter);
    setup->lineup = lineup_full();
    for (size_t i = 0; i < scripts->count; i++) {
        lineup_add_script(&setup->lineup, &scripts->items[i]->set);
    }
    if (records) {
        setup->lineup.attraction_count = lineup_full().attraction_count;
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
    setup->keys = live_settings_get(context->settings).keys;
    const bool has_menu = context->live && !desc->drop_in && !game_desc_has_only_pilots(desc);
    if (script_is_named(desc->game)) {
        setup->titled = has_menu;
        return offer_script(setup, scripts, desc, problem);
    }
    if (has_menu) {
        offer_users_scripts(setup, scripts, desc->record_path != NULL, &context->reporter);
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
    const bool names_game = held && desc->game && !named;
    if (names_game && script_entry_of(held)) {
        return FAIL(problem, "%s is a replay of the script %s; name that, or no game at all",
                    desc->replay_path, script_entry_of(held)->path);
    }
    if (names_game && held != rule_set_find(desc->game, desc->rules ? desc->rules : held->name)) {
        return FAIL(problem,
                    "%s is a replay of %s with the rules %s; name those, or no game at all",
                    desc->replay_path, held->type->name, held->name);
    }
    return replay_find_scripts(&replay->scripts, desc->replay_path, named, problem);
}
