#include "core/turret/turret.h"

static const float SHOT_LENGTH = 7, LAYER_GAP = 5, CURSOR_SIZE = 5;

// The barrel ends at the muzzle.
#define TIP (TURRET_MUZZLE / TURRET_RADIUS)
static const point_t BODY[] = { { TIP, 0.2f },    { 0.8f, 0.2f },  { 0.45f, 0.9f },
                                { -0.6f, 0.85f }, { -1, 0 },       { -0.6f, -0.85f },
                                { 0.45f, -0.9f }, { 0.8f, -0.2f }, { TIP, -0.2f } };
const game_figure_t TURRET_BODY = FIGURE(BODY, true);

static const point_t DART[] = { { 1.2f, 0 }, { -0.9f, 0.7f }, { -0.9f, -0.7f } };
static const point_t WEAVER[] = { { 1, 0 },         { 0.2f, 1.05f },   { -1, 0.75f },
                                  { -0.1f, 0.45f }, { -0.1f, -0.45f }, { -1, -0.75f },
                                  { 0.2f, -1.05f } };
static const point_t SPINNER[] = { { 1.15f, 0 },  { 0.18f, 0.3f }, { -0.58f, 1 },
                                   { -0.35f, 0 }, { -0.58f, -1 },  { 0.18f, -0.3f } };
static const point_t HULK[] = { { 1, 0.45f },     { 0.45f, 1 },  { -0.9f, 0.8f },
                                { -0.9f, -0.8f }, { 0.45f, -1 }, { 1, -0.45f } };
static const point_t GUNSHIP[] = { { 0.9f, 0 },     { 0, 0.3f },      { 0.7f, 1.1f },
                                   { -0.8f, 0.7f }, { -0.8f, -0.7f }, { 0.7f, -1.1f },
                                   { 0, -0.3f } };
static const point_t DIAMOND[] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };
static const point_t BOLT[] = { { -0.8f, 0.7f }, { 1, 0 }, { -0.8f, -0.7f } };
static const point_t CROSS[] = { { 1, 0.33f },   { 0.33f, 0.33f },   { 0.33f, 1 },
                                 { -0.33f, 1 },  { -0.33f, 0.33f },  { -1, 0.33f },
                                 { -1, -0.33f }, { -0.33f, -0.33f }, { -0.33f, -1 },
                                 { 0.33f, -1 },  { 0.33f, -0.33f },  { 1, -0.33f } };
static const game_figure_t ATTACKERS[ATTACKER_COUNT] = {
    FIGURE(DART, true),    FIGURE(WEAVER, true), FIGURE(SPINNER, true), FIGURE(HULK, true),
    FIGURE(GUNSHIP, true), FIGURE(BOLT, false),  FIGURE(CROSS, true),
};
static const game_figure_t CURSOR = FIGURE(DIAMOND, true);

static void draw_attacker(const sketch_t *sketch, const thing_t *attacker)
{
    pose_t pose = { attacker->position, angle_of(attacker->velocity), attacker->radius };
    if (attacker->type == ATTACKER_SPINNER) {
        pose.heading_deg = (float)(attacker->age_ticks % 120) * 3;
    } else if (attacker->type == ATTACKER_GUNSHIP || attacker->type == ATTACKER_BOLT) {
        pose.heading_deg = angle_of(attacker->position) + 180;
    }
    const pen_t pen = pen_vital(attacker_ink(attacker));
    sketch_figure(sketch, &ATTACKERS[attacker->type], pose, pen);
    if (attacker->type == ATTACKER_HULK && attacker->armour > 0) {
        pose.size *= 0.1f + 0.17f * (float)attacker->armour;
        sketch_figure(sketch, &CURSOR, pose, pen);
    }
}

static void draw_shields(const sketch_t *sketch, const turret_t *turret)
{
    const float sector_deg = 360.0f / SHIELD_SECTORS;
    for (int layer = 0; layer < SHIELD_LAYERS; layer++) {
        const float radius = SHIELD_RADIUS + LAYER_GAP * ((float)layer - 0.5f);
        for (int sector = 0; sector < SHIELD_SECTORS; sector++) {
            const float from_deg = turret->shield_deg + sector_deg * (float)sector;
            const float to_deg =
                turret->shield_deg + sector_deg * (float)((sector + 1) % SHIELD_SECTORS);
            if (turret->shields[sector] > layer) {
                sketch_line(sketch, angle_vector(from_deg, radius), angle_vector(to_deg, radius),
                            pen_vital(colour_scale(layer ? INK_BLUE : INK_GREEN, 0.6f)));
            }
        }
    }
}

static void draw_status(const game_t *game, const sketch_t *sketch)
{
    const turret_t *turret = &game->turret;
    sketch_score(sketch, SLOT_LEFT, game->points[0], 2, INK_CYAN);
    if (turret_multiplier(turret) > 1) {
        sketch_multiplier(sketch, SLOT_RIGHT, turret_multiplier(turret), INK_YELLOW);
    }
    if (turret->rest_ticks > TICKS_PER_SECOND / 2 && turret->wave > 1) {
        sketch_banner(sketch, "WAVE", turret->wave, INK_WHITE);
    }
}

void turret_draw(const game_t *game, const sketch_t *sketch)
{
    const turret_t *turret = &game->turret;
    if (turret->wreck_ticks == 0) {
        sketch_figure(sketch, &TURRET_BODY, (pose_t){ { 0, 0 }, turret->barrel_deg, TURRET_RADIUS },
                      pen_vital(INK_CYAN));
        sketch_figure(sketch, &CURSOR, (pose_t){ turret->cursor, 0, CURSOR_SIZE },
                      pen_vital(INK_WHITE));
    }
    draw_shields(sketch, turret);
    for (size_t i = 0; i < game->world.thing_count; i++) {
        const thing_t *thing = &game->world.things[i];
        if (thing->kind == THING_SHOT) {
            sketch_shot(sketch, thing, SHOT_LENGTH, INK_WHITE);
        } else {
            draw_attacker(sketch, thing);
        }
    }
    if (turret_rules(game)->attacked) {
        draw_status(game, sketch);
    }
}
