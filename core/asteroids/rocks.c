#include <string.h>

#include "core/asteroids/asteroids.h"

// The arcade's speeds along each axis, in field widths a second.
static const float SLOWEST = 0.045f, FASTEST_NEW = 0.12f, FASTEST_FRAGMENT = 0.23f, KICK = 0.12f;

static const float CLEARANCE = 0.27f; // between the ship and a new rock, in field widths
static const float SAUCER_HOLD_BACK_S = 5.2f;
static const point_t MARKS[] = { { -300, 200 }, { 300, 200 }, { 0, -200 } };

static void add_rock(game_t *game, int size, point_t position, point_t velocity)
{
    world_t *world = &game->world;
    if (world_count(world, THING_ROCK, OWNER_ANY) < MOST_ROCKS) {
        const int outline = dice_below(&world->dice, ROCK_OUTLINES);
        world_add(world, (thing_t){ .kind = THING_ROCK,
                                    .owner = OWNER_ENEMY,
                                    .type = size,
                                    .look = outline,
                                    .position = position,
                                    .velocity = velocity,
                                    .radius = asteroids_rules(game)->sizes[size].radius });
    }
}

static float kicked_axis(world_t *world, float speed, float fastest)
{
    const float width = world->field.width;
    const float kicked = speed + dice_between(&world->dice, -KICK, KICK) * width;
    const float kept = clampf(fabsf(kicked), SLOWEST * width, fastest * width);
    return kicked < 0 ? -kept : kept;
}

static point_t new_velocity(game_t *game, int size, point_t parent)
{
    const asteroids_rules_t *rules = asteroids_rules(game);
    if (rules->splitting != SPLIT_INHERITING) {
        return angle_vector(dice_between(&game->world.dice, 0, 360), rules->sizes[size].speed);
    }
    const float fastest = size == 0 ? FASTEST_NEW : FASTEST_FRAGMENT;
    const float x = kicked_axis(&game->world, parent.x, fastest);
    return (point_t){ x, kicked_axis(&game->world, parent.y, fastest) };
}

static point_t new_place(game_t *game, int index)
{
    world_t *world = &game->world;
    const rock_placing_t placing = asteroids_rules(game)->placing;
    if (placing == ROCKS_AT_MARKS) {
        return MARKS[(size_t)index % COUNT_OF(MARKS)];
    }
    point_t place = world_random_place(world, 0);
    if (placing == ROCKS_ON_EDGES) {
        const bool on_side = dice_chance(&world->dice, 0.5f);
        return on_side ? (point_t){ -world->field.width / 2, place.y }
                       : (point_t){ place.x, -world->field.height / 2 };
    }
    const thing_t *ship = world_find(world, THING_SHIP, OWNER_ANY);
    const point_t avoided = ship ? ship->position : (point_t){ 0, 0 };
    while (point_length(field_offset(&world->field, avoided, place)) <
           CLEARANCE * world->field.width) {
        place = world_random_place(world, 0);
    }
    return place;
}

void rocks_start_wave(game_t *game)
{
    const asteroids_rules_t *rules = asteroids_rules(game);
    seat_t *seat = asteroids_seat(game);
    const int count = rules->first_rocks + rules->more_rocks * seat->wave;
    for (int i = 0; i < count && i < rules->most_rocks; i++) {
        const point_t place = new_place(game, i);
        add_rock(game, 0, place, new_velocity(game, 0, (point_t){ 0, 0 }));
    }
    seat->wave++;
    seat->wave_ticks = 0;
    saucer_start_wave(game);
}

uint32_t rocks_break(game_t *game, thing_t *rock)
{
    const asteroids_rules_t *rules = asteroids_rules(game);
    const int smaller = rock->type + 1;
    rock->kind = THING_GONE;
    if (smaller < rules->size_count) {
        const point_t first = new_velocity(game, smaller, rock->velocity);
        point_t second = point_scale(first, -1);
        if (rules->splitting != SPLIT_OPPOSITE) {
            second = new_velocity(game, smaller, rock->velocity);
        }
        add_rock(game, smaller, rock->position, first);
        add_rock(game, smaller, rock->position, second);
    }
    world_burst(&game->world, (burst_t){ .position = rock->position,
                                         .radius = 0.7f * rock->radius,
                                         .growth = rules->burst_growth,
                                         .life_s = rules->burst_s,
                                         .colour = INK_ORANGE });
    const cue_t bang = smaller < rules->size_count ? CUE_BANG_MEDIUM : CUE_BANG_SMALL;
    world_cue(&game->world, rock->type == 0 ? CUE_BANG_LARGE : bang);
    game->asteroids.recent_hit_ticks = ticks_in(SAUCER_HOLD_BACK_S);
    return rules->sizes[rock->type].points;
}

void rocks_change_player(game_t *game)
{
    asteroids_t *state = &game->asteroids;
    world_t *world = &game->world;
    thing_t leaving[MOST_ROCKS];
    size_t count = 0;
    for (size_t i = 0; i < world->thing_count; i++) {
        if (world->things[i].kind == THING_ROCK) {
            leaving[count++] = world->things[i];
        }
    }
    memcpy(world->things, state->parked_rocks, state->parked_count * sizeof(thing_t));
    world->thing_count = state->parked_count;
    memcpy(state->parked_rocks, leaving, count * sizeof(thing_t));
    state->parked_count = count;
    state->player = 1 - state->player;
    if (world->thing_count == 0) {
        rocks_start_wave(game);
    }
}
