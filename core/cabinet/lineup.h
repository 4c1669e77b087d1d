// lineup.h: the rule sets that a cabinet offers. The menu and the attract mode go by this alone,
// and a replay records it, so a game that is added later changes no replay.
#pragma once

#include "core/game.h"

// The scripts that are compiled in, and the most that are files.
enum { LINEUP_BUILT_IN_SCRIPTS = 2, LINEUP_MAX_SCRIPTS = 64 };
enum { LINEUP_MAX_SETS = RULE_SET_COUNT + LINEUP_BUILT_IN_SCRIPTS + LINEUP_MAX_SCRIPTS };
enum { MOST_ATTRACTIONS = 32 + LINEUP_MAX_SCRIPTS };

// A cabinet needs at least one rule set and one attraction.
typedef struct {
    const rule_set_t *sets[LINEUP_MAX_SETS]; // in the menu's order, each once
    int count;
    const rule_set_t *attractions[MOST_ATTRACTIONS]; // those of `sets` that the pilots play in turn
    int attraction_count;
} lineup_t;

// All the games in core/.
lineup_t lineup_full(void);

// The index in `sets`, or -1 if it is not offered.
int lineup_place(const lineup_t *lineup, const rule_set_t *set);

// Puts a script last in the menu, and gives it a turn in the attract mode.
void lineup_add_script(lineup_t *lineup, const rule_set_t *set);

// The same, but its turn comes before any game has had a second one.
void lineup_add_built_in_script(lineup_t *lineup, const rule_set_t *set);
