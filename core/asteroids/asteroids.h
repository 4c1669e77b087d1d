// asteroids.h: the rule sets of asteroids, and what its files share.
#pragma once

#include "core/game.h"

enum { MOST_ROCK_SIZES = 4, ROCK_OUTLINES = 4 };

typedef enum { ROCKS_ON_EDGES, ROCKS_CLEAR_OF_SHIP, ROCKS_AT_MARKS } rock_placing_t;

typedef enum {
    SPLIT_INHERITING, // the parent's velocity and a random kick; a size has no speed of its own
    SPLIT_OPPOSITE,
    SPLIT_RANDOM,
} rock_splitting_t;

typedef struct {
    float radius, speed;
    uint32_t points;
} rock_size_t;

typedef enum { SAUCER_LARGE, SAUCER_SMALL } saucer_size_t;

typedef struct {
    field_t field;
    ship_engine_t engine;
    float ship_radius, ship_size; // for collisions, and as drawn
    gun_t gun;
    bool hyperspace;

    rock_size_t sizes[MOST_ROCK_SIZES]; // largest first
    int size_count;
    rock_placing_t placing;
    rock_splitting_t splitting;
    int first_rocks, more_rocks, most_rocks; // in the first wave, added by each, and in any
    float burst_s, burst_growth;

    int lives; // 0: a hit, or a cleared field, starts the game again
    float wreck_s;
    uint32_t extra_life_points; // 0 for none
    int score_digits;

    int saucer_sizes; // 0, 1 or 2
    gun_t saucer_gun;
} asteroids_rules_t;

extern const game_type_t ASTEROIDS;
extern const asteroids_rules_t ASTEROIDS_ARCADE, ASTEROIDS_STAGES, ASTEROIDS_DRIFT,
    ASTEROIDS_SIMPLE;
extern const game_figure_t ASTEROIDS_SHIP;

static inline const asteroids_rules_t *asteroids_rules(const game_t *game)
{
    return game->setup.rule_set->rules;
}

static inline seat_t *asteroids_seat(game_t *game)
{
    return &game->asteroids.seats[game->asteroids.player];
}

static inline colour_t asteroids_ink(int player)
{
    return player == 0 ? INK_CYAN : INK_YELLOW;
}

// rocks.c. Both that break something return the points that it is worth.
void rocks_start_wave(game_t *game);
uint32_t rocks_break(game_t *game, thing_t *rock);
void rocks_change_player(game_t *game);

// saucer.c
void saucer_start_wave(game_t *game);
void saucer_tick(game_t *game);
uint32_t saucer_break(game_t *game, thing_t *saucer);

// asteroids_pilot.c, asteroids_draw.c and rock_draw.c
tick_input_t asteroids_pilot(game_t *game);
void asteroids_draw(const game_t *game, const sketch_t *sketch);
void rock_draw(const sketch_t *sketch, const thing_t *rock);
