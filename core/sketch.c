#include "core/sketch.h"

static const float BANNER_HEIGHT = 0.11f;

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

void sketch_dot(const sketch_t *sketch, point_t place, pen_t pen)
{
    const point_t on_field = field_wrap(&sketch->field, place);
    add_clipped(sketch, on_field, on_field, pen);
}

void sketch_figure(const sketch_t *sketch, const game_figure_t *figure, pose_t pose, pen_t pen)
{
    const transform_t place = pose_transform(pose);
    for (size_t i = 0; i < figure_line_count(figure); i++) {
        sketch_line(sketch, transform_point(&place, figure->points[i]),
                    transform_point(&place, figure->points[(i + 1) % figure->count]), pen);
    }
}

void sketch_shape(const sketch_t *sketch, const shape_t *shape, pose_t pose, colour_t colour)
{
    const game_figure_t *outline = &shape->plain;
    if (sketch_is_rich(sketch) && shape->rich.count > 0) {
        outline = &shape->rich;
    } else if (sketch_is_lean(sketch) && shape->lean.count > 0) {
        outline = &shape->lean;
    }
    sketch_figure(sketch, outline, pose, pen_vital(colour));
    if (sketch_is_rich(sketch)) {
        for (size_t i = 0; i < MOST_TRIM && shape->trim[i].count > 0; i++) {
            sketch_figure(sketch, &shape->trim[i], pose, pen_trim(colour));
        }
    }
}

void sketch_arc(const sketch_t *sketch, pose_t start, float sweep_deg, int lines, pen_t pen)
{
    point_t from = point_add(start.position, angle_vector(start.heading_deg, start.size));
    for (int i = 1; i <= lines; i++) {
        const float angle_deg = start.heading_deg + sweep_deg * (float)i / (float)lines;
        const point_t to = point_add(start.position, angle_vector(angle_deg, start.size));
        sketch_line(sketch, from, to, pen);
        from = to;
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
