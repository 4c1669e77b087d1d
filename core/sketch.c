#include "core/sketch.h"

enum { BURST_DOTS = 10, MOST_TALLIED = 6, SCORE_SHIFT_TICKS = 60 * TICKS_PER_SECOND };

static const float SCORE_HEIGHT = 0.08f, STOCK_HEIGHT = 0.055f, BANNER_HEIGHT = 0.11f,
                   GAUGE_LENGTH = 0.2f;

static void add_clipped(const sketch_t *sketch, point_t from, point_t to, pen_t pen)
{
    const point_t corner = { sketch->field.width / 2, sketch->field.height / 2 };
    if (clip_to_box(&from, &to, point_scale(corner, -1), corner)) {
        display_list_add_line(sketch->list, (point_t){ from.x / corner.x, from.y / corner.x },
                              (point_t){ to.x / corner.x, to.y / corner.x }, pen);
    }
}

// The shift that brings back what a line has beyond an edge, or 0.
static float wrap_shift(float from, float to, float size)
{
    if (from > size / 2 || to > size / 2) {
        return -size;
    }
    return from < -size / 2 || to < -size / 2 ? size : 0;
}

void sketch_line(const sketch_t *sketch, point_t from, point_t to, pen_t pen)
{
    add_clipped(sketch, from, to, pen);
    if (!sketch->field.wraps) {
        return;
    }
    const float x = wrap_shift(from.x, to.x, sketch->field.width);
    const float y = wrap_shift(from.y, to.y, sketch->field.height);
    const point_t shifts[] = { { x, 0 }, { 0, y }, { x, y } };
    const bool needed[] = { x != 0, y != 0, x != 0 && y != 0 };
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        if (needed[i]) {
            add_clipped(sketch, point_add(from, shifts[i]), point_add(to, shifts[i]), pen);
        }
    }
}

static transform_t transform_of(pose_t pose)
{
    const point_t ahead = angle_vector(pose.heading_deg, pose.size);
    return (transform_t){ ahead, { -ahead.y, ahead.x }, pose.position };
}

static size_t line_count(const game_figure_t *figure)
{
    return figure->closed ? figure->count : figure->count - 1;
}

void sketch_figure(const sketch_t *sketch, const game_figure_t *figure, pose_t pose, pen_t pen)
{
    const transform_t place = transform_of(pose);
    for (size_t i = 0; i < line_count(figure); i++) {
        sketch_line(sketch, transform_point(&place, figure->points[i]),
                    transform_point(&place, figure->points[(i + 1) % figure->count]), pen);
    }
}

void sketch_ship(const sketch_t *sketch, const thing_t *ship, const game_figure_t *figure,
                 float size, float tail, colour_t colour)
{
    sketch_figure(sketch, figure, pose_of(ship, size), pen_vital(colour));
    if (ship->thrusting) {
        dice_t flicker = { sketch->tick / 3 };
        const float tip = tail - dice_between(&flicker, 0.7f, 1.3f);
        const point_t points[] = { { tail - 0.15f, 0.25f }, { tip, 0 }, { tail - 0.15f, -0.25f } };
        const game_figure_t flame = FIGURE(points, false);
        sketch_figure(sketch, &flame, pose_of(ship, size), pen_vital(INK_ORANGE));
    }
}

void sketch_shot(const sketch_t *sketch, const thing_t *shot, float length, colour_t colour)
{
    const point_t half = angle_vector(shot->heading_deg, length / 2);
    sketch_line(sketch, point_sub(shot->position, half), point_add(shot->position, half),
                pen_vital(colour));
}

// The dots fill a disc. Joined by the retrace of a scope, a ring would pass for a rock.
static void draw_dots(const sketch_t *sketch, const burst_t *burst, float spread, pen_t pen)
{
    dice_t dice = { burst->seed };
    for (int i = 0; i < BURST_DOTS; i++) {
        const float angle_deg = ((float)i + dice_between(&dice, 0, 0.9f)) * 360 / BURST_DOTS;
        const float distance = burst->radius * spread * dice_between(&dice, 0.15f, 1);
        const point_t dot = point_add(burst->position, angle_vector(angle_deg, distance));
        sketch_line(sketch, dot, dot, pen);
    }
}

// Each line tumbles away from the centre, and goes out at a time of its own.
static void draw_wreck(const sketch_t *sketch, const burst_t *burst, float progress, pen_t pen)
{
    const game_figure_t *figure = burst->wreck;
    const transform_t place =
        transform_of((pose_t){ burst->position, burst->heading_deg, burst->radius });
    dice_t dice = { burst->seed };
    for (size_t i = 0; i < line_count(figure); i++) {
        const float spin_deg = dice_between(&dice, -300, 300) * progress;
        const float flung = dice_between(&dice, 0.5f, 1) * (burst->growth - 1) * progress;
        if (progress > dice_between(&dice, 0.6f, 1.1f)) {
            continue;
        }
        const point_t from = figure->points[i], to = figure->points[(i + 1) % figure->count];
        const point_t middle = point_lerp(from, to, 0.5f), half = point_sub(to, middle);
        const point_t centre = point_add(middle, angle_vector(angle_of(middle), flung));
        const point_t arm = angle_vector(angle_of(half) + spin_deg, point_length(half));
        sketch_line(sketch, transform_point(&place, point_sub(centre, arm)),
                    transform_point(&place, point_add(centre, arm)), pen);
    }
}

void sketch_bursts(const sketch_t *sketch, const world_t *world)
{
    for (size_t i = 0; i < world->burst_count; i++) {
        const burst_t *burst = &world->bursts[i];
        const float progress = (float)burst->age_ticks / (float)ticks_in(burst->life_s);
        if (burst->wreck) {
            draw_wreck(sketch, burst, progress,
                       pen_normal(colour_scale(burst->colour, 1 - 0.7f * progress)));
        } else {
            draw_dots(sketch, burst, 1 + (burst->growth - 1) * progress,
                      pen_scenery(colour_scale(burst->colour, 0.5f * (1 - progress))));
        }
    }
}

// The baseline's outer end, in display-list coordinates.
static point_t slot_anchor(const sketch_t *sketch, slot_t slot)
{
    const point_t shift =
        angle_vector(137.5f * (float)(sketch->tick / SCORE_SHIFT_TICKS % 144), 0.018f);
    const float top = sketch->field.height / sketch->field.width;
    return point_add(shift,
                     (point_t){ slot == SLOT_LEFT ? -0.9f : 0.9f, top - 0.05f - SCORE_HEIGHT });
}

static float inwards(slot_t slot)
{
    return slot == SLOT_RIGHT ? -1.0f : 1.0f;
}

static void write_in_slot(const sketch_t *sketch, slot_t slot, const char *text, float drop,
                          float height, colour_t colour)
{
    static const text_align_t ALIGNMENTS[] = { ALIGN_LEFT, ALIGN_RIGHT };
    font_draw(sketch->list, text, point_sub(slot_anchor(sketch, slot), (point_t){ 0, drop }),
              (text_style_t){ height, ALIGNMENTS[slot], pen_normal(colour) });
}

void sketch_score(const sketch_t *sketch, slot_t slot, uint32_t score, int digits, colour_t colour)
{
    char text[NUMERAL_SIZE];
    write_in_slot(sketch, slot, numeral(text, score, digits), 0, SCORE_HEIGHT, colour);
}

void sketch_multiplier(const sketch_t *sketch, slot_t slot, int factor, colour_t colour)
{
    char text[1 + NUMERAL_SIZE] = "X";
    numeral(text + 1, (uint32_t)factor, 1);
    write_in_slot(sketch, slot, text, 0, SCORE_HEIGHT, colour);
}

void sketch_stock(const sketch_t *sketch, slot_t slot, int count, colour_t colour)
{
    char text[NUMERAL_SIZE];
    write_in_slot(sketch, slot, numeral(text, (uint32_t)count, 1), 0.1f, STOCK_HEIGHT, colour);
}

void sketch_tally(const sketch_t *sketch, slot_t slot, const game_figure_t *figure, int count,
                  colour_t colour)
{
    const sketch_t screen = sketch_screen(sketch->list);
    for (int i = 0; i < count && i < MOST_TALLIED; i++) {
        const point_t offset = { inwards(slot) * (0.025f + 0.06f * (float)i), -0.065f };
        const pose_t pose = { point_add(slot_anchor(sketch, slot), offset), ANGLE_UP, 0.03f };
        sketch_figure(&screen, figure, pose, pen_normal(colour));
    }
}

void sketch_gauge(const sketch_t *sketch, slot_t slot, float share, colour_t colour)
{
    if (share > 0) {
        const point_t from = point_add(slot_anchor(sketch, slot), (point_t){ 0, -0.14f });
        const point_t to = { from.x + inwards(slot) * GAUGE_LENGTH * share, from.y };
        display_list_add_line(sketch->list, from, to, pen_normal(colour));
    }
}

void sketch_banner(const sketch_t *sketch, const char *words, int number, colour_t colour)
{
    char digits[NUMERAL_SIZE] = "";
    if (number > 0) {
        numeral(digits, (uint32_t)number, 1);
    }
    const float words_width = font_width(words, BANNER_HEIGHT);
    const float gap = number > 0 ? 0.8f * BANNER_HEIGHT : 0;
    const float left = -(words_width + gap + font_width(digits, BANNER_HEIGHT)) / 2, y = 0.3f;
    const text_style_t style = { BANNER_HEIGHT, ALIGN_LEFT, pen_normal(colour) };
    font_draw(sketch->list, words, (point_t){ left, y }, style);
    font_draw(sketch->list, digits, (point_t){ left + words_width + gap, y }, style);
}

void sketch_text(display_list_t *list, const char *text, point_t centre, float height,
                 colour_t colour)
{
    font_draw(list, text, (point_t){ centre.x, centre.y - height / 2 },
              (text_style_t){ height, ALIGN_CENTRE, pen_normal(colour) });
}

float sketch_text_within(display_list_t *list, const char *text, point_t centre, float height,
                         float width, colour_t colour)
{
    const float wanted = font_width(text, height);
    sketch_text(list, text, centre, wanted > width ? height * width / wanted : height, colour);
    return wanted > width ? width : wanted;
}

const char *numeral(char text[NUMERAL_SIZE], uint32_t number, int digits)
{
    int length = 1;
    for (uint32_t rest = number / 10; rest > 0 || length < digits; rest /= 10) {
        length++;
    }
    text[length] = '\0';
    for (uint32_t rest = number; length > 0; rest /= 10) {
        length--;
        text[length] = (char)('0' + rest % 10);
    }
    return text;
}
