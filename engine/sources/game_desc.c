// Checks what a user asked to play.
#include "engine/sources/game_source.h"

#include <stdio.h>

#include "core/game.h"

enum { LIST_SIZE = 128 };

// The rule sets of a game or, with NULL, the games.
static const char *list_names(const game_type_t *type, char list[LIST_SIZE])
{
    size_t length = 0;
    for (const rule_set_t *set = RULE_SETS; set < RULE_SETS + RULE_SET_COUNT; set++) {
        const bool is_default = set == rule_set_find(set->type->name, NULL);
        const bool listed = type ? set->type == type : is_default;
        if (listed) {
            length += (size_t)snprintf(list + length, LIST_SIZE - length, "%s%s",
                                       length ? ", " : "", type ? set->name : set->type->name);
        }
    }
    return list;
}

bool game_desc_check(const game_desc_t *desc, problem_t *problem)
{
    char list[LIST_SIZE];
    if (desc->players < 0 || desc->players > PLAYER_COUNT) {
        return FAIL(problem, "there cannot be %d players; choose 1 or 2", desc->players);
    }
    if (desc->level < 0 || desc->level > LEVEL_COUNT) {
        return FAIL(problem, "there is no level %d; choose 1, 2 or 3", desc->level);
    }
    if (!desc->game && desc->rules) {
        return FAIL(problem, "the rule set \"%s\" needs a game; name one of %s", desc->rules,
                    list_names(NULL, list));
    }
    if (!desc->game) {
        return true;
    }
    const rule_set_t *usual = rule_set_find(desc->game, NULL);
    if (!usual) {
        return FAIL(problem, "unknown game \"%s\"; choose one of %s", desc->game,
                    list_names(NULL, list));
    }
    const game_type_t *type = usual->type;
    const rule_set_t *set = rule_set_find(desc->game, desc->rules);
    if (!set) {
        return FAIL(problem, "%s has no rule set \"%s\"; choose one of %s", type->name, desc->rules,
                    list_names(type, list));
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
