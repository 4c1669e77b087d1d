// The demo pilot shoots whatever threatens it soonest, or else whatever is quickest to hit, and
// runs from what it cannot shoot in time.
#include "core/aim.h"
#include "core/asteroids/asteroids.h"

enum { THINK_TICKS = 6 };

static const float TRIGGER_S = 0.15f; // a quick finger
static const float WORRY_S = 2.5f, DODGE_S = 0.9f, PANIC_S = 0.12f;
static const float SAFE_GAP = 0.012f, CRUISING_SPEED = 0.07f; // in field widths

typedef struct {
    const thing_t *target, *threat;
    float heading_deg, cost_s;
    float flight_s, impact_s;
} pilot_survey_t;

static bool is_target(const thing_t *thing)
{
    return thing->kind == THING_ROCK || thing->kind == THING_SAUCER;
}

static void weigh_target(const game_t *game, const thing_t *ship, const thing_t *target,
                         float near_s, pilot_survey_t *survey)
{
    const asteroids_rules_t *rules = asteroids_rules(game);
    const aim_t aim = aim_lead(&rules->field, &rules->gun, ship, target);
    const float turn_deg = fabsf(angle_between(ship->heading_deg, aim.heading_deg));
    float cost_s = aim.flight_s + turn_deg / rules->engine.turn_deg_s;
    if (near_s < WORRY_S) {
        cost_s += 2 * (near_s - WORRY_S) - 2;
    }
    if (target->kind == THING_SAUCER) {
        cost_s -= 1.5f;
    }
    if (cost_s < survey->cost_s && !aim_is_doomed(&game->world, target, ship->owner)) {
        survey->target = target;
        survey->cost_s = cost_s;
        survey->heading_deg = aim.heading_deg;
        survey->flight_s = aim.flight_s;
    }
}

static pilot_survey_t look_around(const game_t *game, const thing_t *ship)
{
    const world_t *world = &game->world;
    pilot_survey_t survey = { .heading_deg = ship->heading_deg,
                              .cost_s = INFINITY,
                              .impact_s = INFINITY };
    for (size_t i = 0; i < world->thing_count; i++) {
        const thing_t *thing = &world->things[i];
        if (thing->owner != OWNER_ENEMY) {
            continue;
        }
        const float near_s =
            time_to_touch(&world->field, ship, thing, SAFE_GAP * world->field.width);
        if (is_target(thing)) {
            weigh_target(game, ship, thing, near_s, &survey);
        }
        const float impact_s =
            near_s < WORRY_S ? time_to_touch(&world->field, ship, thing, 1) : INFINITY;
        if (impact_s < survey.impact_s) {
            survey.impact_s = impact_s;
            survey.threat = thing;
        }
    }
    return survey;
}

// Whether a moment's thrust would leave the ship out of harm's way for a while.
static bool way_ahead_is_clear(const game_t *game, const thing_t *ship, float clear_s)
{
    const world_t *world = &game->world;
    thing_t moved = *ship;
    thing_fly(&moved, &asteroids_rules(game)->engine, BUTTON_THRUST, 0.4f);
    for (size_t i = 0; i < world->thing_count; i++) {
        const thing_t *thing = &world->things[i];
        if (thing->owner == OWNER_ENEMY &&
            time_to_touch(&world->field, &moved, thing, 3) < clear_s) {
            return false;
        }
    }
    return true;
}

static bool wants_thrust(const game_t *game, const thing_t *ship, const pilot_survey_t *survey)
{
    if (survey->impact_s < DODGE_S) {
        return way_ahead_is_clear(game, ship, DODGE_S);
    }
    const point_t ahead = angle_vector(ship->heading_deg, 1);
    const float cruising = CRUISING_SPEED * game->world.field.width;
    const bool brakes = point_dot(ahead, ship->velocity) < -cruising / 2;
    const bool hunts = survey->target && survey->flight_s > 0.7f &&
                       point_length(ship->velocity) < cruising &&
                       fabsf(angle_between(ship->heading_deg, survey->heading_deg)) < 20;
    return (brakes || hunts) && way_ahead_is_clear(game, ship, WORRY_S);
}

static bool has_a_shot(const game_t *game, const thing_t *ship)
{
    const world_t *world = &game->world;
    const thing_t shot = gun_shot(&asteroids_rules(game)->gun, ship, ship->heading_deg);
    for (size_t i = 0; i < world->thing_count; i++) {
        const thing_t *thing = &world->things[i];
        if (is_target(thing) && aim_will_hit(&world->field, &shot, thing) &&
            !aim_is_doomed(world, thing, ship->owner)) {
            return true;
        }
    }
    return false;
}

// Returns the buttons to tap.
static unsigned think(game_t *game, const thing_t *ship)
{
    asteroids_t *state = &game->asteroids;
    const pilot_survey_t survey = look_around(game, ship);
    state->pilot.heading_deg = survey.heading_deg;
    state->pilot.thrust = wants_thrust(game, ship, &survey);
    if (state->pilot.trigger_ticks == 0 && has_a_shot(game, ship)) {
        state->pilot.trigger_ticks = ticks_in(TRIGGER_S);
        return BUTTON_FIRE;
    }
    const bool lost =
        survey.threat && survey.impact_s < PANIC_S &&
        !(is_target(survey.threat) && aim_is_doomed(&game->world, survey.threat, ship->owner));
    return lost ? BUTTON_HYPERSPACE : 0;
}

tick_input_t asteroids_pilot(game_t *game)
{
    asteroids_t *state = &game->asteroids;
    const thing_t *ship = world_find(&game->world, THING_SHIP, OWNER_ANY);
    if (!ship) {
        return (tick_input_t){ 0 };
    }
    timer_run(&state->pilot.trigger_ticks);
    unsigned buttons = 0;
    if (ship->age_ticks % THINK_TICKS == 0) {
        buttons = think(game, ship);
    }
    buttons |= aim_steer(ship, &asteroids_rules(game)->engine, state->pilot.heading_deg);
    buttons |= state->pilot.thrust ? BUTTON_THRUST : 0;
    return (tick_input_t){ .buttons = { (uint8_t)buttons } };
}
