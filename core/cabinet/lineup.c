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
static_assert(COUNT_OF(ATTRACTIONS) + LINEUP_MAX_SCRIPTS <= MOST_ATTRACTIONS,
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

int lineup_script_count(const lineup_t *lineup)
{
    int count = 0;
    for (int i = 0; i < lineup->count; i++) {
        count += lineup->sets[i]->type->is_script;
    }
    return count;
}
