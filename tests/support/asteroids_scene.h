// asteroids_scene.h: setting a scene in asteroids.
#pragma once

#include "core/asteroids/asteroids.h"
#include "tests/support/game_play.h"

static inline thing_t *put_rock(game_t *game, int size, float x, float y)
{
    return world_add(&game->world,
                     (thing_t){ .kind = THING_ROCK,
                                .owner = OWNER_ENEMY,
                                .type = size,
                                .position = { x, y },
                                .radius = asteroids_rules(game)->sizes[size].radius });
}

static inline void remove_all(game_t *game, thing_kind_t kind)
{
    for (thing_t *thing; (thing = world_find(&game->world, kind, OWNER_ANY));) {
        thing->kind = THING_GONE;
    }
}

// The ship alone, but for one still rock out of the way, which keeps the wave from ending.
static inline void start_alone(game_t *game, const char *rules, uint64_t seed)
{
    play_start(game, "asteroids", rules, seed);
    game->world.thing_count = 1;
    put_rock(game, asteroids_rules(game)->size_count - 1, -330, -230);
    asteroids_seat(game)->saucer_due_ticks = INT32_MAX;
}

static inline thing_t *ship_of(game_t *game)
{
    return play_find(game, THING_SHIP, OWNER_ANY);
}

// One of the player's shots, at rest.
static inline void put_shot(game_t *game, point_t place)
{
    thing_t shot =
        gun_shot(&asteroids_rules(game)->gun, &(thing_t){ .owner = game->asteroids.player }, 0);
    shot.position = place;
    shot.velocity = (point_t){ 0, 0 };
    world_add(&game->world, shot);
}

static inline unsigned shoot_rock(game_t *game, const thing_t *rock)
{
    put_shot(game, rock->position);
    return play_ticks(game, 0, 1);
}

// Ends the ship with a rock that leaves nothing behind.
static inline void crash(game_t *game)
{
    const point_t place = ship_of(game)->position;
    put_rock(game, asteroids_rules(game)->size_count - 1, place.x, place.y);
    play_ticks(game, 0, 1);
}

// About the most that `arcade` ever shows: a late wave broken up to the limit of rocks, a saucer,
// every shot in flight, a ship that thrusts, four fresh bursts, and a long score with many ships.
static inline void start_crowded(game_t *game, uint64_t seed)
{
    play_start(game, "asteroids", "arcade", seed);
    const asteroids_rules_t *rules = asteroids_rules(game);
    world_t *world = &game->world;
    *asteroids_seat(game) = (seat_t){ .score = 88880, .lives = 9, .wave = 9 };
    world->thing_count = 1;
    for (int i = 0; i < MOST_ROCKS; i++) {
        // What 11 large rocks can become: 17 of medium size, and 10 small.
        const point_t place = world_random_place(world, 0);
        thing_t *rock = put_rock(game, i < 17 ? 1 : 2, place.x, place.y);
        rock->look = i % ROCK_OUTLINES;
        rock->velocity = angle_vector(dice_between(&world->dice, 0, 360), 100);
    }
    saucer_tick(game);
    thing_t *saucer = play_find(game, THING_SAUCER, OWNER_ANY);
    saucer->position = world_random_place(world, 0);
    for (int i = 0; i < 4; i++) {
        put_shot(game, world_random_place(world, 0));
        world_burst(world, (burst_t){ .position = world_random_place(world, 0),
                                      .radius = 0.7f * rules->sizes[0].radius,
                                      .growth = rules->burst_growth,
                                      .life_s = rules->burst_s,
                                      .colour = INK_ORANGE });
    }
    for (int i = 0; i < rules->saucer_gun.most_in_flight; i++) {
        world_add(world, gun_shot(&rules->saucer_gun, saucer, 0))->position =
            world_random_place(world, 0);
    }
    ship_of(game)->thrusting = true;
}
