#include "core/spacewar/spacewar.h"

enum { SUN_RAYS = 4, STAR_LAP_TICKS = 27 * 60 * TICKS_PER_SECOND, STAR_SEED = 1962 };

static const float TORPEDO_LENGTH = 9, ROUND_BANNER_S = 1.5f, TAIL = -0.7f;

// A slim dart with tail fins, and a broad crescent.
static const point_t DART[] = {
    { 1.1f, 0 },  { 0.3f, 0.22f }, { -0.45f, 0.16f },  { -1, 0.55f },
    { -0.7f, 0 }, { -1, -0.55f },  { -0.45f, -0.16f }, { 0.3f, -0.22f }
};
static const point_t MANTA[] = { { 0.9f, 0 },       { 0.35f, 0.62f }, { -0.85f, 0.9f },
                                 { -0.3f, 0.35f },  { -0.7f, 0 },     { -0.3f, -0.35f },
                                 { -0.85f, -0.9f }, { 0.35f, -0.62f } };
const game_figure_t SPACEWAR_SHIPS[PLAYER_COUNT] = { FIGURE(DART, true), FIGURE(MANTA, true) };

// It spins and flickers, and no line crosses its centre, which would burn.
static void draw_sun(const sketch_t *sketch, float radius)
{
    dice_t flicker = { sketch->tick / 4 };
    point_t points[2 * SUN_RAYS];
    for (int i = 0; i < 2 * SUN_RAYS; i++) {
        const bool is_tip = i % 2 == 0;
        const float reach = dice_between(&flicker, is_tip ? 1.4f : 0.5f, is_tip ? 1.9f : 0.7f);
        points[i] = angle_vector(180.0f / SUN_RAYS * (float)i, reach);
    }
    const game_figure_t sun = FIGURE(points, true);
    sketch_figure(sketch, &sun, (pose_t){ { 0, 0 }, (float)(sketch->tick % 720) / 2, radius },
                  pen_vital(INK_YELLOW));
}

static void draw_stars(const sketch_t *sketch, int count)
{
    const field_t *field = &sketch->field;
    const float drift = (float)(sketch->tick % STAR_LAP_TICKS) / STAR_LAP_TICKS;
    dice_t sky = { STAR_SEED };
    for (int i = 0; i < count; i++) {
        const float x = dice_between(&sky, 0, 1) - drift;
        const float y = ((float)i + dice_between(&sky, 0, 1)) / (float)count - 0.5f;
        const point_t star = field_wrap(field, (point_t){ x * field->width, y * field->height });
        sketch_line(sketch, star, star, pen_scenery(colour_grey(0.15f + 0.05f * (float)(i % 4))));
    }
}

static void draw_thing(const game_t *game, const sketch_t *sketch, const thing_t *thing)
{
    const colour_t ink = spacewar_ink(thing->owner);
    if (thing->kind == THING_SHOT) {
        sketch_shot(sketch, thing, TORPEDO_LENGTH, ink);
    } else if (game->spacewar.crafts[thing->owner].phase == CRAFT_BREAKING_OUT) {
        sketch_shot(sketch, thing, 0, ink);
    } else {
        sketch_ship(sketch, thing, &SPACEWAR_SHIPS[thing->owner], SPACEWAR_SHIP_SIZE, TAIL, ink);
    }
}

// Player 1 has the arrow keys, on the right of the keyboard, and starts on the right.
static void draw_stores(const game_t *game, const sketch_t *sketch, int player)
{
    const spacewar_rules_t *rules = spacewar_rules(game);
    const craft_t *craft = &game->spacewar.crafts[player];
    const slot_t slot = player == 0 ? SLOT_RIGHT : SLOT_LEFT;
    const colour_t ink = spacewar_ink(player);
    sketch_score(sketch, slot, (uint32_t)game->spacewar.wins[player], 1, ink);
    sketch_stock(sketch, slot, craft->torpedoes, colour_scale(ink, 0.7f));
    if (rules->fuel_s > 0) {
        sketch_gauge(sketch, slot, (float)craft->fuel_ticks * TICK_S / rules->fuel_s,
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
    draw_stars(sketch, rules->stars);
    for (int player = 0; player < PLAYER_COUNT; player++) {
        draw_stores(game, sketch, player);
    }
    if (state->round_ticks < ticks_in(ROUND_BANNER_S)) {
        if (state->round > 1) {
            sketch_banner(sketch, "ROUND", state->round, INK_WHITE);
        } else if (!game->setup.demo) {
            label_ships(game, sketch);
        }
    }
}
