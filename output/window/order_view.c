#include "output/window/order_view.h"

enum { MAX_NUMBERS = 300 };

// A beam that cannot blank is between strokes when it goes this much faster than it usually does.
static const float HURRY = 2.5f;
static const float SHORTEST_PX = 3, MOST_PX = 200000;
static const colour_t MOVE = { 0.42f, 0.42f, 0.46f }, NUMBER = { 0.95f, 0.95f, 0.95f };

static float step_length(const beam_path_t *path, size_t i)
{
    return point_distance(path->spots[i - 1].at, path->spots[i].at);
}

// The mean of the roots, squared, which a few long steps hardly move.
static float usual_step(const beam_path_t *path)
{
    float roots = 0;
    for (size_t i = 1; i < path->count; i++) {
        roots += sqrtf(step_length(path, i));
    }
    const float mean = roots / (float)(path->count - 1);
    return mean * mean;
}

static bool is_stroke(const beam_path_t *path, size_t i, float longest_step)
{
    const float least_power = 0.1f; // above a Z input's ringing
    return colour_brightness(path->spots[i].colour) > least_power &&
           step_length(path, i) <= longest_step;
}

static colour_t rainbow(float share)
{
    const float hue = 4.7f * share; // in sixths of the wheel
    const colour_t pure = { clampf(fabsf(hue - 3) - 1, 0, 1), clampf(2 - fabsf(hue - 2), 0, 1),
                            clampf(2 - fabsf(hue - 4), 0, 1) };
    const float paleness = 0.25f; // so that blue can be seen
    return (colour_t){ fmaxf(pure.r, paleness), fmaxf(pure.g, paleness), fmaxf(pure.b, paleness) };
}

static void draw_number(const lettering_t *lettering, unsigned number, point_t at)
{
    char text[16];
    snprintf(text, sizeof text, "%u", number);
    const float height_px = roundf(0.7f * lettering_height_px(lettering));
    const point_t anchor = { at.x + height_px / 3, at.y - height_px / 3 };
    lettering_text(lettering, text, anchor,
                   (text_style_t){ .height = height_px, .pen.colour = NUMBER });
}

static void draw_path(const lettering_t *lettering, const tube_t *tube, transform_t to_pixels)
{
    canvas_t *canvas = lettering->canvas;
    const beam_path_t *path = &tube->path;
    if (path->count < 2) {
        return;
    }
    const bool blanks = rig_blanks(&tube->model.rig);
    const float longest_stroke_step = blanks ? INFINITY : HURRY * usual_step(path);
    // The colours go by these, as a beam with time to spare waits in the dark.
    size_t stroke_steps = 0, steps_done = 0;
    for (size_t i = 1; i < path->count; i++) {
        stroke_steps += is_stroke(path, i, longest_stroke_step);
    }

    point_t from = transform_point(&to_pixels, path->spots[0].at), numbered = { -1e6f, 0 };
    unsigned strokes = 0;
    bool was_stroke = false;
    float drawn_px = 0;
    for (size_t i = 1; i < path->count && drawn_px < MOST_PX; i++) {
        const bool stroke = is_stroke(path, i, longest_stroke_step);
        steps_done += stroke;
        const point_t at = transform_point(&to_pixels, path->spots[i - 1].at);
        const float length_px = point_distance(from, at);
        if (stroke != was_stroke || length_px >= SHORTEST_PX || i + 1 == path->count) {
            canvas_line(canvas, from, at, was_stroke ? 2.0f : 0.8f,
                        was_stroke ? rainbow((float)steps_done / (float)stroke_steps) : MOVE);
            drawn_px += length_px;
            from = at;
        }
        // Ringing can start a stroke several times in one place.
        const bool starts = stroke && !was_stroke && point_distance(at, numbered) > 2 * SHORTEST_PX;
        if (starts && strokes < MAX_NUMBERS) {
            strokes++;
            draw_number(lettering, strokes, at);
            numbered = at;
        }
        was_stroke = stroke;
    }
}

void order_view_draw(const lettering_t *lettering, const mosaic_t *mosaic)
{
    canvas_t *canvas = lettering->canvas;
    canvas_shade(canvas, (point_t){ 0, 0 },
                 (point_t){ (float)canvas->width, (float)canvas->height }, colour_grey(0));
    for (size_t i = 0; i < mosaic->count; i++) {
        draw_path(lettering, &mosaic->tubes[i], mosaic_to_pixels(mosaic, i));
    }
}
