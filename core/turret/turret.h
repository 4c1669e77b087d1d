// turret.h: the rule sets of the turret game, and what its files share.
#pragma once

#include "core/game.h"

#define TURRET_RADIUS 9.0f
#define SHIELD_RADIUS 25.0f
#define TURRET_MUZZLE 16.0f

enum { STREAK_STEP = 8, MOST_MULTIPLIER = 5 };

typedef enum {
    ATTACKER_DART,    // comes straight in
    ATTACKER_WEAVER,  // swings from side to side
    ATTACKER_SPINNER, // spirals in
    ATTACKER_HULK,    // slow and armoured, and takes a whole sector with it
    ATTACKER_GUNSHIP, // circles and fires bolts
    ATTACKER_BOLT,
    ATTACKER_POD, // passes by; shooting it mends the shields
    ATTACKER_COUNT
} attacker_t;

typedef struct {
    field_t field;
    float turn_deg_s, firing_arc_deg;
    gun_t gun;
    bool attacked;
} turret_rules_t;

extern const game_type_t TURRET;
extern const turret_rules_t TURRET_DEFENCE, TURRET_PRACTICE;
extern const game_figure_t TURRET_BODY;

static inline const turret_rules_t *turret_rules(const game_t *game)
{
    return game->setup.rule_set->rules;
}

static inline int turret_multiplier(const turret_t *turret)
{
    const int earned = 1 + turret->streak / STREAK_STEP;
    return earned < MOST_MULTIPLIER ? earned : MOST_MULTIPLIER;
}

// The turret as a thing that can shoot. It is not in the world's list.
static inline thing_t turret_thing(const turret_t *turret)
{
    return (
        thing_t){ .kind = THING_SHIP, .heading_deg = turret->barrel_deg, .radius = TURRET_RADIUS };
}

// attackers.c
void attackers_send(game_t *game);
void attackers_steer(game_t *game);
uint32_t attacker_points(const thing_t *attacker);
colour_t attacker_ink(const thing_t *attacker);

// siege.c: shields, hits and score.
void siege_mend(game_t *game, int layers);
void siege_tick(game_t *game);

// turret_pilot.c and turret_draw.c
tick_input_t turret_pilot(game_t *game);
void turret_draw(const game_t *game, const sketch_t *sketch);
