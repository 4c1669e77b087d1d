// turret_state.h: what a turret game holds besides its world.
#pragma once

#include "core/world.h"

enum { SHIELD_SECTORS = 6, SHIELD_LAYERS = 2 };

typedef struct {
    float barrel_deg;
    int reload_ticks;

    point_t cursor;  // where the beam shows the aim
    point_t pointer; // as last seen, in display-list coordinates
    bool pointing;   // the pointer was used last, not a stick or keys
    int key_hold_ticks;

    int shields[SHIELD_SECTORS]; // the layers left
    float shield_deg;            // where the first sector begins
    int streak;                  // kills since the last hit on the shields
    int wave, waiting, spawn_ticks, rest_ticks;
    float front_deg; // where the attack is coming from
    int wreck_ticks; // since it fell; 0 while the turret stands

    struct {
        point_t aim;
        bool down;
        int think_ticks;
    } pilot;
} turret_t;
