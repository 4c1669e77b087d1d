#include "output/window/window.h"

#include "base/clock.h"
#include "base/newest.h"
#include "output/phosphor/mosaic.h"
#include "output/window/desktop.h"
#include "output/window/order_view.h"
#include "output/window/overlay_drawing.h"
#include "output/window/pane_feed.h"
#include "output/window/screenshot.h"
#include "output/window/view_keys.h"

enum { KEYS_ONLY_WIDTH = 560, KEYS_ONLY_HEIGHT = 320, HIDDEN_WAIT_MS = 250, POLL_MS = 1 };

static const double FEEDBACK_S = 2;
static const double OVERLAY_PERIOD_S = 0.1; // when no frames come

struct window {
    SDL_Window *desktop;
    Uint32 desktop_id;
    window_listener_t listener;
    reporter_t reporter;
    bool keys_only;
    pane_feed_t feeds[MAX_PANES];
    mosaic_t mosaic;
    bool mosaic_works;   // false after memory has run out
    newest_t newest_rig; // for the first tube, from the beam thread
    rig_t rigs[NEWEST_SLOTS];
    screenshot_t screenshot;

    view_state_t state;
    window_view_t initial_view;
    char feedback[FEEDBACK_SIZE];
    double feedback_until_s, turning_until_s;

    canvas_t composed; // the mosaic's picture with the overlays on it
    display_list_t glyphs;
    double shown_at_s, due_at_s;
};

static bool start_feeds(window_t *window, problem_t *problem)
{
    for (size_t i = 0; i < window->mosaic.count; i++) {
        tube_t *tube = &window->mosaic.tubes[i];
        tube->hurried = true;
        if (!pane_feed_init(&window->feeds[i], &tube->model.rig)) {
            return FAIL(problem, "not enough memory to open a window");
        }
    }
    return true;
}

window_t *window_open(const window_desc_t *desc, problem_t *problem)
{
    window_t *window = calloc(1, sizeof *window);
    if (!window) {
        problem_set(problem, "not enough memory to open a window");
        return NULL;
    }
    view_desc_t view = desc->view;
    if (desc->keys_only) {
        view.width_px = KEYS_ONLY_WIDTH;
        view.height_px = KEYS_ONLY_HEIGHT;
    }
    window->mosaic_works = mosaic_init(&window->mosaic, desc->rig, &desc->panes, &view, problem);
    if (window->mosaic_works && start_feeds(window, problem)) {
        window->desktop = desktop_open(view.width_px, view.height_px,
                                       view.fullscreen && !desc->keys_only, problem);
    }
    if (!window->desktop) {
        window_close(window);
        return NULL;
    }
    if (window->mosaic.count > 1 && !view.size_is_given && !view.fullscreen) {
        desktop_resize(window->desktop, view.width_px, view.height_px);
    }
    window->desktop_id = SDL_GetWindowID(window->desktop);
    window->reporter = desc->reporter;
    window->newest_rig = (newest_t)NEWEST_INITIALIZER;
    window->keys_only = desc->keys_only;
    const look_t *look = &window->mosaic.tubes[0].look;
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
        for (size_t i = 0; i < window->mosaic.count; i++) {
            pane_feed_free(&window->feeds[i]);
        }
        mosaic_free(&window->mosaic);
        canvas_free(&window->composed);
        display_list_free(&window->glyphs);
        free(window);
    }
}

static bool write_frame(void *self, const beam_frame_t *frame, problem_t *problem)
{
    window_t *window = self;
    const sink_t inbox = inbox_sink(&window->feeds[frame->pane].inbox);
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
    const window_desc_t window = {
        .rig = desc->rig, .view = desc->view, .panes = desc->panes, .reporter = desc->reporter
    };
    *sink = (sink_t){ &SINK_OPS, window_open(&window, problem) };
    return sink->self != NULL;
}

window_t *window_of_sink(const sink_t *sink)
{
    return sink->ops == &SINK_OPS ? sink->self : NULL;
}

static void save_screenshot(window_t *window)
{
    if (screenshot_start(&window->screenshot, mosaic_join(&window->mosaic), window->reporter)) {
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
    if (key == SDLK_F12 && window->mosaic_works) {
        save_screenshot(window);
    } else if (!view_keys_press(&window->state, &window->initial_view, key, window->feedback)) {
        return false;
    }
    window->feedback_until_s = clock_now_s() + FEEDBACK_S;
    const bool turns = key == SDLK_F9 || key == SDLK_PAGEUP || key == SDLK_PAGEDOWN;
    window->turning_until_s = turns ? window->feedback_until_s : 0;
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

bool window_is_turning_knob(const window_t *window)
{
    return clock_now_s() < window->turning_until_s;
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

// Brings the tubes into line with the window's size, the settings and the rig.
static bool prepare_mosaic(window_t *window)
{
    mosaic_t *mosaic = &window->mosaic;
    const SDL_Point size = desktop_canvas_size(window->desktop);
    if (!window->mosaic_works || size.x != window->composed.width ||
        size.y != window->composed.height) {
        canvas_free(&window->composed);
        window->mosaic_works = canvas_init(&window->composed, size.x, size.y);
        if (window->mosaic_works) {
            window->mosaic_works = mosaic_resize(mosaic, size.x, size.y);
        }
    }
    if (window->mosaic_works) {
        const look_t look = view_look(&window->state.view);
        window->mosaic_works = mosaic_set_look(mosaic, &look);
    }
    if (newest_take(&window->newest_rig)) {
        tube_set_rig(&mosaic->tubes[0], &window->rigs[window->newest_rig.reading]);
    }
    return window->mosaic_works;
}

// Draws each tube that has new frames. Returns how long the shortest of their last refreshes is, or
// 0 if none has any.
static double draw_tubes(window_t *window, double period_s)
{
    double shortest_s = 0;
    for (size_t i = 0; i < window->mosaic.count; i++) {
        tube_t *tube = &window->mosaic.tubes[i];
        const double refresh_s = pane_feed_expose(&window->feeds[i], tube, period_s);
        tube_draw(tube);
        if (refresh_s > 0 && (shortest_s == 0 || refresh_s < shortest_s)) {
            shortest_s = refresh_s;
        }
    }
    return shortest_s;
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
        return window->mosaic.tubes[0].unframed
                   ? "This signal is shown as it is: nothing to correct"
                   : "Corrections off, in this preview only";
    }
    return window->keys_only && !window->state.shows_help
               ? "Keep this window in front for the keys. F1 lists them"
               : NULL;
}

// Returns the mosaic's own canvas if there is nothing to put over it.
static const canvas_t *compose(window_t *window, overlay_t overlay, double now_s)
{
    const view_state_t *state = &window->state;
    const canvas_t *picture = mosaic_join(&window->mosaic);
    overlay.note = footnote(window, &overlay, now_s);
    if (!state->shows_order && overlay_is_empty(&overlay, state)) {
        return picture;
    }
    canvas_copy(&window->composed, picture);
    const lettering_t lettering = { &window->composed, &window->glyphs };
    if (state->shows_order) {
        order_view_draw(&lettering, &window->mosaic);
    }
    overlay_draw(&lettering, &overlay, state, window->keys_only);
    return &window->composed;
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
    for (size_t i = 0; i < window->mosaic.count; i++) {
        window->feeds[i].inbox.wants_frames = visible && !window->keys_only;
        window->feeds[i].inbox.wants_list = window->state.uncorrected;
    }
    const double now_s = clock_now_s();
    if (!visible || now_s < window->due_at_s || !prepare_mosaic(window)) {
        return false;
    }

    const double period_s =
        window->keys_only ? OVERLAY_PERIOD_S : desktop_period_s(window->desktop);
    const double refresh_s = draw_tubes(window, period_s);
    if (refresh_s == 0 && now_s < window->shown_at_s + OVERLAY_PERIOD_S) {
        return false;
    }
    desktop_show(window->desktop, compose(window, *overlay, now_s));
    window->shown_at_s = now_s;
    window->due_at_s =
        now_s + (window->keys_only ? period_s : PANE_HASTE * fmax(period_s, refresh_s));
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
    const view_desc_t *drawn = &window->mosaic.view;
    const point_t at_px = { position.x / size.x * (float)drawn->width_px,
                            position.y / size.y * (float)drawn->height_px };
    return mosaic_to_scene(&window->mosaic, at_px);
}
