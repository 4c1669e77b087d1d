// Checks what a user asked to play.
#include "engine/sources/game_source.h"

#include "core/game.h"
#include "engine/play/built_in_games.h"
#include "input/script/script_text.h"

problem_t game_list_names(void)
{
    problem_t list = { "" };
    for (const rule_set_t *set = RULE_SETS; set < RULE_SETS + RULE_SET_COUNT; set++) {
        if (set == rule_set_find(set->type->name, NULL)) {
            problem_list_add(&list, "%s", set->type->name);
        }
    }
    for (int i = 0; i < LINEUP_BUILT_IN_SCRIPTS; i++) {
        if (built_in_game_is_newest(&BUILT_IN_GAMES[i])) {
            problem_list_add(&list, "%s", BUILT_IN_GAMES[i].name);
        }
    }
    return list;
}

static problem_t list_rule_sets(const game_type_t *type)
{
    problem_t list = { "" };
    for (const rule_set_t *set = RULE_SETS; set < RULE_SETS + RULE_SET_COUNT; set++) {
        if (set->type == type) {
            problem_list_add(&list, "%s", set->name);
        }
    }
    return list;
}

static bool check_script(const game_desc_t *desc, problem_t *problem)
{
    if (desc->rules || desc->level) {
        return FAIL(problem, "a script has no rule sets or levels; give it a parameter instead");
    }
    if (desc->record_path && desc->script && (desc->script->music || desc->script->clock)) {
        return FAIL(problem, "a replay cannot hold the music or the clock; record without them");
    }
    return true;
}

static bool check_built_in(const game_desc_t *desc, const char *name, problem_t *problem)
{
    if (desc->rules) {
        return FAIL(problem, "%s has no rule sets; leave the rules out", name);
    }
    if (desc->players > 1) {
        return FAIL(problem, "%s is for one player; leave the number of players out", name);
    }
    if (desc->level) {
        return FAIL(problem, "%s has no levels to choose from; leave the level out", name);
    }
    return true;
}

bool game_desc_check(const game_desc_t *desc, problem_t *problem)
{
    const problem_t games = game_list_names();
    if (desc->players < 0 || desc->players > PLAYER_COUNT) {
        return FAIL(problem, "there cannot be %d players; choose 1 or 2", desc->players);
    }
    if (desc->level < 0 || desc->level > LEVEL_COUNT) {
        return FAIL(problem, "there is no level %d; choose 1, 2 or 3", desc->level);
    }
    const bool has_options = desc->script && script_options_are_given(desc->script);
    if (has_options && desc->replay_path) {
        return FAIL(problem, "a replay has its own parameters, and no music or clock");
    }
    if (script_is_named(desc->game)) {
        return check_script(desc, problem);
    }
    if (has_options) {
        return FAIL(problem, "parameters, music and the clock are only for a script, FILE.lua");
    }
    if (!desc->game && desc->rules) {
        return FAIL(problem, "the rule set \"%s\" needs a game; name one of %s", desc->rules,
                    games.text);
    }
    if (!desc->game) {
        return true;
    }
    const built_in_game_t *built_in = built_in_game_find(desc->game, NULL);
    if (built_in) {
        return check_built_in(desc, built_in->name, problem);
    }
    const rule_set_t *usual = rule_set_find(desc->game, NULL);
    if (!usual) {
        return FAIL(problem, "unknown game \"%s\"; choose one of %s, or a script FILE.lua",
                    desc->game, games.text);
    }
    const game_type_t *type = usual->type;
    const rule_set_t *set = rule_set_find(desc->game, desc->rules);
    if (!set) {
        const problem_t sets = list_rule_sets(type);
        return FAIL(problem, "%s has no rule set \"%s\"; choose one of %s", type->name, desc->rules,
                    sets.text);
    }
    if (desc->players > set->most_players) {
        return FAIL(problem, "%s %s is for one player; leave the number of players out", type->name,
                    set->name);
    }
    if (desc->level && !type->has_opponent) {
        return FAIL(problem, "%s has no computer opponent; leave the level out", type->name);
    }
    return true;
}
