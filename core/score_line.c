#include "core/score_line.h"

#include <string.h>

enum { MOST_TALLIED = 6, MOST_TALLIED_LEAN = 2, SHIFT_TICKS = 60 * TICKS_PER_SECOND };

static const float SCORE_HEIGHT = 0.08f, LEAN_SCORE_HEIGHT = 0.06f, SMALL_HEIGHT = 0.055f;
static const float SECOND_ROW = 0.1f, TALLY_PITCH = 0.06f, GAUGE_LENGTH = 0.2f;
static const float BEST_HEIGHT = 0.045f, LABEL_HEIGHT = 0.024f;

// The middle of the first baseline, in display-list coordinates.
static point_t middle_anchor(const sketch_t *sketch)
{
    const point_t shift = angle_vector(137.5f * (float)(sketch->tick / SHIFT_TICKS % 144), 0.018f);
    const float top = sketch->field.height / sketch->field.width;
    return point_add(shift, (point_t){ 0, top - 0.05f - SCORE_HEIGHT });
}

// `offset` runs inwards and down from the outer end of the first baseline.
static point_t slot_place(const sketch_t *sketch, slot_t slot, point_t offset)
{
    const float x = 0.9f - offset.x;
    return point_add(middle_anchor(sketch), (point_t){ slot == SLOT_LEFT ? -x : x, -offset.y });
}

static void write_in_slot(const sketch_t *sketch, slot_t slot, const char *text, point_t offset,
                          float height, colour_t colour)
{
    const text_align_t align = slot == SLOT_LEFT ? ALIGN_LEFT : ALIGN_RIGHT;
    font_draw(sketch->list, text, slot_place(sketch, slot, offset),
              (text_style_t){ height, align, pen_normal(colour) });
}

static void write_first_row(const sketch_t *sketch, slot_t slot, const char *text, colour_t colour)
{
    const float height = sketch_is_lean(sketch) ? LEAN_SCORE_HEIGHT : SCORE_HEIGHT;
    write_in_slot(sketch, slot, text, (point_t){ 0, 0 }, height, colour);
}

void score_line_points(const sketch_t *sketch, slot_t slot, uint32_t points, int digits,
                       colour_t colour)
{
    char text[NUMERAL_SIZE];
    write_first_row(sketch, slot, numeral(text, points, digits), colour);
}

void score_line_multiplier(const sketch_t *sketch, slot_t slot, int factor, colour_t colour)
{
    char text[1 + NUMERAL_SIZE] = "X";
    numeral(text + 1, (uint32_t)factor, 1);
    write_first_row(sketch, slot, text, colour);
}

void score_line_tally(const sketch_t *sketch, slot_t slot, const shape_t *ship, int count,
                      colour_t colour)
{
    const sketch_t screen = sketch_screen(sketch->list);
    const game_figure_t *figure = sketch_is_rich(sketch) ? &ship->rich : &ship->plain;
    const bool in_digits = sketch_is_lean(sketch) && count > MOST_TALLIED_LEAN;
    const int shown = in_digits ? 1 : count;
    for (int i = 0; i < shown && i < MOST_TALLIED; i++) {
        const point_t offset = { 0.025f + TALLY_PITCH * (float)i, 0.065f };
        sketch_figure(&screen, figure,
                      (pose_t){ slot_place(sketch, slot, offset), ANGLE_UP, 0.03f },
                      pen_normal(colour));
    }
    if (in_digits) {
        char text[NUMERAL_SIZE];
        write_in_slot(sketch, slot, numeral(text, (uint32_t)count, 1), (point_t){ 0.07f, 0.09f },
                      SMALL_HEIGHT, colour);
    }
}

void score_line_clock(const sketch_t *sketch, slot_t slot, int ticks, colour_t colour)
{
    const uint32_t seconds = (uint32_t)(ticks / TICKS_PER_SECOND);
    char text[2 * NUMERAL_SIZE];
    const size_t length = strlen(numeral(text, seconds / 60, 1));
    text[length] = ':';
    numeral(text + length + 1, seconds % 60, 2);
    write_in_slot(sketch, slot, text, (point_t){ 0, SECOND_ROW }, SMALL_HEIGHT, colour);
}

void score_line_stock(const sketch_t *sketch, slot_t slot, int count, colour_t colour)
{
    char text[NUMERAL_SIZE];
    write_in_slot(sketch, slot, numeral(text, (uint32_t)count, 1), (point_t){ 0, SECOND_ROW },
                  SMALL_HEIGHT, colour);
}

void score_line_gauge(const sketch_t *sketch, slot_t slot, float share, colour_t colour)
{
    const float drop = 0.14f, tick = 0.012f;
    if (share > 0) {
        display_list_add_line(sketch->list, slot_place(sketch, slot, (point_t){ 0, drop }),
                              slot_place(sketch, slot, (point_t){ GAUGE_LENGTH * share, drop }),
                              pen_normal(colour));
    }
    if (sketch_is_rich(sketch)) {
        const point_t scale[] = {
            slot_place(sketch, slot, (point_t){ 0, drop }),
            slot_place(sketch, slot, (point_t){ 0, drop + tick }),
            slot_place(sketch, slot, (point_t){ GAUGE_LENGTH, drop + tick }),
            slot_place(sketch, slot, (point_t){ GAUGE_LENGTH, drop }),
        };
        display_list_add_stroke(sketch->list, scale, COUNT_OF(scale), false, pen_trim(colour));
    }
}

void score_line_best(const sketch_t *sketch, const uint32_t points[PLAYER_COUNT])
{
    if (!sketch_is_rich(sketch)) {
        return;
    }
    uint32_t best = sketch->art.best_points;
    for (int player = 0; player < PLAYER_COUNT; player++) {
        best = points[player] > best ? points[player] : best;
    }
    const colour_t ink = best > sketch->art.best_points ? INK_YELLOW : INK_WHITE;
    const point_t anchor = middle_anchor(sketch);
    char text[NUMERAL_SIZE];
    font_draw(sketch->list, "BEST", point_add(anchor, (point_t){ 0, SCORE_HEIGHT - LABEL_HEIGHT }),
              (text_style_t){ LABEL_HEIGHT, ALIGN_CENTRE, pen_normal(colour_scale(ink, 0.3f)) });
    font_draw(sketch->list, numeral(text, best, 2), point_sub(anchor, (point_t){ 0, 0.008f }),
              (text_style_t){ BEST_HEIGHT, ALIGN_CENTRE, pen_normal(colour_scale(ink, 0.55f)) });
}
