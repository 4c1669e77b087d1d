#include "output/window/overlay_drawing.h"

#include "vector/text_wrap.h"

static const colour_t CALM = { 0.06f, 0.08f, 0.11f }, ALARM = { 0.8f, 0.05f, 0.03f };
static const colour_t CAUTION = { 0.4f, 0.25f, 0 }, FAULT = { 0.3f, 0.03f, 0.03f };

// The room that the time takes at the foot, in heights of a capital.
static const float TIME_HEIGHT = 3.4f;

static void draw_help(const lettering_t *lettering, const overlay_t *overlay, bool keys_only,
                      float top_px)
{
    char text[4096];
    const char *help = overlay->help ? overlay->help : "";
    const bool unended = *help && help[strlen(help) - 1] != '\n';
    const char *own = overlay->has_transport ? VIEW_KEYS_HELP_IN_SHOW : VIEW_KEYS_HELP;
    snprintf(text, sizeof text, "%.3500s%s%s", help, unended ? "\n" : "",
             keys_only ? VIEW_KEYS_HELP_KEYS_ONLY : own);
    lettering_table(lettering, text, top_px);
}

static void draw_shapes(const lettering_t *lettering, const display_list_t *shapes)
{
    const canvas_t *canvas = lettering->canvas;
    const point_t half = { (float)canvas->width / 2, (float)canvas->height / 2 };
    const transform_t to_pixels = { { half.x, 0 }, { 0, -half.y }, half };
    canvas_lines(lettering->canvas, shapes, &to_pixels, lettering_height_px(lettering) / 8);
}

static void draw_error(const lettering_t *lettering, const char *error, float top_px)
{
    enum { MARGINS = 4, MOST_LINES = 10 };
    const float width = (float)lettering->canvas->width / lettering_height_px(lettering) - MARGINS;
    const wrapped_text_t lines = text_wrap(error, width, MOST_LINES);
    lettering_panel(lettering, lines.text, (point_t){ 0.5f, 1 }, top_px, FAULT);
}

static void draw_foot(const lettering_t *lettering, const overlay_t *overlay, colour_t note_tint,
                      float top_px)
{
    canvas_t rest = *lettering->canvas;
    if (overlay->time) {
        lettering_panel(lettering, overlay->time, (point_t){ 0, 1 }, top_px, CALM);
        rest.height = SDL_max(rest.height - (int)(TIME_HEIGHT * lettering_height_px(lettering)), 1);
    }
    const lettering_t above_time = { &rest, lettering->scratch };
    if (overlay->error) {
        draw_error(&above_time, overlay->error, top_px);
    } else if (overlay->note) {
        lettering_panel(&above_time, overlay->note, (point_t){ 0.5f, 1 }, top_px, note_tint);
    }
}

bool overlay_is_empty(const overlay_t *overlay, const view_state_t *state)
{
    const bool has_shapes = overlay->shapes && overlay->shapes->count > 0;
    const bool has_status = state->shows_status && overlay->status;
    return !has_shapes && !has_status && !state->shows_help && !overlay->banner && !overlay->note &&
           !overlay->time && !overlay->error;
}

void overlay_draw(const lettering_t *lettering, const overlay_t *overlay, const view_state_t *state,
                  bool keys_only)
{
    if (overlay->shapes) {
        draw_shapes(lettering, overlay->shapes);
    }
    // Nothing may cover the laser's state.
    float top_px = 0;
    if (overlay->banner) {
        top_px = lettering_panel(lettering, overlay->banner, (point_t){ 0.5f, 0 }, 0,
                                 overlay->alarm ? ALARM : CALM);
    }
    if (state->shows_status && overlay->status) {
        lettering_panel(lettering, overlay->status, (point_t){ 0, 0 }, top_px, CALM);
    }
    if (state->shows_help) {
        draw_help(lettering, overlay, keys_only, top_px);
    }
    draw_foot(lettering, overlay, state->uncorrected ? CAUTION : CALM, top_px);
}
