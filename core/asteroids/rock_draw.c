// The rocks. Each outline keeps close to the circle that is hit, with a few bays inside it.
#include <string.h>

#include "core/asteroids/asteroids.h"

enum { MOST_CORNERS = 12, RICH_OUTLINES = 2 * ROCK_OUTLINES };

// On the screen: the radii from which a rich rock has crags, and craters.
static const float CRAGGY_RADIUS = 0.03f, CRATERED_RADIUS = 0.05f;

// In radii: the shortest edge that gets a crag, on a rock of CRATERED_RADIUS.
static const float LONG_EDGE = 0.45f;

// One deep bite.
static const point_t BITTEN[] = { { 1, 0.35f },      { 0.42f, 0.72f },  { 0.15f, 1.02f },
                                  { -0.68f, 0.8f },  { -0.78f, 0.25f }, { -1.02f, -0.2f },
                                  { -0.5f, -0.9f },  { 0.5f, -0.92f },  { 0.62f, -0.6f },
                                  { 0.35f, -0.28f }, { 0.9f, -0.15f } };
// Two lumps and a waist.
static const point_t KNUCKLE[] = { { 1.04f, 0.1f },   { 0.78f, 0.4f },    { 0.62f, 0.85f },
                                   { 0.1f, 0.95f },   { -0.2f, 0.5f },    { -0.78f, 0.58f },
                                   { -1.04f, -0.1f }, { -0.75f, -0.75f }, { -0.12f, -1 },
                                   { 0.28f, -0.52f }, { 0.8f, -0.55f } };
// Three blunt points, with long faces.
static const point_t FLINT[] = { { 0.78f, 0.45f },   { 0.42f, 0.55f },   { 0.15f, 1.04f },
                                 { -0.42f, 0.92f },  { -0.62f, 0.2f },   { -1.04f, -0.3f },
                                 { -0.62f, -0.85f }, { -0.05f, -0.65f }, { 0.6f, -0.85f },
                                 { 1.04f, -0.25f } };
// Jagged all round.
static const point_t CINDER[] = { { 1.04f, 0.12f },   { 0.6f, 0.42f },    { 0.55f, 0.88f },
                                  { -0.1f, 0.7f },    { -0.48f, 0.95f },  { -0.98f, 0.4f },
                                  { -0.68f, -0.02f }, { -0.88f, -0.55f }, { -0.12f, -1.04f },
                                  { 0.15f, -0.68f },  { 0.75f, -0.75f },  { 0.72f, -0.3f } };
// A block with a step cut from it.
static const point_t SLAB[] = { { 0.92f, 0.1f },    { 0.45f, 0.22f },  { 0.38f, 0.9f },
                                { -0.6f, 0.88f },   { -0.9f, 0.55f },  { -0.8f, -0.1f },
                                { -0.85f, -0.65f }, { -0.4f, -0.92f }, { 0.55f, -0.82f },
                                { 0.88f, -0.58f } };
// Round, but for one narrow cleft.
static const point_t CLEFT[] = { { 1, 0 },          { 0.8f, 0.62f },   { 0.3f, 0.98f },
                                 { 0.02f, 0.38f },  { -0.25f, 0.95f }, { -0.85f, 0.55f },
                                 { -0.98f, -0.2f }, { -0.6f, -0.8f },  { 0.05f, -1 },
                                 { 0.72f, -0.7f } };
// Three lobes.
static const point_t CLOVER[] = { { 1, 0.32f },      { 0.45f, 0.42f },  { 0.15f, 0.98f },
                                  { -0.45f, 0.95f }, { -0.9f, 0.48f },  { -0.55f, 0 },
                                  { -0.88f, -0.5f }, { -0.5f, -0.92f }, { 0.05f, -0.95f },
                                  { 0.3f, -0.5f },   { 0.9f, -0.48f } };
// One long point, and a hollow behind.
static const point_t TOOTH[] = { { 1.08f, 0.1f },   { 0.55f, 0.5f },   { 0.3f, 0.85f },
                                 { -0.5f, 0.92f },  { -0.95f, 0.48f }, { -0.55f, 0.12f },
                                 { -0.6f, -0.25f }, { -0.85f, -0.6f }, { -0.2f, -1 },
                                 { 0.5f, -0.62f } };
static const game_figure_t OUTLINES[RICH_OUTLINES] = {
    FIGURE(BITTEN, true), FIGURE(KNUCKLE, true), FIGURE(FLINT, true),  FIGURE(CINDER, true),
    FIGURE(SLAB, true),   FIGURE(CLEFT, true),   FIGURE(CLOVER, true), FIGURE(TOOTH, true),
};

// Scanners pay for length and for turning, and each bay adds to both.
static const point_t LEAN_BITTEN[] = { { 0.98f, 0.2f },    { 0.15f, 0.98f },  { -0.72f, 0.68f },
                                       { -0.95f, -0.25f }, { -0.3f, -0.92f }, { 0.52f, -0.82f },
                                       { 0.42f, -0.25f } };
static const point_t LEAN_KNUCKLE[] = { { 0.98f, 0.25f }, { 0.35f, 0.92f },   { -0.2f, 0.55f },
                                        { -0.85f, 0.5f }, { -0.88f, -0.48f }, { -0.15f, -0.98f },
                                        { 0.75f, -0.5f } };
static const point_t LEAN_FLINT[] = { { 0.3f, 0.98f },   { -0.45f, 0.8f }, { -0.95f, -0.35f },
                                      { -0.5f, -0.82f }, { 0.7f, -0.7f },  { 0.98f, -0.1f } };
static const point_t LEAN_CINDER[] = { { 0.72f, 0.7f },   { 0, 0.6f },       { -0.55f, 0.85f },
                                       { -0.98f, -0.1f }, { -0.3f, -0.62f }, { 0.15f, -0.98f },
                                       { 0.92f, -0.35f } };
static const game_figure_t LEAN_OUTLINES[ROCK_OUTLINES] = {
    FIGURE(LEAN_BITTEN, true),
    FIGURE(LEAN_KNUCKLE, true),
    FIGURE(LEAN_FLINT, true),
    FIGURE(LEAN_CINDER, true),
};

// A rock keeps its velocity for life, so that tells it from the others at no cost to the game.
static dice_t dice_of(const thing_t *rock)
{
    uint32_t bits[2];
    memcpy(bits, &rock->velocity, sizeof bits);
    return (dice_t){ ((uint64_t)bits[0] << 32 | bits[1]) + (uint64_t)rock->type };
}

// Shifts every corner a little, and breaks each edge that is long on the screen.
static size_t roughen(const game_figure_t *outline, float screen_radius, dice_t *dice,
                      point_t points[3 * MOST_CORNERS])
{
    const float long_edge = LONG_EDGE * CRATERED_RADIUS / screen_radius;
    size_t count = 0;
    for (size_t i = 0; i < outline->count; i++) {
        const point_t from = outline->points[i], to = outline->points[(i + 1) % outline->count];
        const point_t edge = point_sub(to, from), inwards = { -edge.y, edge.x };
        points[count++] = point_scale(from, dice_between(dice, 0.92f, 1.02f));
        if (screen_radius < CRAGGY_RADIUS || point_length(edge) < long_edge) {
            continue;
        }
        const point_t start = point_lerp(from, to, dice_between(dice, 0.3f, 0.5f));
        points[count++] = point_add(start, point_scale(inwards, dice_between(dice, 0.02f, 0.2f)));
        if (dice_chance(dice, 0.5f)) {
            const point_t end = point_lerp(from, to, dice_between(dice, 0.58f, 0.7f));
            points[count++] = point_sub(end, point_scale(inwards, dice_between(dice, 0, 0.08f)));
        }
    }
    return count;
}

// A crooked line from a corner towards the middle.
static void draw_crack(const sketch_t *sketch, point_t corner, pose_t pose, dice_t *dice, pen_t pen)
{
    const float angle_deg = angle_of(corner), length = point_length(corner);
    const float bend_deg = dice_sign(dice) * 16;
    const point_t points[] = { corner, angle_vector(angle_deg + bend_deg, 0.68f * length),
                               angle_vector(angle_deg - bend_deg, 0.42f * length) };
    sketch_figure(sketch, &(game_figure_t)FIGURE(points, false), pose, pen);
}

// Of the corners from `first` up to `end`.
static point_t outermost(const point_t *corners, size_t first, size_t end)
{
    point_t found = corners[first];
    for (size_t i = first + 1; i < end; i++) {
        if (point_length(corners[i]) > point_length(found)) {
            found = corners[i];
        }
    }
    return found;
}

// Cracks, each from a corner that has room for it, and at most one crater: two would be eyes.
static void draw_surface(const sketch_t *sketch, const game_figure_t *outline, pose_t pose,
                         size_t marks, dice_t *dice, pen_t pen)
{
    const transform_t place = pose_transform(pose);
    const size_t crater = (size_t)dice_below(dice, 3);
    for (size_t mark = 0; mark < marks; mark++) {
        const size_t first = outline->count * mark / marks;
        const point_t corner =
            outermost(outline->points, first, first + outline->count / marks / 2);
        if (mark != crater) {
            draw_crack(sketch, corner, pose, dice, pen);
            continue;
        }
        // All are open on the same side, as if one light fell on them.
        const pose_t rim = { transform_point(&place, point_scale(corner, 0.48f)), 10,
                             pose.size * dice_between(dice, 0.14f, 0.25f) };
        sketch_arc(sketch, rim, 250, 5, pen);
    }
}

static void draw_rich(const sketch_t *sketch, const thing_t *rock, colour_t colour)
{
    const float screen_radius = rock->radius / sketch_length(sketch, 1);
    dice_t dice = dice_of(rock);
    const game_figure_t *base = &OUTLINES[rock->look + ROCK_OUTLINES * dice_below(&dice, 2)];
    const pose_t pose = { rock->position, dice_between(&dice, 0, 360), rock->radius };
    point_t points[3 * MOST_CORNERS];
    const size_t count = roughen(base, screen_radius, &dice, points);
    const game_figure_t outline = { points, count, true };
    sketch_figure(sketch, &outline, pose, pen_vital(colour));
    if (screen_radius >= CRAGGY_RADIUS) {
        const size_t marks = screen_radius >= CRATERED_RADIUS ? 3 : 1;
        draw_surface(sketch, &outline, pose, marks, &dice, pen_trim(colour));
    }
}

void rock_draw(const sketch_t *sketch, const thing_t *rock)
{
    const colour_t inks[MOST_ROCK_SIZES] = { INK_BLUE, INK_GREEN, INK_YELLOW, INK_ORANGE };
    if (sketch_is_rich(sketch)) {
        draw_rich(sketch, rock, inks[rock->type]);
        return;
    }
    const game_figure_t *outlines = sketch_is_lean(sketch) ? LEAN_OUTLINES : OUTLINES;
    sketch_figure(sketch, &outlines[rock->look], pose_of(rock, rock->radius),
                  pen_vital(inks[rock->type]));
}
