// The computer's pilot. In order of urgency it dodges, keeps its orbit clear of the sun, and
// attacks. It has a player's controls and no more; the levels differ in what they foresee.
#include "core/aim.h"
#include "core/spacewar/spacewar.h"

typedef struct {
    int think_ticks;
    float foresight_s; // for torpedoes coming its way; 0 never dodges
    bool jumps;
    float lead; // the share of the enemy's motion that it allows for
    float aim_error_deg;
    float trigger_s; // between shots, on average
    float daring_s;  // without a sun, it closes in until its missiles take only this long
} skill_t;

static const skill_t SKILLS[LEVEL_COUNT] = {
    { .think_ticks = 48, .lead = 0.6f, .aim_error_deg = 18, .trigger_s = 2.5f, .daring_s = 8 },
    { .think_ticks = 30,
      .foresight_s = 2,
      .lead = 0.9f,
      .aim_error_deg = 10,
      .trigger_s = 1.6f,
      .daring_s = 6 },
    { .think_ticks = 12,
      .foresight_s = 4,
      .jumps = true,
      .lead = 1,
      .aim_error_deg = 1,
      .trigger_s = 0.8f,
      .daring_s = 4 },
};

static const float STEP_S = 0.25f, SAFE_GAP = 7, LAST_MOMENT_S = 0.3f;
static const float LOWEST_ORBIT = 55, HIGHEST_ORBIT = 470; // from the sun's centre
static const float PATIENCE_S = 45;                        // after which any shot will do

static void coast(const spacewar_rules_t *rules, thing_t *ship, float duration_s)
{
    ship->position = point_add(ship->position, point_scale(ship->velocity, duration_s / 2));
    spacewar_fall(rules, ship, duration_s);
    ship->position = field_wrap(
        &rules->field, point_add(ship->position, point_scale(ship->velocity, duration_s / 2)));
}

typedef struct {
    const thing_t *things[WORLD_MAX_THINGS];
    size_t count;
} dangers_t;

// Leaves out what no manoeuvre or fall could bring into the ship's way.
static void find_dangers(const game_t *game, const thing_t *ship, float foresight_s,
                         dangers_t *dangers)
{
    const world_t *world = &game->world;
    const float swerve = 30 + spacewar_rules(game)->engine.thrust * foresight_s;
    dangers->count = 0;
    for (size_t i = 0; i < world->thing_count; i++) {
        const thing_t *thing = &world->things[i];
        if (thing != ship && thing->kind != THING_GONE &&
            time_to_touch(&world->field, ship, thing, swerve) < foresight_s) {
            dangers->things[dangers->count++] = thing;
        }
    }
}

// How long the ship would last if it held some buttons for `hold_s` and then coasted.
static float survival_s(const spacewar_rules_t *rules, thing_t ship, const dangers_t *dangers,
                        unsigned buttons, float hold_s, float foresight_s, float gap)
{
    for (int step = 0; (float)step * STEP_S < foresight_s; step++) {
        const float now_s = (float)step * STEP_S;
        thing_fly(&ship, &rules->engine, now_s < hold_s ? buttons : 0, STEP_S);
        for (size_t i = 0; i < dangers->count; i++) {
            thing_t danger = *dangers->things[i];
            danger.position = point_add(danger.position, point_scale(danger.velocity, now_s));
            const float touch_s = time_to_touch(&rules->field, &ship, &danger, gap);
            const bool spent = danger.life_ticks > 0 &&
                               now_s > (float)(danger.life_ticks - danger.age_ticks) * TICK_S;
            if (touch_s < STEP_S && !spent && (touch_s > 0 || step > 0)) {
                return now_s + touch_s;
            }
        }
        coast(rules, &ship, STEP_S);
    }
    return foresight_s;
}

// Returns true if the ship is in danger, and then gives it its best way out.
static bool dodge(const game_t *game, const skill_t *skill, const thing_t *ship,
                  const dangers_t *dangers, spacewar_mind_t *mind)
{
    static const unsigned WAYS[] = { BUTTON_THRUST, BUTTON_THRUST | BUTTON_LEFT,
                                     BUTTON_THRUST | BUTTON_RIGHT };
    const spacewar_rules_t *rules = spacewar_rules(game);
    float best_s = survival_s(rules, *ship, dangers, 0, 0, skill->foresight_s, SAFE_GAP);
    if (best_s >= skill->foresight_s) {
        return false;
    }
    if (skill->jumps && rules->hyperspace &&
        survival_s(rules, *ship, dangers, 0, 0, LAST_MOMENT_S, 1) < LAST_MOMENT_S) {
        mind->buttons = BUTTON_HYPERSPACE;
        return true;
    }
    // A weak engine must burn all the way to make a difference.
    const float hold_s = clampf(60 / rules->engine.thrust, 0, skill->foresight_s);
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        const float way_s =
            survival_s(rules, *ship, dangers, WAYS[i], hold_s, skill->foresight_s, SAFE_GAP);
        if (way_s > best_s + STEP_S) {
            best_s = way_s;
            mind->buttons = WAYS[i];
        }
    }
    return mind->buttons != 0;
}

static void burn_towards(const thing_t *ship, float heading_deg, spacewar_mind_t *mind)
{
    mind->heading_deg = heading_deg;
    if (fabsf(angle_between(ship->heading_deg, heading_deg)) < 35) {
        mind->buttons |= BUTTON_THRUST;
    }
}

// Returns true while the orbit needs the engine: it would graze the sun, or leave the field.
static bool keep_orbit(const spacewar_rules_t *rules, const thing_t *ship, spacewar_mind_t *mind)
{
    const float distance = point_length(ship->position);
    const float momentum = point_cross(ship->position, ship->velocity);
    const float energy = point_dot(ship->velocity, ship->velocity) / 2 - rules->gravity / distance;
    const float rectum = momentum * momentum / rules->gravity;
    const float eccentricity = sqrtf(clampf(1 + 2 * energy * rectum / rules->gravity, 0, INFINITY));
    const float low_point = rectum / (1 + eccentricity);
    const float wanted = mind->climbing ? mind->low_point : LOWEST_ORBIT;
    mind->climbing = low_point < wanted && distance > wanted;
    if (mind->climbing) {
        // From rest, the way that the ship already faces is the quicker.
        const float facing = point_cross(ship->position, angle_vector(ship->heading_deg, 300));
        burn_towards(
            ship, angle_of(ship->position) + (momentum + facing / 300 < 0 ? -90.0f : 90.0f), mind);
        return true;
    }
    if (rectum > HIGHEST_ORBIT * (1 - eccentricity) && low_point > 1.3f * LOWEST_ORBIT) {
        burn_towards(ship, angle_of(ship->velocity) + 180, mind);
        return true;
    }
    return false;
}

// Follows the enemy's fall round the sun until a torpedo fired now could be there.
static aim_t take_aim(const spacewar_rules_t *rules, const skill_t *skill, const thing_t *ship,
                      thing_t enemy)
{
    enemy.velocity = point_lerp(ship->velocity, enemy.velocity, skill->lead);
    thing_t gunner = *ship;
    gun_t gun = rules->gun;
    aim_t aim = aim_lead(&rules->field, &gun, &gunner, &enemy);
    const aim_t straight = aim;
    float flown_s = 0;
    while (rules->gravity > 0 && aim.flight_s > STEP_S) {
        if (flown_s > gun.life_s) {
            return (aim_t){ straight.heading_deg, INFINITY };
        }
        coast(rules, &enemy, STEP_S);
        gunner.position = point_add(gunner.position, point_scale(gunner.velocity, STEP_S));
        gun.muzzle += gun.speed * STEP_S;
        flown_s += STEP_S;
        aim = aim_lead(&rules->field, &gun, &gunner, &enemy);
    }
    return (aim_t){ aim.heading_deg, aim.flight_s + flown_s };
}

static void reset_trigger(game_t *game, const skill_t *skill, spacewar_mind_t *mind)
{
    dice_t *dice = &game->world.dice;
    mind->trigger_ticks = ticks_in(skill->trigger_s * dice_between(dice, 0.7f, 1.3f));
    mind->aim_error_deg = dice_between(dice, -skill->aim_error_deg, skill->aim_error_deg);
}

static void attack(game_t *game, const skill_t *skill, const thing_t *ship,
                   const dangers_t *dangers, spacewar_mind_t *mind)
{
    const spacewar_rules_t *rules = spacewar_rules(game);
    const thing_t *enemy = world_find(&game->world, THING_SHIP, 1 - ship->owner);
    if (!enemy) {
        mind->heading_deg = ship->heading_deg;
        return;
    }
    const aim_t aim = take_aim(rules, skill, ship, *enemy);
    mind->heading_deg = aim.heading_deg + mind->aim_error_deg;
    const float off_deg = fabsf(angle_between(ship->heading_deg, mind->heading_deg));
    const bool sunless = rules->gravity == 0;
    const bool in_range = aim.flight_s < (sunless ? 1.25f * skill->daring_s : rules->gun.life_s);
    const bool impatient = (float)game->spacewar.round_ticks * TICK_S > PATIENCE_S;
    if (mind->trigger_ticks == 0 && off_deg < 3 && (in_range || impatient)) {
        mind->buttons |= BUTTON_FIRE;
        reset_trigger(game, skill, mind);
    } else if (sunless && off_deg < 25 && aim.flight_s > skill->daring_s &&
               survival_s(rules, *ship, dangers, BUTTON_THRUST, 0.5f, skill->foresight_s,
                          SAFE_GAP) >= skill->foresight_s) {
        mind->buttons |= BUTTON_THRUST;
    }
}

static void think(game_t *game, const skill_t *skill, const thing_t *ship, spacewar_mind_t *mind)
{
    const spacewar_rules_t *rules = spacewar_rules(game);
    if (mind->low_point == 0) {
        mind->low_point = LOWEST_ORBIT * dice_between(&game->world.dice, 1.3f, 3.5f);
        reset_trigger(game, skill, mind);
    }
    dangers_t dangers;
    find_dangers(game, ship, skill->foresight_s, &dangers);
    mind->buttons = 0;
    mind->dodging = dodge(game, skill, ship, &dangers, mind);
    const bool has_fuel = game->spacewar.crafts[ship->owner].fuel_ticks > 0;
    bool busy = mind->dodging;
    if (!busy && rules->gravity > 0 && has_fuel) {
        busy = keep_orbit(rules, ship, mind);
    }
    if (!busy) {
        attack(game, skill, ship, &dangers, mind);
    }
    if (skill->jumps && spacewar_meets_sun(rules, ship, LAST_MOMENT_S)) {
        mind->buttons |= BUTTON_HYPERSPACE;
    }
}

unsigned spacewar_opponent(game_t *game, const thing_t *ship)
{
    const skill_t *skill = &SKILLS[game->spacewar.levels[ship->owner] - 1];
    spacewar_mind_t *mind = &game->spacewar.crafts[ship->owner].mind;
    timer_run(&mind->trigger_ticks);
    mind->buttons &= ~(unsigned)BUTTON_FIRE;
    if (timer_run(&mind->think_ticks)) {
        think(game, skill, ship, mind);
        mind->think_ticks = skill->think_ticks;
    }
    const unsigned steering = aim_steer(ship, &spacewar_rules(game)->engine, mind->heading_deg);
    return mind->buttons | (mind->dodging ? 0 : steering);
}
