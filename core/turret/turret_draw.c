#include "core/flight_art.h"
#include "core/score_line.h"
#include "core/stars.h"
#include "core/turret/turret.h"

enum { MOST_STARS = 150, MUZZLE_FLASH_TICKS = 8, SHIELD_ARC_LINES = 5 };

static const float LAYER_GAP = 5, CURSOR_SIZE = 5, RECOIL = 0.3f;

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
static const point_t BOLT[] = { { -0.8f, 0.7f }, { 1, 0 }, { -0.8f, -0.7f }, { -0.2f, 0 } };
static const point_t CROSS[] = { { 1, 0.33f },   { 0.33f, 0.33f },   { 0.33f, 1 },
                                 { -0.33f, 1 },  { -0.33f, 0.33f },  { -1, 0.33f },
                                 { -1, -0.33f }, { -0.33f, -0.33f }, { -0.33f, -1 },
                                 { 0.33f, -1 },  { 0.33f, -0.33f },  { 1, -0.33f } };

static const point_t RICH_DART[] = { { 1.25f, 0 }, { -0.1f, 0.35f },  { -0.95f, 0.8f },
                                     { -0.6f, 0 }, { -0.95f, -0.8f }, { -0.1f, -0.35f } };
static const point_t DART_SPINE[] = { { -0.6f, 0 }, { 0.5f, 0 } };
static const point_t WEAVER_RIBS[] = { { 0.2f, 1.05f }, { 0.35f, 0 }, { 0.2f, -1.05f } };
static const point_t WEAVER_BACK[] = { { -0.1f, 0.45f }, { 0.35f, 0 }, { -0.1f, -0.45f } };
static const point_t RICH_SPINNER[] = { { 1.1f, 0.25f },    { 0.5f, 0.15f },    { 0.1f, 0.42f },
                                        { -0.25f, 0.9f },   { -0.77f, 0.83f },  { -0.38f, 0.36f },
                                        { -0.41f, -0.12f }, { -0.65f, -0.67f }, { -0.33f, -1.08f },
                                        { -0.12f, -0.51f }, { 0.31f, -0.3f },   { 0.9f, -0.23f } };
static const point_t SPINNER_HUB[] = { { 0.1f, 0.42f }, { -0.41f, -0.12f }, { 0.31f, -0.3f } };
static const point_t RICH_HULK[] = { { 1, 0.4f },        { 0.5f, 0.95f },    { 0, 0.95f },
                                     { -0.15f, 0.78f },  { -0.85f, 0.85f },  { -1, 0.45f },
                                     { -0.82f, 0.3f },   { -0.82f, -0.3f },  { -1, -0.45f },
                                     { -0.85f, -0.85f }, { -0.15f, -0.78f }, { 0, -0.95f },
                                     { 0.5f, -0.95f },   { 1, -0.4f } };
static const point_t HULK_PROW[] = {
    { 0.25f, 0.95f }, { 0.78f, 0.33f }, { 0.78f, -0.33f }, { 0.25f, -0.95f }
};
static const point_t RICH_GUNSHIP[] = { { 1, 0.1f },      { 0.1f, 0.3f },    { 0.1f, 0.65f },
                                        { 0.75f, 0.9f },  { -0.2f, 1.05f },  { -0.85f, 0.6f },
                                        { -0.6f, 0 },     { -0.85f, -0.6f }, { -0.2f, -1.05f },
                                        { 0.75f, -0.9f }, { 0.1f, -0.65f },  { 0.1f, -0.3f },
                                        { 1, -0.1f } };
static const point_t GUNSHIP_HULL[] = { { 0.1f, 0.3f }, { -0.6f, 0 }, { 0.1f, -0.3f } };
static const point_t POD_SHELL[] = { { 1, 0.33f },   { 0.33f, 1 },   { -0.33f, 1 }, { -1, 0.33f },
                                     { -1, -0.33f }, { -0.33f, -1 }, { 0.33f, -1 }, { 1, -0.33f } };

static const shape_t ATTACKERS[ATTACKER_COUNT] = {
    [ATTACKER_DART] = { .plain = FIGURE(DART, true),
                        .rich = FIGURE(RICH_DART, true),
                        .trim = { FIGURE(DART_SPINE, false) } },
    [ATTACKER_WEAVER] = { .plain = FIGURE(WEAVER, true),
                          .trim = { FIGURE(WEAVER_RIBS, false), FIGURE(WEAVER_BACK, false) } },
    [ATTACKER_SPINNER] = { .plain = FIGURE(SPINNER, true),
                           .rich = FIGURE(RICH_SPINNER, true),
                           .trim = { FIGURE(SPINNER_HUB, true) } },
    [ATTACKER_HULK] = { .plain = FIGURE(HULK, true),
                        .rich = FIGURE(RICH_HULK, true),
                        .trim = { FIGURE(HULK_PROW, false) } },
    [ATTACKER_GUNSHIP] = { .plain = FIGURE(GUNSHIP, true),
                           .rich = FIGURE(RICH_GUNSHIP, true),
                           .trim = { FIGURE(GUNSHIP_HULL, false) } },
    [ATTACKER_BOLT] = { .plain = FIGURE(BOLT, true) },
    [ATTACKER_POD] = { .plain = FIGURE(CROSS, true), .trim = { FIGURE(POD_SHELL, true) } },
};
static const game_figure_t DIAMOND_FIGURE = FIGURE(DIAMOND, true);

static void draw_attacker(const sketch_t *sketch, const thing_t *attacker)
{
    pose_t pose = { attacker->position, angle_of(attacker->velocity), attacker->radius };
    if (attacker->type == ATTACKER_SPINNER) {
        pose.heading_deg = (float)(attacker->age_ticks % 120) * 3;
    } else if (attacker->type == ATTACKER_GUNSHIP || attacker->type == ATTACKER_BOLT) {
        pose.heading_deg = angle_of(attacker->position) + 180;
    }
    const colour_t ink = attacker_ink(attacker);
    sketch_shape(sketch, &ATTACKERS[attacker->type], pose, ink);
    if (attacker->type == ATTACKER_HULK && attacker->armour > 0) {
        pose.size *= 0.1f + 0.17f * (float)attacker->armour;
        sketch_figure(sketch, &DIAMOND_FIGURE, pose, pen_vital(ink));
    }
}

// A curved plate, with a gap between it and the next.
static void draw_plate(const sketch_t *sketch, float from_deg, float radius, colour_t colour)
{
    const float gap_deg = 4, half_depth = 1.1f, sweep_deg = 360.0f / SHIELD_SECTORS - gap_deg;
    point_t points[2 * (SHIELD_ARC_LINES + 1)];
    for (size_t i = 0; i <= SHIELD_ARC_LINES; i++) {
        const float angle_deg = gap_deg / 2 + sweep_deg * (float)i / SHIELD_ARC_LINES;
        points[i] = angle_vector(angle_deg, radius + half_depth);
        points[COUNT_OF(points) - 1 - i] = angle_vector(angle_deg, radius - half_depth);
    }
    sketch_figure(sketch, &(game_figure_t)FIGURE(points, true), (pose_t){ { 0, 0 }, from_deg, 1 },
                  pen_vital(colour));
}

static void draw_shields(const sketch_t *sketch, const turret_t *turret)
{
    const float sector_deg = 360.0f / SHIELD_SECTORS;
    for (int layer = 0; layer < SHIELD_LAYERS; layer++) {
        const float radius = SHIELD_RADIUS + LAYER_GAP * ((float)layer - 0.5f);
        const colour_t ink = colour_scale(layer ? INK_BLUE : INK_GREEN, 0.6f);
        for (int sector = 0; sector < SHIELD_SECTORS; sector++) {
            const float from_deg = turret->shield_deg + sector_deg * (float)sector;
            const float to_deg =
                turret->shield_deg + sector_deg * (float)((sector + 1) % SHIELD_SECTORS);
            if (turret->shields[sector] <= layer) {
                continue;
            }
            if (sketch_is_rich(sketch)) {
                draw_plate(sketch, from_deg, radius, ink);
            } else {
                sketch_line(sketch, angle_vector(from_deg, radius), angle_vector(to_deg, radius),
                            pen_vital(ink));
            }
        }
    }
}

// The barrel kicks back at each shot, and slides out again as it reloads.
static void draw_rich_turret(const game_t *game, const sketch_t *sketch, pose_t pose)
{
    const int reload_ticks = ticks_in(turret_rules(game)->gun.reload_s);
    const float unready = (float)game->turret.reload_ticks / (float)reload_ticks;
    const float tip = TIP - RECOIL * unready * unready, brake = tip - 0.3f;
    const point_t barrel[] = { { 0.42f, 0.15f },  { brake, 0.15f }, { brake, 0.25f },
                               { tip, 0.25f },    { tip, -0.25f },  { brake, -0.25f },
                               { brake, -0.15f }, { 0.42f, -0.15f } };
    sketch_figure(sketch, &(game_figure_t)FIGURE(barrel, false), pose, pen_vital(INK_CYAN));
    sketch_arc(sketch, (pose_t){ pose.position, pose.heading_deg + 9, pose.size }, 342, 9,
               pen_vital(INK_CYAN));
    sketch_arc(sketch, (pose_t){ pose.position, pose.heading_deg + 20, 0.45f * pose.size }, 320, 7,
               pen_vital(INK_CYAN));
    sketch_arc(sketch, (pose_t){ pose.position, pose.heading_deg + 85, 0.73f * pose.size }, 190, 5,
               pen_trim(INK_CYAN));
    if (game->turret.reload_ticks > reload_ticks - MUZZLE_FLASH_TICKS) {
        const point_t flash[] = { { tip + 0.1f, 0.2f },   { tip + 0.5f, 0.55f },
                                  { tip + 0.4f, 0.15f },  { tip + 1, 0 },
                                  { tip + 0.4f, -0.15f }, { tip + 0.5f, -0.55f },
                                  { tip + 0.1f, -0.2f } };
        sketch_figure(sketch, &(game_figure_t)FIGURE(flash, false), pose,
                      pen_scenery(colour_scale(INK_YELLOW, 0.6f)));
    }
}

// Open lines, so that it cannot pass for an attacker or a shot.
static void draw_cursor(const sketch_t *sketch, point_t place)
{
    const pen_t pen = pen_vital(colour_scale(INK_WHITE, 0.6f));
    const bool is_rich = sketch_is_rich(sketch);
    for (int i = 0; i < (is_rich ? 4 : 2); i++) {
        const float angle_deg = 45 + 90 * (float)i;
        const point_t arm = angle_vector(angle_deg, CURSOR_SIZE);
        sketch_line(sketch, point_add(place, point_scale(arm, is_rich ? 0.4f : -1)),
                    point_add(place, arm), pen);
        if (is_rich) {
            sketch_arc(sketch, (pose_t){ place, angle_deg - 25, CURSOR_SIZE }, 50, 2, pen);
        }
    }
}

static void draw_turret(const game_t *game, const sketch_t *sketch)
{
    const pose_t pose = { { 0, 0 }, game->turret.barrel_deg, TURRET_RADIUS };
    if (sketch_is_rich(sketch)) {
        draw_rich_turret(game, sketch, pose);
    } else {
        sketch_figure(sketch, &TURRET_BODY, pose, pen_vital(INK_CYAN));
    }
    draw_cursor(sketch, game->turret.cursor);
}

static void draw_status(const game_t *game, const sketch_t *sketch)
{
    const turret_t *turret = &game->turret;
    score_line_points(sketch, SLOT_LEFT, game->points[0], 2, INK_CYAN);
    if (turret_multiplier(turret) > 1) {
        score_line_multiplier(sketch, SLOT_RIGHT, turret_multiplier(turret), INK_YELLOW);
    }
    score_line_best(sketch, game->points);
    if (turret->rest_ticks > TICKS_PER_SECOND / 2 && turret->wave > 1) {
        sketch_banner(sketch, "WAVE", turret->wave, INK_WHITE);
    }
}

void turret_draw(const game_t *game, const sketch_t *sketch)
{
    const turret_t *turret = &game->turret;
    if (turret->wreck_ticks == 0) {
        draw_turret(game, sketch);
    }
    draw_shields(sketch, turret);
    for (size_t i = 0; i < game->world.thing_count; i++) {
        const thing_t *thing = &game->world.things[i];
        if (thing->kind == THING_SHOT) {
            flight_art_shot(sketch, thing, INK_WHITE);
        } else {
            draw_attacker(sketch, thing);
        }
    }
    if (sketch_is_rich(sketch)) {
        stars_draw(sketch, 0, MOST_STARS);
    }
    if (turret_rules(game)->attacked) {
        draw_status(game, sketch);
    }
}
