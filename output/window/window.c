#include "output/window/window.h"

#include "base/clock.h"
#include "base/newest.h"
#include "output/window/desktop.h"
#include "output/window/inbox.h"
#include "output/window/order_view.h"
#include "output/window/plain_beam.h"
#include "output/window/screenshot.h"
#include "output/window/view_keys.h"
#include "vector/text_wrap.h"

enum { KEYS_ONLY_WIDTH = 560, KEYS_ONLY_HEIGHT = 320, HIDDEN_WAIT_MS = 250, POLL_MS = 1 };

static const double FEEDBACK_S = 2;
static const double OVERLAY_PERIOD_S = 0.1; // when no frames come
// A picture stays for this share of its refresh's time, so that frames that came in a burst are
// spread out and yet none pile up.
static const double HASTE = 0.9;
static const double MOST_LEFT_WAITING_S = 0.025, MOST_IN_A_PICTURE_S = 0.045;

static const colour_t CALM = { 0.06f, 0.08f, 0.11f }, ALARM = { 0.8f, 0.05f, 0.03f };
static const colour_t CAUTION = { 0.4f, 0.25f, 0 }, FAULT = { 0.3f, 0.03f, 0.03f };

struct window {
    SDL_Window *desktop;
    Uint32 desktop_id;
    window_listener_t listener;
    reporter_t reporter;
    bool keys_only;
    inbox_t inbox;
    tube_t tube;
    bool tube_works;     // false after memory has run out
    newest_t newest_rig; // for the tube, from the beam thread
    rig_t rigs[NEWEST_SLOTS];
    plain_beam_t plain;
    screenshot_t screenshot;

    view_state_t state;
    window_view_t initial_view;
    char feedback[FEEDBACK_SIZE];
    double feedback_until_s;

    canvas_t composed; // the tube's picture with the overlays on it
    display_list_t glyphs;
    double shown_at_s, due_at_s;
};

window_t *window_open(const window_desc_t *desc, problem_t *problem)
{
    window_t *window = calloc(1, sizeof *window);
    if (!window || !inbox_init(&window->inbox, desc->rig) ||
        !plain_beam_init(&window->plain, desc->rig)) {
        problem_set(problem, "not enough memory to open a window");
        window_close(window);
        return NULL;
    }
    view_desc_t view = desc->view;
    if (desc->keys_only) {
        view.width_px = KEYS_ONLY_WIDTH;
        view.height_px = KEYS_ONLY_HEIGHT;
    }
    window->tube_works = tube_init(&window->tube, desc->rig, &view, problem);
    if (window->tube_works) {
        window->desktop = desktop_open(view.width_px, view.height_px,
                                       view.fullscreen && !desc->keys_only, problem);
    }
    if (!window->desktop) {
        window_close(window);
        return NULL;
    }
    window->desktop_id = SDL_GetWindowID(window->desktop);
    window->reporter = desc->reporter;
    window->newest_rig = (newest_t)NEWEST_INITIALIZER;
    window->keys_only = desc->keys_only;
    window->tube.hurried = true;
    const look_t *look = &window->tube.look;
    window->initial_view =
        (window_view_t){ .phosphor = look->follows_picture ? NULL : look->phosphor,
                         .zoomed = look->zoomed };
    window->state = (view_state_t){ .view = window->initial_view, .shows_status = desc->keys_only };
    return window;
}

static int tell_listener(void *context, SDL_Event *event)
{
    const window_t *window = context;
    const window_request_t request = window_request_of(event);
    if (request != WINDOW_NO_REQUEST && desktop_window_id_of(event) == window->desktop_id) {
        window->listener.hear(window->listener.context, request);
    }
    return 1;
}

void window_listen(window_t *window, window_listener_t listener)
{
    window->listener = listener;
    SDL_AddEventWatch(tell_listener, window);
}

void window_close(window_t *window)
{
    if (window) {
        if (window->listener.hear) {
            SDL_DelEventWatch(tell_listener, window);
        }
        screenshot_finish(&window->screenshot);
        desktop_close(window->desktop);
        inbox_free(&window->inbox);
        tube_free(&window->tube);
        plain_beam_free(&window->plain);
        canvas_free(&window->composed);
        display_list_free(&window->glyphs);
        free(window);
    }
}

static bool write_frame(void *self, const beam_frame_t *frame, problem_t *problem)
{
    window_t *window = self;
    const sink_t inbox = inbox_sink(&window->inbox);
    return inbox.ops->write(inbox.self, frame, problem);
}

static bool close_sink(void *self, problem_t *problem)
{
    (void)problem;
    window_close(self);
    return true;
}

static void emulate(void *self, const rig_t *rig)
{
    window_t *window = self;
    window->rigs[window->newest_rig.writing] = *rig;
    newest_publish(&window->newest_rig);
}

static const sink_ops_t SINK_OPS = { .write = write_frame,
                                     .close = close_sink,
                                     .emulate = emulate };

bool window_sink_open(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    const window_desc_t window = { .rig = desc->rig,
                                   .view = desc->view,
                                   .reporter = desc->reporter };
    *sink = (sink_t){ &SINK_OPS, window_open(&window, problem) };
    return sink->self != NULL;
}

window_t *window_of_sink(const sink_t *sink)
{
    return sink->ops == &SINK_OPS ? sink->self : NULL;
}

static void save_screenshot(window_t *window)
{
    if (screenshot_start(&window->screenshot, &window->tube.canvas, window->reporter)) {
        snprintf(window->feedback, FEEDBACK_SIZE, "Screenshot: %s", window->screenshot.name);
    } else {
        snprintf(window->feedback, FEEDBACK_SIZE, "The screenshot could not be saved");
    }
}

static bool press(window_t *window, SDL_Keycode key)
{
    if (window->keys_only && key != SDLK_F1 && key != SDLK_F2) {
        return false;
    }
    if (key == SDLK_F11) {
        desktop_set_fullscreen(window->desktop, !desktop_is_fullscreen(window->desktop));
        return true;
    }
    if (key == SDLK_F12 && window->tube_works) {
        save_screenshot(window);
    } else if (!view_keys_press(&window->state, &window->initial_view, key, window->feedback)) {
        return false;
    }
    window->feedback_until_s = clock_now_s() + FEEDBACK_S;
    window->inbox.wants_list = window->state.uncorrected;
    return true;
}

bool window_handle_event(window_t *window, const SDL_Event *event)
{
    if (event->type != SDL_KEYDOWN) {
        return false;
    }
    // A held key goes on turning a knob, but does not flick a switch to and fro.
    const SDL_Keycode key = event->key.keysym.sym;
    if (event->key.repeat && key >= SDLK_F1 && key <= SDLK_F12) {
        return true;
    }
    return press(window, key);
}

window_view_t window_view(const window_t *window)
{
    window_view_t view = window->state.view;
    view.fullscreen = desktop_is_fullscreen(window->desktop);
    return view;
}

void window_set_view(window_t *window, const window_view_t *view)
{
    window->state.view = *view;
    if (view->fullscreen != desktop_is_fullscreen(window->desktop)) {
        desktop_set_fullscreen(window->desktop, view->fullscreen);
    }
}

void window_resize(window_t *window, int width, int height)
{
    desktop_resize(window->desktop, width, height);
}

bool window_shows_help(const window_t *window)
{
    return window->state.shows_help;
}

void window_say(window_t *window, const char *words)
{
    snprintf(window->feedback, FEEDBACK_SIZE, "%s", words);
    window->feedback_until_s = clock_now_s() + FEEDBACK_S;
}

void window_take_events(window_t *window)
{
    SDL_Event event;
    while (!display_is_lost() && desktop_take_event(window->desktop, &event)) {
        if (!display_is_lost()) {
            window_handle_event(window, &event);
        }
    }
}

int window_due_in_ms(const window_t *window)
{
    if (!desktop_is_visible(window->desktop)) {
        return HIDDEN_WAIT_MS;
    }
    // Once it is due the wait is for a frame. The beam thread cannot wake us without taking SDL's
    // lock, so we look again soon.
    const double wait_ms = ceil(1000 * (window->due_at_s - clock_now_s()));
    return (int)fmax(wait_ms, POLL_MS);
}

// Brings the tube into line with the window's size, the settings and the rig.
static bool prepare_tube(window_t *window)
{
    tube_t *tube = &window->tube;
    const SDL_Point size = desktop_canvas_size(window->desktop);
    if (!window->tube_works || size.x != window->composed.width ||
        size.y != window->composed.height) {
        canvas_free(&window->composed);
        window->tube_works = canvas_init(&window->composed, size.x, size.y);
        if (window->tube_works) {
            window->tube_works = tube_resize(tube, size.x, size.y);
        }
    }
    if (window->tube_works) {
        const look_t look = view_look(&window->state.view);
        window->tube_works = tube_set_look(tube, &look);
    }
    if (newest_take(&window->newest_rig)) {
        tube_set_rig(tube, &window->rigs[window->newest_rig.reading]);
    }
    return window->tube_works;
}

static void expose_frame(window_t *window, beam_frame_t frame)
{
    if (window->state.uncorrected && frame.list) {
        inbox_take_list(&window->inbox, &window->plain.list);
        // Only the newest list is kept, so one refresh of it stands for all in this picture.
        if (window->tube.exposure_s > 0 || !plain_beam_replace(&window->plain, &frame)) {
            return;
        }
    }
    // If memory runs out this refresh is missing from the preview, and that is all.
    tube_expose(&window->tube, &frame);
}

// Takes the frames that make the next picture. Returns how long the last one is, or 0 for none.
static double expose_frames(window_t *window, double period_s)
{
    inbox_t *inbox = &window->inbox;
    double backlog_s = inbox_backlog_s(inbox), taken_s = 0, refresh_s = 0;
    beam_frame_t frame;
    while ((taken_s < HASTE * period_s || backlog_s > MOST_LEFT_WAITING_S) &&
           inbox_peek(inbox, &frame)) {
        refresh_s = (double)frame.count / inbox->rate_hz;
        backlog_s -= refresh_s;
        // After a stall, the oldest frames are not worth catching up on.
        if (backlog_s < MOST_IN_A_PICTURE_S) {
            expose_frame(window, frame);
            taken_s += refresh_s;
        }
        inbox_pop(inbox);
    }
    return refresh_s;
}

static void draw_help(const window_t *window, const lettering_t *lettering, const char *help,
                      float top_px)
{
    char text[4096];
    help = help ? help : "";
    const bool unended = *help && help[strlen(help) - 1] != '\n';
    snprintf(text, sizeof text, "%.3500s%s%s", help, unended ? "\n" : "",
             window->keys_only ? VIEW_KEYS_HELP_KEYS_ONLY : VIEW_KEYS_HELP);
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

// The words at the foot of the window, or NULL.
static const char *footnote(const window_t *window, const overlay_t *overlay, double now_s)
{
    if (now_s < window->feedback_until_s && window->feedback[0]) {
        return window->feedback;
    }
    if (overlay->note) {
        return overlay->note;
    }
    if (window->state.uncorrected) {
        return window->tube.unframed ? "This signal is shown as it is: nothing to correct"
                                     : "Corrections off, in this preview only";
    }
    return window->keys_only && !window->state.shows_help
               ? "Keep this window in front for the keys. F1 lists them"
               : NULL;
}

// Returns the tube's own canvas if there is nothing to put over it.
static const canvas_t *compose(window_t *window, const overlay_t *overlay, double now_s)
{
    const view_state_t *state = &window->state;
    const char *note = footnote(window, overlay, now_s);
    const bool has_shapes = overlay->shapes && overlay->shapes->count > 0;
    const bool has_status = state->shows_status && overlay->status;
    if (!note && !has_shapes && !has_status && !overlay->banner && !state->shows_help &&
        !state->shows_order && !overlay->error) {
        return &window->tube.canvas;
    }
    canvas_t *canvas = &window->composed;
    canvas_copy(canvas, &window->tube.canvas);
    const lettering_t lettering = { canvas, &window->glyphs };
    if (state->shows_order) {
        order_view_draw(&lettering, &window->tube);
    }
    if (has_shapes) {
        draw_shapes(&lettering, overlay->shapes);
    }
    // Nothing may cover the laser's state.
    float top_px = 0;
    if (overlay->banner) {
        top_px = lettering_panel(&lettering, overlay->banner, (point_t){ 0.5f, 0 }, 0,
                                 overlay->alarm ? ALARM : CALM);
    }
    if (has_status) {
        lettering_panel(&lettering, overlay->status, (point_t){ 0, 0 }, top_px, CALM);
    }
    if (state->shows_help) {
        draw_help(window, &lettering, overlay->help, top_px);
    }
    if (overlay->error) {
        draw_error(&lettering, overlay->error, top_px);
    } else if (note) {
        lettering_panel(&lettering, note, (point_t){ 0.5f, 1 }, top_px,
                        state->uncorrected ? CAUTION : CALM);
    }
    return canvas;
}

static void set_title(window_t *window, const char *banner)
{
    char title[256];
    snprintf(title, sizeof title, "beamcade - %s", banner ? banner : "F1 lists the keys");
    if (strcmp(title, SDL_GetWindowTitle(window->desktop)) != 0) {
        SDL_SetWindowTitle(window->desktop, title);
    }
}

bool window_present(window_t *window, const overlay_t *overlay)
{
    const overlay_t nothing = { 0 };
    overlay = overlay ? overlay : &nothing;
    set_title(window, overlay->banner);
    const bool visible = desktop_is_visible(window->desktop);
    window->inbox.wants_frames = visible && !window->keys_only;
    const double now_s = clock_now_s();
    if (!visible || now_s < window->due_at_s || !prepare_tube(window)) {
        return false;
    }

    const double period_s =
        window->keys_only ? OVERLAY_PERIOD_S : desktop_period_s(window->desktop);
    const double refresh_s = expose_frames(window, period_s);
    if (refresh_s == 0 && now_s < window->shown_at_s + OVERLAY_PERIOD_S) {
        return false;
    }
    tube_draw(&window->tube);
    desktop_show(window->desktop, compose(window, overlay, now_s));
    window->shown_at_s = now_s;
    window->due_at_s = now_s + (window->keys_only ? period_s : HASTE * fmax(period_s, refresh_s));
    return true;
}

point_t window_size(const window_t *window)
{
    int width, height;
    SDL_GetWindowSize(window->desktop, &width, &height);
    return (point_t){ (float)width, (float)height };
}

point_t window_to_scene(const window_t *window, point_t position)
{
    const point_t size = window_size(window);
    const transform_t *to_pixels = &window->tube.to_pixels;
    // The origin is the canvas's middle, so twice it is the canvas's size.
    return (point_t){ (2 * position.x / size.x - 1) * to_pixels->origin.x / to_pixels->x_axis.x,
                      (2 * position.y / size.y - 1) * to_pixels->origin.y / to_pixels->y_axis.y };
}
