// The waves, and how each kind of attacker moves.
#include "core/turret/turret.h"

static const struct {
    float speed, radius;
    int armour, first_wave;
    uint32_t points;
} KINDS[ATTACKER_COUNT] = {
    [ATTACKER_DART] = { 23, 6.5f, 0, 1, 50 },     [ATTACKER_WEAVER] = { 16, 7.5f, 0, 1, 75 },
    [ATTACKER_SPINNER] = { 12, 7.5f, 0, 2, 100 }, [ATTACKER_HULK] = { 9, 11, 3, 3, 200 },
    [ATTACKER_GUNSHIP] = { 24, 8.5f, 1, 4, 300 }, [ATTACKER_BOLT] = { 24, 4, 0, 0, 25 },
    [ATTACKER_POD] = { 30, 7, 0, 0, 0 },
};

enum { MOST_ATTACKERS = 12, REPAIRS_PER_WAVE = 2, POINTS_PER_LAYER = 25 };

static const float REST_S = 2.5f, FIRST_GAP_S = 2.4f;
static const float SPEED_GAIN = 0.06f, RATE_GAIN = 0.16f; // added by each wave, as shares
static const float IN_SIGHT = 108, GUNSHIP_RANGE = 92, POD_HEIGHT = 80;
static const float WEAVE_S = 2.6f, BOLT_GAP_S = 3.5f;

uint32_t attacker_points(const thing_t *attacker)
{
    return KINDS[attacker->type].points;
}

colour_t attacker_ink(const thing_t *attacker)
{
    const colour_t inks[ATTACKER_COUNT] = { INK_RED,     INK_YELLOW, INK_MAGENTA, INK_ORANGE,
                                            INK_MAGENTA, INK_RED,    INK_GREEN };
    return inks[attacker->type];
}

static thing_t *add(game_t *game, attacker_t type, point_t position)
{
    const int hand = dice_chance(&game->world.dice, 0.5f) ? 1 : -1;
    return world_add(&game->world, (thing_t){ .kind = THING_ATTACKER,
                                              .owner = OWNER_ENEMY,
                                              .type = (int)type,
                                              .look = hand,
                                              .armour = KINDS[type].armour,
                                              .position = position,
                                              .radius = KINDS[type].radius,
                                              .edge = EDGE_IGNORED });
}

// A wave opens with the kind that it introduces.
static attacker_t choose_kind(game_t *game, bool first)
{
    int newest = 0;
    while (newest + 1 < ATTACKER_BOLT && KINDS[newest + 1].first_wave <= game->turret.wave) {
        newest++;
    }
    if (first) {
        return (attacker_t)newest;
    }
    if (dice_chance(&game->world.dice, 0.2f)) {
        return ATTACKER_DART;
    }
    return (attacker_t)dice_below(&game->world.dice, newest + 1);
}

// Attackers come in loose groups, so that the order in which they are taken matters.
static void send_attacker(game_t *game, bool first)
{
    world_t *world = &game->world;
    turret_t *turret = &game->turret;
    const float spread_deg = dice_chance(&world->dice, 0.35f) ? 180 : 30;
    turret->front_deg =
        angle_wrap(turret->front_deg + dice_between(&world->dice, -spread_deg, spread_deg));
    const attacker_t type = choose_kind(game, first);
    const point_t way = angle_vector(turret->front_deg, 1);
    const float across = fabsf(way.x) / (world->field.width / 2 + KINDS[type].radius);
    const float up = fabsf(way.y) / (world->field.height / 2 + KINDS[type].radius);
    add(game, type, point_scale(way, 1 / (across > up ? across : up)));
}

static void send_pod(game_t *game)
{
    world_t *world = &game->world;
    const float side = dice_sign(&world->dice), half = world->field.width / 2;
    thing_t *pod =
        add(game, ATTACKER_POD, (point_t){ side * half, dice_sign(&world->dice) * POD_HEIGHT });
    pod->velocity.x = -side * KINDS[ATTACKER_POD].speed;
    pod->edge = EDGE_ENDS;
}

static int wave_size(int wave)
{
    return 5 + 2 * wave;
}

static void start_wave(game_t *game)
{
    turret_t *turret = &game->turret;
    if (turret->wave > 0) {
        for (int sector = 0; sector < SHIELD_SECTORS; sector++) {
            game->points[0] +=
                (uint32_t)(turret->shields[sector] * turret->wave * POINTS_PER_LAYER);
        }
        siege_mend(game, REPAIRS_PER_WAVE);
        world_cue(&game->world, CUE_REWARD);
    } else {
        turret->front_deg = ANGLE_UP;
    }
    turret->wave++;
    turret->waiting = wave_size(turret->wave);
    turret->rest_ticks = ticks_in(REST_S);
    turret->spawn_ticks = 0;
}

void attackers_send(game_t *game)
{
    turret_t *turret = &game->turret;
    const int present = world_count(&game->world, THING_ATTACKER, OWNER_ANY);
    if (turret->waiting == 0) {
        if (present == 0) {
            start_wave(game);
        }
        return;
    }
    if (!timer_run(&turret->rest_ticks)) {
        return;
    }
    const bool due = timer_run(&turret->spawn_ticks);
    if (due && present < MOST_ATTACKERS) {
        const int size = wave_size(turret->wave);
        send_attacker(game, turret->waiting == size);
        turret->waiting--;
        if (turret->waiting == size / 2 && turret->wave > 1) {
            send_pod(game);
        }
        turret->spawn_ticks = ticks_in(FIRST_GAP_S / (1 + RATE_GAIN * (float)(turret->wave - 1)));
    }
}

// Its speeds towards the turret and round it, as shares of the kind's own.
static point_t motion_of(const thing_t *attacker, float distance)
{
    const float hand = (float)attacker->look;
    switch (attacker->type) {
    case ATTACKER_WEAVER: {
        const float phase_deg = (float)attacker->age_ticks * TICK_S * 360 / WEAVE_S;
        return (point_t){ 1, hand * angle_vector(phase_deg, 2.2f).x };
    }
    case ATTACKER_SPINNER:
        return distance > IN_SIGHT ? (point_t){ 2, 0 } : (point_t){ 1, hand * distance / 30 };
    case ATTACKER_GUNSHIP:
        return distance > GUNSHIP_RANGE ? (point_t){ 1, 0 } : (point_t){ 0.04f, hand };
    default:
        return (point_t){ 1, 0 };
    }
}

static void steer(game_t *game, thing_t *attacker)
{
    const float distance = point_length(attacker->position);
    if (distance < 1) {
        return;
    }
    const float speed_factor = 1 + SPEED_GAIN * (float)(game->turret.wave - 1);
    const point_t in = point_scale(attacker->position, -KINDS[attacker->type].speed / distance);
    const point_t motion = motion_of(attacker, distance);
    // Only the approach quickens, so the barrel can always keep up with what circles.
    attacker->velocity = point_add(point_scale(in, motion.x * speed_factor),
                                   point_scale((point_t){ in.y, -in.x }, motion.y));
}

void attackers_steer(game_t *game)
{
    world_t *world = &game->world;
    for (size_t i = 0; i < world->thing_count; i++) {
        thing_t *attacker = &world->things[i];
        if (attacker->kind != THING_ATTACKER || attacker->type == ATTACKER_POD) {
            continue;
        }
        steer(game, attacker);
        if (attacker->type == ATTACKER_GUNSHIP && point_length(attacker->position) < IN_SIGHT &&
            attacker->age_ticks % (uint32_t)ticks_in(BOLT_GAP_S) == 0 &&
            world_count(world, THING_ATTACKER, OWNER_ANY) < MOST_ATTACKERS) {
            add(game, ATTACKER_BOLT, attacker->position);
            world_cue(world, CUE_ENEMY_SHOT);
        }
    }
}
