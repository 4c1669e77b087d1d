// The demo pilot uses the pointer as a person would. It takes the attacker that is quickest to
// reach, unless another is about to strike. With nothing to shoot, it sweeps about.
#include "core/aim.h"
#include "core/turret/turret.h"

enum { THINK_TICKS = 6 };

static const float URGENCY = 0.45f; // what a second less to impact is worth, in seconds of turning
static const float POD_WORTH_S = 3, CURSOR_SPEED = 500, SWEEP_DISTANCE = 90;

static float cost_s(const game_t *game, const thing_t *attacker, float heading_deg)
{
    const float turn_s =
        fabsf(angle_between(game->turret.barrel_deg, heading_deg)) / turret_rules(game)->turn_deg_s;
    const float distance = point_length(attacker->position);
    const float closing = -point_dot(attacker->position, attacker->velocity) / distance;
    const bool direct = attacker->type != ATTACKER_POD && attacker->type != ATTACKER_GUNSHIP;
    const float impact_s =
        direct && closing > 0 ? (distance - SHIELD_RADIUS) / closing : POD_WORTH_S;
    return turn_s + URGENCY * impact_s;
}

static void choose_target(game_t *game)
{
    const world_t *world = &game->world;
    turret_t *turret = &game->turret;
    const thing_t gunner = turret_thing(turret);
    float best_s = INFINITY;
    for (size_t i = 0; i < world->thing_count; i++) {
        const thing_t *attacker = &world->things[i];
        if (attacker->kind != THING_ATTACKER ||
            fabsf(attacker->position.x) > world->field.width / 2 ||
            fabsf(attacker->position.y) > world->field.height / 2) {
            continue;
        }
        const aim_t aim = aim_lead(&world->field, &turret_rules(game)->gun, &gunner, attacker);
        const float this_s = cost_s(game, attacker, aim.heading_deg);
        if (this_s < best_s && !aim_is_doomed(world, attacker, gunner.owner)) {
            best_s = this_s;
            turret->pilot.aim = angle_vector(aim.heading_deg, point_length(attacker->position));
            turret->pilot.down = true;
        }
    }
    turret->pilot.down &= best_s < INFINITY;
    turret->pilot.think_ticks = THINK_TICKS;
}

static void sweep(game_t *game)
{
    turret_t *turret = &game->turret;
    dice_t *dice = &game->world.dice;
    const float turn_deg = dice_between(dice, -150, 150);
    turret->pilot.aim = angle_vector(turret->barrel_deg + turn_deg, SWEEP_DISTANCE);
    turret->pilot.down = true;
    turret->pilot.think_ticks =
        ticks_in(fabsf(turn_deg) / turret_rules(game)->turn_deg_s + dice_between(dice, 0.6f, 1.6f));
}

tick_input_t turret_pilot(game_t *game)
{
    turret_t *turret = &game->turret;
    if (timer_run(&turret->pilot.think_ticks)) {
        if (turret_rules(game)->attacked) {
            choose_target(game);
        } else {
            sweep(game);
        }
    }
    const point_t way = point_sub(turret->pilot.aim, turret->cursor);
    const float distance = point_length(way), step = CURSOR_SPEED * TICK_S;
    const point_t hand = distance <= step
                             ? turret->pilot.aim
                             : point_add(turret->cursor, point_scale(way, step / distance));
    const point_t scene = point_scale(hand, 2 / game->world.field.width);
    return (tick_input_t){ .pointer_down = turret->pilot.down,
                           .pointer_x = (int16_t)(clampf(scene.x, -1, 1) * INPUT_AXIS_MAX),
                           .pointer_y = (int16_t)(clampf(scene.y, -1, 1) * INPUT_AXIS_MAX) };
}
