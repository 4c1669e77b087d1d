#include "core/asteroids/asteroids.h"

static const float NEXT_WAVE_S = 2.1f, ANNOUNCE_S = 2.1f, AFTER_WRECK_S = 0.26f;
static const float HYPERSPACE_S = 0.78f;
static const float HYPERSPACE_MARGIN = 0.09f, SAFE_SQUARE = 0.25f; // in field widths
static const float SLOWEST_BEAT_S = 0.85f, FASTEST_BEAT_S = 0.2f, QUICKENING_S = 42;

// Without lives, clearing the field earns points for each second under par.
enum { PAR_S = 180, POINTS_PER_SECOND = 20 };

static void enter(asteroids_t *state, ship_phase_t phase, float duration_s)
{
    state->phase = phase;
    state->phase_ticks = ticks_in(duration_s);
}

static thing_t *launch_ship(game_t *game, point_t position, float heading_deg)
{
    enter(&game->asteroids, SHIP_FLYING, 0);
    return world_add(&game->world, (thing_t){ .kind = THING_SHIP,
                                              .hits = THING_ROCK,
                                              .owner = game->asteroids.player,
                                              .position = position,
                                              .heading_deg = heading_deg,
                                              .radius = asteroids_rules(game)->ship_radius });
}

static bool is_changed_by(const void *row, setting_t setting, int value)
{
    const asteroids_rules_t *rules = row;
    if (rules->lives == 0) {
        return false;
    }
    return (setting == SETTING_LIVES && value != rules->lives) ||
           (setting == SETTING_BONUS && (uint32_t)value != rules->extra_life_points);
}

// The operator's value for a setting that is changed, and otherwise the rule set's own.
static int value_of(const game_t *game, setting_t setting, int own)
{
    const settings_t *settings = &game->setup.settings;
    return settings->steps[setting] != 0 ? settings_value(settings, setting) : own;
}

static void start(game_t *game)
{
    const asteroids_rules_t *rules = asteroids_rules(game);
    game->world.field = rules->field;
    game->world.thing_count = 0;
    game->asteroids = (asteroids_t){ .next_wave_ticks = ticks_in(NEXT_WAVE_S) };
    for (int player = 0; player < game->players; player++) {
        game->asteroids.seats[player].lives = value_of(game, SETTING_LIVES, rules->lives);
    }
    if (game->players > 1) {
        enter(&game->asteroids, SHIP_ANNOUNCED, ANNOUNCE_S);
    } else {
        launch_ship(game, (point_t){ 0, 0 }, ANGLE_UP);
    }
    rocks_start_wave(game);
}

static void award(game_t *game, uint32_t points)
{
    const int own_step = (int)asteroids_rules(game)->extra_life_points;
    const uint32_t step = (uint32_t)value_of(game, SETTING_BONUS, own_step);
    seat_t *seat = asteroids_seat(game);
    if (step && (seat->score + points) / step > seat->score / step) {
        seat->lives++;
        world_cue(&game->world, CUE_REWARD);
    }
    seat->score += points;
    uint32_t *best = &game->points[game->asteroids.player];
    *best = seat->score > *best ? seat->score : *best;
}

static void wreck_ship(game_t *game, thing_t *ship)
{
    const asteroids_rules_t *rules = asteroids_rules(game);
    world_wreck(&game->world, ship, &ASTEROIDS_SHIP, rules->ship_size, rules->wreck_s,
                asteroids_ink(ship->owner));
    if (rules->lives > 0) {
        asteroids_seat(game)->lives--;
    }
    enter(&game->asteroids, SHIP_WRECKED, rules->wreck_s);
}

static void fly(game_t *game, thing_t *ship)
{
    const asteroids_rules_t *rules = asteroids_rules(game);
    asteroids_t *state = &game->asteroids;
    const unsigned held = either(game->held), pressed = either(game->pressed);
    if (rules->hyperspace && (pressed & BUTTON_HYPERSPACE)) {
        state->heading_deg = ship->heading_deg;
        ship->kind = THING_GONE;
        enter(state, SHIP_IN_HYPERSPACE, HYPERSPACE_S);
        world_cue(&game->world, CUE_HYPERSPACE);
        return;
    }
    thing_fly(ship, &rules->engine, held, TICK_S);
    if (ship->thrusting) {
        world_cue(&game->world, CUE_THRUST);
    }
    const bool reloaded = timer_run(&state->reload_ticks);
    const bool repeats = reloaded && rules->gun.reload_s > 0;
    if ((repeats ? held : pressed) & BUTTON_FIRE) {
        world_shoot(&game->world, &rules->gun, ship, ship->heading_deg);
        state->reload_ticks = ticks_in(rules->gun.reload_s);
    }
}

// The emptier the field, the likelier the ship is to blow up.
static void leave_hyperspace(game_t *game)
{
    world_t *world = &game->world;
    const point_t place = world_random_place(world, HYPERSPACE_MARGIN * world->field.width);
    thing_t *ship = launch_ship(game, place, game->asteroids.heading_deg);
    const int rocks = world_count(world, THING_ROCK, OWNER_ANY);
    const int risk_in_32 = rocks <= 4 ? 8 : 8 - (rocks - 3) / 2;
    if (dice_below(&world->dice, 32) < risk_in_32) {
        wreck_ship(game, ship);
    }
}

static void clear_wreck(game_t *game)
{
    asteroids_t *state = &game->asteroids;
    thing_t *saucer = world_find(&game->world, THING_SAUCER, OWNER_ANY);
    if (saucer) {
        saucer->kind = THING_GONE;
    }
    if (asteroids_rules(game)->lives == 0) {
        start(game);
    } else if (state->seats[1 - state->player].lives > 0) {
        rocks_change_player(game);
        enter(state, SHIP_ANNOUNCED, ANNOUNCE_S);
    } else if (asteroids_seat(game)->lives > 0) {
        enter(state, SHIP_WAITING, AFTER_WRECK_S);
    } else {
        game->over = true;
    }
}

static bool centre_is_clear(const world_t *world)
{
    const float half = SAFE_SQUARE * world->field.width / 2;
    for (size_t i = 0; i < world->thing_count; i++) {
        const thing_t *rock = &world->things[i];
        if (rock->kind == THING_ROCK && fabsf(rock->position.x) < half &&
            fabsf(rock->position.y) < half) {
            return false;
        }
    }
    return true;
}

static void tick_ship(game_t *game)
{
    asteroids_t *state = &game->asteroids;
    if (game->over || !timer_run(&state->phase_ticks)) {
        return;
    }
    switch (state->phase) {
    case SHIP_FLYING:
        fly(game, world_find(&game->world, THING_SHIP, OWNER_ANY));
        break;
    case SHIP_IN_HYPERSPACE:
        leave_hyperspace(game);
        break;
    case SHIP_WRECKED:
        clear_wreck(game);
        break;
    case SHIP_ANNOUNCED:
    case SHIP_WAITING:
        state->phase = SHIP_WAITING;
        if (centre_is_clear(&game->world)) {
            launch_ship(game, (point_t){ 0, 0 }, ANGLE_UP);
        }
        break;
    }
}

// Returns the points that the thing is worth.
static uint32_t destroy(game_t *game, thing_t *thing)
{
    switch (thing->kind) {
    case THING_ROCK:
        return rocks_break(game, thing);
    case THING_SAUCER:
        return saucer_break(game, thing);
    case THING_SHIP:
        wreck_ship(game, thing);
        return 0;
    default:
        thing->kind = THING_GONE;
        return 0;
    }
}

// Each thing takes part in its earliest collision only.
static void collide(game_t *game)
{
    contact_t contacts[WORLD_MAX_CONTACTS];
    const size_t count = world_contacts(&game->world, contacts);
    for (size_t i = 0; i < count; i++) {
        thing_t *a = contacts[i].a, *b = contacts[i].b;
        if (a->kind != THING_GONE && b->kind != THING_GONE) {
            uint32_t points = destroy(game, a);
            points += destroy(game, b);
            if (a->owner != OWNER_ENEMY && !game->over) {
                award(game, points);
            }
        }
    }
}

static void beat(game_t *game)
{
    asteroids_t *state = &game->asteroids;
    const int wave_ticks = asteroids_seat(game)->wave_ticks;
    asteroids_seat(game)->wave_ticks++;
    if (timer_run(&state->beat_ticks)) {
        const float quickening = clampf((float)wave_ticks * TICK_S / QUICKENING_S, 0, 1);
        state->beat_ticks =
            ticks_in(SLOWEST_BEAT_S + (FASTEST_BEAT_S - SLOWEST_BEAT_S) * quickening);
        world_cue(&game->world, state->beat_high ? CUE_BEAT_HIGH : CUE_BEAT_LOW);
        state->beat_high = !state->beat_high;
    }
}

static void tick_wave(game_t *game)
{
    asteroids_t *state = &game->asteroids;
    if (world_find(&game->world, THING_ROCK, OWNER_ANY)) {
        state->next_wave_ticks = ticks_in(NEXT_WAVE_S);
        if (state->phase == SHIP_FLYING || state->phase == SHIP_IN_HYPERSPACE) {
            beat(game);
        }
    } else if (asteroids_rules(game)->lives == 0) {
        if (state->phase == SHIP_FLYING) {
            const int spare_s = PAR_S - asteroids_seat(game)->wave_ticks / TICKS_PER_SECOND;
            award(game, spare_s > 0 ? (uint32_t)spare_s * POINTS_PER_SECOND : 0);
            world_cue(&game->world, CUE_REWARD);
            start(game);
        }
    } else {
        const bool due = timer_run(&state->next_wave_ticks);
        if (due && !world_find(&game->world, THING_SAUCER, OWNER_ANY)) {
            rocks_start_wave(game);
        }
    }
}

static void tick(game_t *game, const tick_input_t *input)
{
    (void)input;
    tick_ship(game);
    saucer_tick(game);
    collide(game);
    tick_wave(game);
}

static size_t list_hints(const game_t *game, hint_t hints[MOST_HINTS])
{
    hints[0] = (hint_t){ "TURN", { BUTTON_LEFT | BUTTON_RIGHT }, NULL };
    hints[1] = (hint_t){ "THRUST", { BUTTON_THRUST }, NULL };
    hints[2] = (hint_t){ "FIRE", { BUTTON_FIRE }, NULL };
    hints[3] = (hint_t){ "JUMP", { BUTTON_HYPERSPACE }, NULL };
    return asteroids_rules(game)->hyperspace ? 4 : 3;
}

const game_type_t ASTEROIDS = {
    .name = "asteroids",
    .title = "ASTEROIDS",
    .start = start,
    .pilot = asteroids_pilot,
    .tick = tick,
    .draw = asteroids_draw,
    .hints = list_hints,
    .is_changed_by = is_changed_by,
};
