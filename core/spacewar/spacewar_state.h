// spacewar_state.h: what a game of spacewar holds besides its world.
#pragma once

#include "core/world.h"

typedef struct {
    field_t field;
    ship_engine_t engine;
    gun_t gun;
    float radius; // of ships and torpedoes alike
    int torpedoes;
    float fuel_s; // 0 for no limit
    bool own_torpedoes_collide;
    bool hyperspace;
    float gravity, sun_radius; // the pull at a distance of 1; 0 for no sun
    int stars;
    point_t start;           // of player 1; player 2 is opposite
    float start_heading_deg; // likewise
    float ending_s;
} spacewar_rules_t;

// In hyperspace a ship is nowhere, then a helpless dot while it breaks out.
typedef enum { CRAFT_FLYING, CRAFT_HIDDEN, CRAFT_BREAKING_OUT, CRAFT_LOST } craft_phase_t;

typedef struct {
    float heading_deg;
    unsigned buttons;
    bool dodging;  // `buttons` does the steering too
    bool climbing; // a burn to raise the orbit is under way
    float low_point, aim_error_deg;
    int think_ticks, trigger_ticks;
} spacewar_mind_t;

typedef struct {
    craft_phase_t phase;
    int phase_ticks, reload_ticks, recharge_ticks;
    int torpedoes, fuel_ticks, jumps;
    spacewar_mind_t mind;
} craft_t;

typedef struct {
    spacewar_rules_t rules;
    craft_t crafts[PLAYER_COUNT];
    int levels[PLAYER_COUNT]; // of the computer that flies each ship; 0 for a person
    bool seat_open;           // a second person may take over from the computer
    int wins[PLAYER_COUNT];
    int round, round_ticks;
    int ending_ticks; // until the round is scored; 0 while it is undecided
} spacewar_t;
