#include "core/flight_art.h"
#include "core/score_line.h"
#include "core/spacewar/spacewar.h"
#include "core/stars.h"

enum { SUN_POINTS = 4, RICH_SUN_POINTS = 9, CORONA_RAYS = 12, MOST_STARS = 280 };
enum { BREAKOUT_CORNERS = 6, BREAKOUT_PULSE_TICKS = 48 };

static const float ROUND_BANNER_S = 1.5f, TAIL = -0.9f;

// The needle is a long, thin hull with small fins at its tail.
static const point_t NEEDLE[] = { { 1.25f, 0 },    { 0.7f, 0.15f }, { -0.5f, 0.15f },
                                  { -1, 0.42f },   { -1, -0.42f },  { -0.5f, -0.15f },
                                  { 0.7f, -0.15f } };
static const point_t RICH_NEEDLE[] = { { 1.3f, 0 },        { 0.7f, 0.14f },    { -0.4f, 0.14f },
                                       { -0.72f, 0.42f },  { -1.12f, 0.42f },  { -0.92f, 0.14f },
                                       { -0.92f, -0.14f }, { -1.12f, -0.42f }, { -0.72f, -0.42f },
                                       { -0.4f, -0.14f },  { 0.7f, -0.14f } };
static const point_t NEEDLE_NOSE[] = { { 0.55f, 0.14f }, { 0.55f, -0.14f } };
static const point_t NEEDLE_LEFT[] = { { -0.4f, 0.14f }, { -0.92f, 0.14f } };
static const point_t NEEDLE_RIGHT[] = { { -0.4f, -0.14f }, { -0.92f, -0.14f } };

// The wedge widens from its nose, and has broad fins.
static const point_t WEDGE[] = { { 1.05f, 0 }, { -0.25f, 0.42f },  { -1.05f, 0.75f },
                                 { -0.7f, 0 }, { -1.05f, -0.75f }, { -0.25f, -0.42f } };
static const point_t RICH_WEDGE[] = { { 1.1f, 0 },        { 0.45f, 0.28f },  { -0.3f, 0.44f },
                                      { -0.62f, 0.72f },  { -1.1f, 0.72f },  { -0.85f, 0.28f },
                                      { -0.85f, -0.28f }, { -1.1f, -0.72f }, { -0.62f, -0.72f },
                                      { -0.3f, -0.44f },  { 0.45f, -0.28f } };
static const point_t WEDGE_CANOPY[] = { { -0.05f, 0.15f }, { 0.45f, 0 }, { -0.05f, -0.15f } };
static const point_t WEDGE_LEFT[] = { { -0.3f, 0.44f }, { -0.85f, 0.28f } };
static const point_t WEDGE_RIGHT[] = { { -0.3f, -0.44f }, { -0.85f, -0.28f } };

const game_figure_t SPACEWAR_SHIPS[PLAYER_COUNT] = { FIGURE(NEEDLE, true), FIGURE(WEDGE, true) };
static const shape_t SHAPES[PLAYER_COUNT] = {
    { .plain = FIGURE(NEEDLE, true),
      .rich = FIGURE(RICH_NEEDLE, true),
      .trim = { FIGURE(NEEDLE_NOSE, false), FIGURE(NEEDLE_LEFT, false),
                FIGURE(NEEDLE_RIGHT, false) } },
    { .plain = FIGURE(WEDGE, true),
      .rich = FIGURE(RICH_WEDGE, true),
      .trim = { FIGURE(WEDGE_CANOPY, false), FIGURE(WEDGE_LEFT, false),
                FIGURE(WEDGE_RIGHT, false) } },
};

// Faint rays that swell and shrink, each in its own time.
static void draw_corona(const sketch_t *sketch, float radius)
{
    const float time_deg = (float)(sketch->tick % 2880) / 8;
    for (int i = 0; i < CORONA_RAYS; i++) {
        const float swell_deg = time_deg * (float)(14 + i % 5 * 3) + 137.5f * (float)i;
        const float swell = 0.5f + angle_vector(swell_deg, 0.5f).x;
        const point_t way = angle_vector(360.0f / CORONA_RAYS * (float)i - time_deg, radius);
        sketch_line(sketch, point_scale(way, 1.6f), point_scale(way, 2.1f + 1.5f * swell),
                    pen_scenery(colour_scale(INK_ORANGE, 0.1f + 0.25f * swell)));
    }
}

// It spins and flickers, and no line crosses its centre, which would burn.
static void draw_sun(const sketch_t *sketch, float radius)
{
    const bool is_rich = sketch_is_rich(sketch);
    const size_t corners = 2 * (size_t)(is_rich ? RICH_SUN_POINTS : SUN_POINTS);
    dice_t flicker = { sketch->tick / 4 };
    point_t points[2 * RICH_SUN_POINTS];
    for (size_t i = 0; i < corners; i++) {
        const bool is_tip = i % 2 == 0;
        const float reach = dice_between(&flicker, is_tip ? 1.3f : 0.55f, is_tip ? 1.9f : 0.75f);
        points[i] = angle_vector(360 * (float)i / (float)corners, reach);
    }
    const pose_t pose = { { 0, 0 }, (float)(sketch->tick % 720) / 2, radius };
    sketch_figure(sketch, &(game_figure_t){ points, corners, true }, pose, pen_vital(INK_YELLOW));
    if (is_rich) {
        sketch_arc(sketch, (pose_t){ { 0, 0 }, -pose.heading_deg, 0.3f * radius }, 360, 6,
                   pen_scenery(INK_WHITE));
        draw_corona(sketch, radius);
    }
}

// A ship on its way back from hyperspace can be hit, so it is a pulsing ring, and not a star's dot.
static void draw_breakout(const sketch_t *sketch, const thing_t *ship, colour_t ink)
{
    const float pulse = (float)(ship->age_ticks % BREAKOUT_PULSE_TICKS) / BREAKOUT_PULSE_TICKS;
    const pose_t ring = pose_of(ship, ship->radius * (2.2f - pulse));
    sketch_arc(sketch, ring, 360, BREAKOUT_CORNERS, pen_vital(ink));
}

static void draw_thing(const game_t *game, const sketch_t *sketch, const thing_t *thing)
{
    const colour_t ink = spacewar_ink(thing->owner);
    if (thing->kind == THING_SHOT) {
        flight_art_shot(sketch, thing, ink);
    } else if (game->spacewar.crafts[thing->owner].phase == CRAFT_BREAKING_OUT) {
        draw_breakout(sketch, thing, ink);
    } else {
        sketch_shape(sketch, &SHAPES[thing->owner], pose_of(thing, SPACEWAR_SHIP_SIZE), ink);
        flight_art_exhaust(sketch, thing, SPACEWAR_SHIP_SIZE, TAIL);
    }
}

// Player 1 has the arrow keys, on the right of the keyboard, and starts on the right.
static void draw_stores(const game_t *game, const sketch_t *sketch, int player)
{
    const spacewar_rules_t *rules = spacewar_rules(game);
    const craft_t *craft = &game->spacewar.crafts[player];
    const slot_t slot = player == 0 ? SLOT_RIGHT : SLOT_LEFT;
    const colour_t ink = spacewar_ink(player);
    score_line_points(sketch, slot, (uint32_t)game->spacewar.wins[player], 1, ink);
    score_line_stock(sketch, slot, craft->torpedoes, colour_scale(ink, 0.7f));
    if (rules->fuel_s > 0) {
        score_line_gauge(sketch, slot, (float)craft->fuel_ticks * TICK_S / rules->fuel_s,
                         colour_scale(INK_ORANGE, 0.5f));
    }
}

// At the start of a match, people need to know which ship is theirs.
static void label_ships(const game_t *game, const sketch_t *sketch)
{
    for (int player = 0; player < game->players; player++) {
        const thing_t *ship = world_find(&game->world, THING_SHIP, player);
        if (ship) {
            char label[NUMERAL_SIZE] = "YOU";
            if (game->players > 1) {
                numeral(label, (uint32_t)player + 1, 1);
            }
            const point_t place = point_scale(ship->position, 2 / sketch->field.width);
            sketch_text(sketch->list, label,
                        point_add(place, (point_t){ 0, place.y > 0 ? 0.13f : -0.13f }), 0.06f,
                        spacewar_ink(player));
        }
    }
}

void spacewar_draw(const game_t *game, const sketch_t *sketch)
{
    const spacewar_rules_t *rules = spacewar_rules(game);
    const spacewar_t *state = &game->spacewar;
    for (size_t i = 0; i < game->world.thing_count; i++) {
        draw_thing(game, sketch, &game->world.things[i]);
    }
    if (rules->gravity > 0) {
        draw_sun(sketch, rules->sun_radius);
    }
    if (rules->stars > 0) {
        stars_draw(sketch, rules->stars, MOST_STARS);
    }
    for (int player = 0; player < PLAYER_COUNT; player++) {
        draw_stores(game, sketch, player);
    }
    // The corners count rounds, so points are only worth a place once there are some.
    if (sketch->art.best_points > 0 || game->points[0] > 0 || game->points[1] > 0) {
        score_line_best(sketch, game->points);
    }
    if (state->round_ticks < ticks_in(ROUND_BANNER_S)) {
        if (state->round > 1) {
            sketch_banner(sketch, "ROUND", state->round, INK_WHITE);
        } else if (!game->setup.demo) {
            label_ships(game, sketch);
        }
    }
}
