#include "core/cabinet/lineup.h"

#include <assert.h>

// The games take turns.
static const struct {
    const char *game, *rules;
} ATTRACTIONS[] = {
    { "asteroids", "arcade" }, { "spacewar", "classic" }, { "turret", "defence" },
    { "asteroids", "drift" },  { "spacewar", "open" },    { "asteroids", "arcade" },
    { "turret", "defence" },   { "asteroids", "stages" }, { "spacewar", "classic" },
    { "asteroids", "simple" },
};
static_assert(COUNT_OF(ATTRACTIONS) + LINEUP_BUILT_IN_SCRIPTS + LINEUP_MAX_SCRIPTS <=
                  MOST_ATTRACTIONS,
              "raise MOST_ATTRACTIONS");

lineup_t lineup_full(void)
{
    lineup_t lineup = { .count = RULE_SET_COUNT, .attraction_count = COUNT_OF(ATTRACTIONS) };
    for (int i = 0; i < lineup.count; i++) {
        lineup.sets[i] = &RULE_SETS[i];
    }
    for (int i = 0; i < lineup.attraction_count; i++) {
        lineup.attractions[i] = rule_set_find(ATTRACTIONS[i].game, ATTRACTIONS[i].rules);
    }
    return lineup;
}

int lineup_place(const lineup_t *lineup, const rule_set_t *set)
{
    for (int i = 0; i < lineup->count; i++) {
        if (lineup->sets[i] == set) {
            return i;
        }
    }
    return -1;
}

void lineup_add_script(lineup_t *lineup, const rule_set_t *set)
{
    assert(lineup->count < LINEUP_MAX_SETS && lineup->attraction_count < MOST_ATTRACTIONS);
    lineup->sets[lineup->count++] = set;
    lineup->attractions[lineup->attraction_count++] = set;
}

static bool repeats_a_game(const lineup_t *lineup, int turn)
{
    for (int earlier = 0; earlier < turn; earlier++) {
        if (lineup->attractions[earlier]->type == lineup->attractions[turn]->type) {
            return true;
        }
    }
    return false;
}

void lineup_add_built_in_script(lineup_t *lineup, const rule_set_t *set)
{
    lineup_add_script(lineup, set);
    const int last = lineup->attraction_count - 1;
    int turn = 0;
    while (turn < last && !repeats_a_game(lineup, turn)) {
        turn++;
    }
    for (int later = last; later > turn; later--) {
        lineup->attractions[later] = lineup->attractions[later - 1];
    }
    lineup->attractions[turn] = set;
}
