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
