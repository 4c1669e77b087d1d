#include "core/asteroids/asteroids.h"

enum { SCORE_WRAP = 100000 };

static const point_t SHIP_POINTS[] = {
    { 1, 0 }, { -0.8f, 0.62f }, { -0.45f, 0 }, { -0.8f, -0.62f }
};
const game_figure_t ASTEROIDS_SHIP = FIGURE(SHIP_POINTS, true);

static const point_t SAUCER_POINTS[] = { { -1.15f, 0 },    { -0.5f, -0.42f }, { 0.5f, -0.42f },
                                         { 1.15f, 0 },     { -1.15f, 0 },     { -0.45f, 0.25f },
                                         { -0.25f, 0.7f }, { 0.25f, 0.7f },   { 0.45f, 0.25f },
                                         { 1.15f, 0 } };
static const game_figure_t SAUCER = FIGURE(SAUCER_POINTS, false);

static const point_t BITTEN[] = { { 1, 0.1f },        { 0.7f, 0.72f },  { 0.1f, 1 },
                                  { -0.2f, 0.62f },   { -0.72f, 0.7f }, { -1, 0.05f },
                                  { -0.75f, -0.66f }, { -0.1f, -1 },    { 0.62f, -0.8f },
                                  { 0.6f, -0.3f } };
static const point_t KNUCKLE[] = { { 0.98f, 0.25f },   { 0.5f, 0.52f },    { 0.35f, 0.95f },
                                   { -0.42f, 0.9f },   { -0.95f, 0.35f },  { -0.68f, -0.08f },
                                   { -0.85f, -0.55f }, { -0.25f, -0.98f }, { 0.45f, -0.88f },
                                   { 0.92f, -0.42f } };
static const point_t FLINT[] = { { 1, -0.05f },     { 0.8f, 0.58f },    { 0.2f, 0.78f },
                                 { -0.25f, 0.98f }, { -0.85f, 0.55f },  { -0.98f, -0.2f },
                                 { -0.6f, -0.8f },  { -0.15f, -0.55f }, { 0.15f, -1 },
                                 { 0.7f, -0.7f },   { 0.72f, -0.35f } };
static const point_t CINDER[] = { { 0.7f, 0.05f },   { 0.88f, 0.5f },   { 0.4f, 0.92f },
                                  { -0.15f, 0.98f }, { -0.5f, 0.55f },  { -0.95f, 0.35f },
                                  { -0.95f, -0.3f }, { -0.5f, -0.88f }, { 0, -0.75f },
                                  { 0.45f, -0.9f },  { 0.8f, -0.6f },   { 0.98f, -0.25f } };
static const game_figure_t ROCKS[ROCK_OUTLINES] = { FIGURE(BITTEN, true), FIGURE(KNUCKLE, true),
                                                    FIGURE(FLINT, true), FIGURE(CINDER, true) };

static void draw_thing(const game_t *game, const sketch_t *sketch, const thing_t *thing)
{
    const colour_t rock_inks[MOST_ROCK_SIZES] = { INK_BLUE, INK_GREEN, INK_YELLOW, INK_ORANGE };
    switch (thing->kind) {
    case THING_SHIP:
        sketch_ship(sketch, thing, &ASTEROIDS_SHIP, asteroids_rules(game)->ship_size, -0.55f,
                    asteroids_ink(thing->owner));
        break;
    case THING_ROCK:
        sketch_figure(sketch, &ROCKS[thing->look], pose_of(thing, thing->radius),
                      pen_vital(rock_inks[thing->type]));
        break;
    case THING_SAUCER:
        sketch_figure(sketch, &SAUCER, pose_of(thing, thing->radius), pen_vital(INK_MAGENTA));
        break;
    default:
        sketch_shot(sketch, thing, 0, thing->owner == OWNER_ENEMY ? INK_RED : INK_WHITE);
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
        const colour_t ink = colour_scale(asteroids_ink(player), playing ? 1 : 0.5f);
        sketch_score(sketch, slot, seat->score % SCORE_WRAP, rules->score_digits, ink);
        sketch_tally(sketch, slot, &ASTEROIDS_SHIP, seat->lives - (playing && ship_is_out), ink);
    }
    if (game->points[0] > state->seats[0].score) {
        sketch_score(sketch, SLOT_RIGHT, game->points[0], rules->score_digits,
                     colour_scale(INK_GREEN, 0.6f));
    }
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
