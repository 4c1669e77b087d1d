#include "core/asteroids/asteroids.h"
#include "core/flight_art.h"
#include "core/score_line.h"

enum { SCORE_WRAP = 100000, PORTHOLES = 4, PORTHOLE_TICKS = 40 };

static const float TAIL = -0.55f;

static const point_t SHIP_POINTS[] = {
    { 1, 0 }, { -0.8f, 0.62f }, { -0.45f, 0 }, { -0.8f, -0.62f }
};
const game_figure_t ASTEROIDS_SHIP = FIGURE(SHIP_POINTS, true);

static const point_t RICH_SHIP[] = { { 1.05f, 0 },      { -0.1f, 0.36f },   { -0.55f, 0.68f },
                                     { -0.9f, 0.68f },  { -0.55f, 0.26f },  { -0.55f, -0.26f },
                                     { -0.9f, -0.68f }, { -0.55f, -0.68f }, { -0.1f, -0.36f } };
static const point_t CANOPY[] = { { -0.55f, 0.26f }, { 0.3f, 0 }, { -0.55f, -0.26f } };
static const shape_t SHIP = { .plain = FIGURE(SHIP_POINTS, true),
                              .rich = FIGURE(RICH_SHIP, true),
                              .trim = { FIGURE(CANOPY, false) } };

static const point_t PLAIN_SAUCER[] = { { -1.15f, 0 },    { -0.5f, -0.42f }, { 0.5f, -0.42f },
                                        { 1.15f, 0 },     { -1.15f, 0 },     { -0.45f, 0.25f },
                                        { -0.25f, 0.7f }, { 0.25f, 0.7f },   { 0.45f, 0.25f },
                                        { 1.15f, 0 } };
static const point_t LEAN_SAUCER[] = { { -1.15f, 0 },    { -0.5f, -0.42f }, { 0.5f, -0.42f },
                                       { 1.15f, 0 },     { 0.45f, 0.25f },  { 0.25f, 0.7f },
                                       { -0.25f, 0.7f }, { -0.45f, 0.25f } };
static const point_t RICH_SAUCER[] = { { -1.18f, -0.05f }, { -0.7f, -0.38f }, { -0.38f, -0.38f },
                                       { -0.25f, -0.6f },  { 0.25f, -0.6f },  { 0.38f, -0.38f },
                                       { 0.7f, -0.38f },   { 1.18f, -0.05f }, { 0.7f, 0.28f },
                                       { 0.46f, 0.28f },   { 0.38f, 0.6f },   { 0.15f, 0.78f },
                                       { -0.15f, 0.78f },  { -0.38f, 0.6f },  { -0.46f, 0.28f },
                                       { -0.7f, 0.28f } };
static const point_t DECK[] = { { -0.46f, 0.28f }, { 0.46f, 0.28f } };
static const point_t KEEL[] = { { -0.38f, -0.38f }, { 0.38f, -0.38f } };
static const shape_t SAUCER = { .plain = FIGURE(PLAIN_SAUCER, false),
                                .lean = FIGURE(LEAN_SAUCER, true),
                                .rich = FIGURE(RICH_SAUCER, true),
                                .trim = { FIGURE(DECK, false), FIGURE(KEEL, false) } };

// They run round the rim, so that it seems to spin.
static void draw_portholes(const sketch_t *sketch, const thing_t *saucer)
{
    const float turned = (float)(saucer->age_ticks % PORTHOLE_TICKS) / PORTHOLE_TICKS;
    for (int i = 0; i < PORTHOLES; i++) {
        const point_t round = angle_vector(((float)i + turned) * 180 / PORTHOLES, 1);
        const point_t offset = point_scale((point_t){ 0.85f * round.x, -0.05f }, saucer->radius);
        sketch_dot(sketch, point_add(saucer->position, offset),
                   pen_scenery(colour_scale(INK_YELLOW, 0.04f + 0.2f * round.y)));
    }
}

static void draw_thing(const game_t *game, const sketch_t *sketch, const thing_t *thing)
{
    const float ship_size = asteroids_rules(game)->ship_size;
    switch (thing->kind) {
    case THING_SHIP:
        sketch_shape(sketch, &SHIP, pose_of(thing, ship_size), asteroids_ink(thing->owner));
        flight_art_exhaust(sketch, thing, ship_size, TAIL);
        break;
    case THING_ROCK:
        rock_draw(sketch, thing);
        break;
    case THING_SAUCER:
        sketch_shape(sketch, &SAUCER, pose_of(thing, thing->radius), INK_MAGENTA);
        if (sketch_is_rich(sketch)) {
            draw_portholes(sketch, thing);
        }
        break;
    default:
        flight_art_shot(sketch, thing, thing->owner == OWNER_ENEMY ? INK_RED : INK_WHITE);
        break;
    }
}

static void draw_scores(const game_t *game, const sketch_t *sketch)
{
    const asteroids_rules_t *rules = asteroids_rules(game);
    const asteroids_t *state = &game->asteroids;
    const bool ship_is_out = state->phase == SHIP_FLYING || state->phase == SHIP_IN_HYPERSPACE;
    for (int player = 0; player < game->players; player++) {
        const seat_t *seat = &state->seats[player];
        const slot_t slot = player == 0 ? SLOT_LEFT : SLOT_RIGHT;
        const bool playing = player == state->player;
        if (!playing && ship_is_out && sketch_is_lean(sketch)) {
            continue; // it comes back between turns
        }
        const colour_t ink = colour_scale(asteroids_ink(player), playing ? 1 : 0.5f);
        score_line_points(sketch, slot, seat->score % SCORE_WRAP, rules->score_digits, ink);
        if (rules->lives == 0) {
            score_line_clock(sketch, slot, seat->wave_ticks, INK_WHITE);
        } else {
            score_line_tally(sketch, slot, &SHIP, seat->lives - (playing && ship_is_out), ink);
        }
    }
    if (game->points[0] > state->seats[0].score) {
        score_line_points(sketch, SLOT_RIGHT, game->points[0], rules->score_digits,
                          colour_scale(INK_GREEN, 0.6f));
    }
    score_line_best(sketch, game->points);
}

void asteroids_draw(const game_t *game, const sketch_t *sketch)
{
    for (size_t i = 0; i < game->world.thing_count; i++) {
        draw_thing(game, sketch, &game->world.things[i]);
    }
    draw_scores(game, sketch);
    if (game->asteroids.phase == SHIP_ANNOUNCED) {
        const int player = game->asteroids.player;
        sketch_banner(sketch, "PLAYER", player + 1, asteroids_ink(player));
    }
}
