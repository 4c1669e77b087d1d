// spacewar.h: the rule sets of spacewar, and what its files share.
#pragma once

#include "core/game.h"

enum { MATCH_ROUNDS = 5, MOST_ROUNDS = 31 };

extern const game_type_t SPACEWAR;
extern const spacewar_rules_t SPACEWAR_CLASSIC, SPACEWAR_OPEN;
extern const game_figure_t SPACEWAR_SHIPS[PLAYER_COUNT];

#define SPACEWAR_SHIP_SIZE 21.0f

static inline const spacewar_rules_t *spacewar_rules(const game_t *game)
{
    return &game->spacewar.rules;
}

static inline colour_t spacewar_ink(int player)
{
    return player == 0 ? INK_CYAN : INK_MAGENTA;
}

// A rule set's row, with the operator's gravity and speed.
spacewar_rules_t spacewar_changed_rules(const game_setup_t *setup);
bool spacewar_is_changed_by(const void *row, setting_t setting, int value);

// Lets the sun pull on a ship.
void spacewar_fall(const spacewar_rules_t *rules, thing_t *ship, float duration_s);

// Whether a ship that keeps its velocity touches the sun within a time.
bool spacewar_meets_sun(const spacewar_rules_t *rules, const thing_t *ship, float within_s);

// The buttons that the computer holds on this tick.
unsigned spacewar_opponent(game_t *game, const thing_t *ship);

void spacewar_draw(const game_t *game, const sketch_t *sketch);
