// asteroids_state.h: what a game of asteroids holds besides its world.
#pragma once

#include "core/world.h"

enum { MOST_ROCKS = 27 };

typedef enum {
    SHIP_FLYING,
    SHIP_IN_HYPERSPACE,
    SHIP_WRECKED,
    SHIP_ANNOUNCED, // the other player's turn
    SHIP_WAITING,   // for the centre to clear
} ship_phase_t;

// What each player keeps between turns.
typedef struct {
    uint32_t score;
    int lives; // with the one in play
    int wave, wave_ticks;
    int saucers_seen, saucer_due_ticks;
} seat_t;

typedef struct {
    seat_t seats[PLAYER_COUNT];
    int player;
    thing_t parked_rocks[MOST_ROCKS]; // of the player who is waiting
    size_t parked_count;

    ship_phase_t phase;
    int phase_ticks;
    float heading_deg; // of the ship in hyperspace
    int reload_ticks, next_wave_ticks;
    int recent_hit_ticks; // runs down from the last hit on a rock
    int saucer_reload_ticks;
    int beat_ticks;
    bool beat_high;

    struct {
        float heading_deg;
        bool thrust;
        int trigger_ticks;
    } pilot;
} asteroids_t;
