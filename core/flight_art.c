#include "core/flight_art.h"

enum { SPARKS = 9, SPARK_TICKS = 36, TUMBLE_TICKS = 60 };

// On the screen. A sound card or a scanner blurs a smaller shot into a spot.
static const float SHOT_SIZE = 0.017f, RICH_SHOT_SIZE = 0.014f;

static const point_t DART_POINTS[] = {
    { 0.8f, 0 }, { 0.1f, 0.48f }, { -1.2f, 0 }, { 0.1f, -0.48f }
};
static const point_t SLIM_DART_POINTS[] = {
    { 0.8f, 0 }, { 0.2f, 0.36f }, { -1.4f, 0 }, { 0.2f, -0.36f }
};
static const shape_t DART = { .plain = FIGURE(DART_POINTS, true),
                              .rich = FIGURE(SLIM_DART_POINTS, true) };

static const point_t SQUARE_POINTS[] = { { 0.75f, 0 }, { 0, 0.75f }, { -0.75f, 0 }, { 0, -0.75f } };
static const shape_t SQUARE = { .plain = FIGURE(SQUARE_POINTS, true) };

void flight_art_shot(const sketch_t *sketch, const thing_t *shot, colour_t colour)
{
    pose_t pose =
        pose_of(shot, sketch_length(sketch, sketch_is_rich(sketch) ? RICH_SHOT_SIZE : SHOT_SIZE));
    if (shot->owner == OWNER_ENEMY) {
        pose.heading_deg += 360.0f / TUMBLE_TICKS * (float)(shot->age_ticks % TUMBLE_TICKS);
        sketch_shape(sketch, &SQUARE, pose, colour);
    } else {
        sketch_shape(sketch, &DART, pose, colour);
    }
}

// Each spark runs back from the nozzle and fades, and then starts again on a new line.
static void draw_sparks(const sketch_t *sketch, pose_t pose, float tail)
{
    const transform_t place = pose_transform(pose);
    for (uint32_t i = 0; i < SPARKS; i++) {
        const uint32_t tick = sketch->tick + i * SPARK_TICKS / SPARKS;
        const float progress = (float)(tick % SPARK_TICKS) / SPARK_TICKS;
        dice_t dice = { tick / SPARK_TICKS * SPARKS + i };
        const point_t spark = { tail - 1 - 2.4f * progress,
                                dice_between(&dice, -0.6f, 0.6f) * (0.3f + progress) };
        sketch_dot(sketch, transform_point(&place, spark),
                   pen_scenery(colour_scale(INK_ORANGE, 0.2f * (1 - progress))));
    }
}

static void draw_rich_flame(const sketch_t *sketch, pose_t pose, float tail, dice_t *flicker)
{
    const float length = dice_between(flicker, 1.2f, 1.9f);
    const float sway = dice_between(flicker, -0.1f, 0.1f);
    const float left = length * dice_between(flicker, 0.5f, 0.75f);
    const float right = length * dice_between(flicker, 0.5f, 0.75f);
    const point_t outer[] = { { tail - 0.1f, 0.22f },          { tail - left, 0.36f },
                              { tail - 0.8f * left, 0.16f },   { tail - length, sway },
                              { tail - 0.8f * right, -0.16f }, { tail - right, -0.36f },
                              { tail - 0.1f, -0.22f } };
    const point_t core[] = { { tail - 0.1f, 0.1f },
                             { tail - 0.45f * length, sway / 2 },
                             { tail - 0.1f, -0.1f } };
    sketch_figure(sketch, &(game_figure_t)FIGURE(outer, false), pose,
                  pen_normal(colour_scale(INK_ORANGE, 0.5f)));
    sketch_figure(sketch, &(game_figure_t)FIGURE(core, false), pose,
                  pen_normal(colour_scale(INK_YELLOW, 0.6f)));
    draw_sparks(sketch, pose, tail);
}

void flight_art_exhaust(const sketch_t *sketch, const thing_t *ship, float size, float tail)
{
    if (!ship->thrusting) {
        return;
    }
    dice_t flicker = { sketch->tick / 3 };
    if (sketch_is_rich(sketch)) {
        draw_rich_flame(sketch, pose_of(ship, size), tail, &flicker);
        return;
    }
    const float tip = tail - dice_between(&flicker, 0.8f, 1.4f);
    const point_t points[] = { { tail - 0.1f, 0.25f }, { tip, 0 }, { tail - 0.1f, -0.25f } };
    sketch_figure(sketch, &(game_figure_t)FIGURE(points, false), pose_of(ship, size),
                  pen_normal(colour_scale(INK_ORANGE, 0.6f)));
}
