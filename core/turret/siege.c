// What happens when shots meet attackers, and attackers meet the shields or the turret.
#include "core/turret/turret.h"

static const float SHIELD_TURN_DEG_S = 5, WRECK_S = 2.5f;
enum { REPAIRS_PER_POD = 3 };

// The weakest sectors first.
void siege_mend(game_t *game, int layers)
{
    int *shields = game->turret.shields;
    for (int mended = 0; mended < layers; mended++) {
        int weakest = 0;
        for (int sector = 1; sector < SHIELD_SECTORS; sector++) {
            weakest = shields[sector] < shields[weakest] ? sector : weakest;
        }
        if (shields[weakest] < SHIELD_LAYERS) {
            shields[weakest]++;
        }
    }
}

static void blow_up(game_t *game, thing_t *attacker, cue_t cue)
{
    world_burst(&game->world, (burst_t){ .position = attacker->position,
                                         .radius = attacker->radius / 2,
                                         .growth = 5,
                                         .life_s = 0.5f,
                                         .colour = attacker_ink(attacker) });
    world_cue(&game->world, cue);
    attacker->kind = THING_GONE;
}

static void hit(game_t *game, thing_t *attacker)
{
    turret_t *turret = &game->turret;
    if (attacker->armour > 0) {
        attacker->armour--;
        world_cue(&game->world, CUE_BLIP);
    } else if (attacker->type == ATTACKER_POD) {
        siege_mend(game, REPAIRS_PER_POD);
        blow_up(game, attacker, CUE_REWARD);
    } else {
        game->points[0] += attacker_points(attacker) * (uint32_t)turret_multiplier(turret);
        turret->streak++;
        blow_up(game, attacker, attacker->type == ATTACKER_HULK ? CUE_BANG_MEDIUM : CUE_BANG_SMALL);
    }
}

static void take_shots(game_t *game)
{
    contact_t contacts[WORLD_MAX_CONTACTS];
    const size_t count = world_contacts(&game->world, contacts);
    for (size_t i = 0; i < count; i++) {
        if (contacts[i].a->kind != THING_GONE && contacts[i].b->kind != THING_GONE) {
            contacts[i].a->kind = THING_GONE;
            hit(game, contacts[i].b);
        }
    }
}

static void strike(game_t *game, thing_t *attacker)
{
    turret_t *turret = &game->turret;
    const float gap = point_length(attacker->position) - attacker->radius;
    if (gap > SHIELD_RADIUS) {
        return;
    }
    const float round_deg = angle_wrap(angle_of(attacker->position) - turret->shield_deg);
    int *layers = &turret->shields[(int)(round_deg * SHIELD_SECTORS / 360) % SHIELD_SECTORS];
    if (*layers > 0) {
        *layers = attacker->type == ATTACKER_HULK ? 0 : *layers - 1;
        turret->streak = 0;
        blow_up(game, attacker, CUE_BANG_LARGE);
    } else if (gap <= TURRET_RADIUS) {
        blow_up(game, attacker, CUE_BANG_LARGE);
        if (turret->wreck_ticks == 0) {
            thing_t body = turret_thing(turret);
            world_wreck(&game->world, &body, &TURRET_BODY, 1.5f * TURRET_RADIUS, WRECK_S, INK_CYAN);
            turret->wreck_ticks = 1;
        }
    }
}

void siege_tick(game_t *game)
{
    turret_t *turret = &game->turret;
    turret->shield_deg = angle_wrap(turret->shield_deg + SHIELD_TURN_DEG_S * TICK_S);
    if (turret->wreck_ticks == 0) {
        attackers_send(game);
    } else if (!game->over) {
        turret->wreck_ticks++;
        game->over = turret->wreck_ticks > ticks_in(WRECK_S);
    }
    attackers_steer(game);
    take_shots(game);
    for (size_t i = 0; i < game->world.thing_count; i++) {
        if (game->world.things[i].kind == THING_ATTACKER) {
            strike(game, &game->world.things[i]);
        }
    }
}
