#include "core/asteroids/asteroids.h"

// Lengths are in field widths. The small saucer is larger than the arcade's, as the ship is.
static const struct {
    float radius;
    uint32_t points;
    cue_t cue;
} SIZES[] = {
    [SAUCER_LARGE] = { 0.019f, 200, CUE_SAUCER_LARGE },
    [SAUCER_SMALL] = { 0.013f, 1000, CUE_SAUCER_SMALL },
};

static const float SPEED = 0.12f, TURN_EVERY_S = 2.1f, FIRST_SHOT_S = 1.2f, RELOAD_S = 0.65f;
static const float FIRST_DUE_S = 8.3f, LONGEST_GAP_S = 9.1f, SHORTEST_GAP_S = 2.1f;
static const float GAP_STEP_S = 0.39f;
enum { ALWAYS_LARGE = 3, ALWAYS_SMALL_POINTS = 30000, SHARP_AIM_POINTS = 35000 };

static float gap_s(int saucers_before)
{
    return clampf(LONGEST_GAP_S - GAP_STEP_S * (float)saucers_before, SHORTEST_GAP_S,
                  LONGEST_GAP_S);
}

void saucer_start_wave(game_t *game)
{
    asteroids_seat(game)->saucer_due_ticks = ticks_in(FIRST_DUE_S);
}

static saucer_size_t choose_size(game_t *game)
{
    const seat_t *seat = asteroids_seat(game);
    if (asteroids_rules(game)->saucer_sizes == 1) {
        return SAUCER_LARGE;
    }
    if (seat->score >= ALWAYS_SMALL_POINTS) {
        return SAUCER_SMALL;
    }
    if (seat->saucers_seen < ALWAYS_LARGE) {
        return SAUCER_LARGE;
    }
    const float first_gap_s = gap_s(ALWAYS_LARGE);
    const float late = (first_gap_s - gap_s(seat->saucers_seen)) / (first_gap_s - SHORTEST_GAP_S);
    return dice_chance(&game->world.dice, 0.76f + 0.17f * late) ? SAUCER_SMALL : SAUCER_LARGE;
}

// A saucer that is due keeps away from a player who is busy with many rocks.
static bool is_held_back(game_t *game)
{
    const int wave = asteroids_seat(game)->wave, few = wave < 5 ? 5 + wave : 10;
    return game->asteroids.recent_hit_ticks > 0 &&
           world_count(&game->world, THING_ROCK, OWNER_ANY) >= few;
}

static void launch(game_t *game)
{
    world_t *world = &game->world;
    seat_t *seat = asteroids_seat(game);
    const saucer_size_t size = choose_size(game);
    const float side = dice_sign(&world->dice), width = world->field.width;
    const float y = world_random_place(world, 0).y;
    world_add(world, (thing_t){ .kind = THING_SAUCER,
                                .hits = asteroids_rules(game)->saucer_gun.hits,
                                .owner = OWNER_ENEMY,
                                .type = (int)size,
                                .position = { side * width / 2, y },
                                .velocity = { -side * SPEED * width, 0 },
                                .radius = SIZES[size].radius * width,
                                .life_ticks = (uint32_t)ticks_in(1 / SPEED) });
    game->asteroids.saucer_reload_ticks = ticks_in(FIRST_SHOT_S);
    seat->saucer_due_ticks = ticks_in(gap_s(seat->saucers_seen));
    seat->saucers_seen++;
}

static float choose_aim(game_t *game, const thing_t *saucer, const thing_t *ship)
{
    dice_t *dice = &game->world.dice;
    if (saucer->type == SAUCER_LARGE) {
        return dice_between(dice, 0, 360);
    }
    // At where the ship is now, with the sideways part of the saucer's own motion taken out.
    const point_t ahead = angle_vector(angle_of(point_sub(ship->position, saucer->position)), 1);
    const float speed = asteroids_rules(game)->saucer_gun.speed;
    const float sideways = point_cross(ahead, saucer->velocity);
    const point_t correction = { sqrtf(speed * speed - sideways * sideways), -sideways };
    const float error_deg = asteroids_seat(game)->score >= SHARP_AIM_POINTS ? 11 : 22;
    return angle_of(ahead) + angle_of(correction) + dice_between(dice, -error_deg, error_deg);
}

static void fly(game_t *game, thing_t *saucer)
{
    static const float CLIMBS[] = { 0, 0, 1, -1 };
    world_t *world = &game->world;
    world_cue(world, SIZES[saucer->type].cue);
    if ((saucer->age_ticks + 1) % (uint32_t)ticks_in(TURN_EVERY_S) == 0) {
        saucer->velocity.y =
            CLIMBS[dice_below(&world->dice, COUNT_OF(CLIMBS))] * fabsf(saucer->velocity.x);
    }
    const thing_t *ship = world_find(world, THING_SHIP, OWNER_ANY);
    if (ship && timer_run(&game->asteroids.saucer_reload_ticks)) {
        world_shoot(world, &asteroids_rules(game)->saucer_gun, saucer,
                    choose_aim(game, saucer, ship));
        game->asteroids.saucer_reload_ticks = ticks_in(RELOAD_S);
    }
}

void saucer_tick(game_t *game)
{
    if (asteroids_rules(game)->saucer_sizes == 0) {
        return;
    }
    timer_run(&game->asteroids.recent_hit_ticks);
    thing_t *saucer = world_find(&game->world, THING_SAUCER, OWNER_ANY);
    if (saucer) {
        fly(game, saucer);
        return;
    }
    if (game->asteroids.phase != SHIP_FLYING || !world_find(&game->world, THING_ROCK, OWNER_ANY)) {
        return;
    }
    const bool due = timer_run(&asteroids_seat(game)->saucer_due_ticks);
    if (due && !is_held_back(game)) {
        launch(game);
    }
}

uint32_t saucer_break(game_t *game, thing_t *saucer)
{
    world_burst(&game->world, (burst_t){ .position = saucer->position,
                                         .radius = saucer->radius,
                                         .growth = 4,
                                         .life_s = 0.8f,
                                         .colour = INK_MAGENTA });
    world_cue(&game->world, CUE_BANG_LARGE);
    saucer->kind = THING_GONE;
    return SIZES[saucer->type].points;
}
