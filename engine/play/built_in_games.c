#include "engine/play/built_in_games.h"

#include <assert.h>
#include <string.h>

#include "base/letter_case.h"

const built_in_game_t BUILT_IN_GAMES[] = {
    { "lander", "1", "lander/main.lua" },
    { "tanks", "1", "tanks/main.lua" },
};
static_assert(COUNT_OF(BUILT_IN_GAMES) == LINEUP_BUILT_IN_SCRIPTS,
              "LINEUP_BUILT_IN_SCRIPTS must count the rows");

const built_in_game_t *built_in_game_find(const char *name, const char *rules)
{
    for (size_t i = 0; name && i < COUNT_OF(BUILT_IN_GAMES); i++) {
        const built_in_game_t *game = &BUILT_IN_GAMES[i];
        if (same_word(name, game->name) && (!rules || strcmp(rules, game->rules) == 0)) {
            return game;
        }
    }
    return NULL;
}
