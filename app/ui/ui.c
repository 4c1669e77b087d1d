#include "app/ui/ui.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/user_files.h"

// The longest wait for an event, which is how late the end of the beam thread is noticed.
enum { MAX_WAIT_MS = 50 };
static const double PAD_POLL_S = 0.005;

bool ui_init(ui_t *ui, const options_t *options, reporter_t reporter, problem_t *problem)
{
    char keys_path[PATH_MAX];
    *ui = (ui_t){ .options = options, .reporter = reporter };
    const bool has_home = user_file_path(USER_CONFIG, "keys.ini", false, keys_path, problem);
    if (!controls_init(&ui->controls, has_home ? keys_path : NULL, reporter, problem)) {
        return false;
    }
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    if (SDL_Init(SDL_INIT_EVENTS) != 0) {
        return FAIL(problem, "cannot start SDL: %s", SDL_GetError());
    }
    ui->started = true;
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        report(&reporter, "pads will not work: %s", SDL_GetError());
    }
    return true;
}

void ui_free(ui_t *ui)
{
    if (ui->started) {
        controls_free(&ui->controls);
        const bool display_lost = window_display_is_lost(ui->window);
        window_close(ui->window);
        if (!display_lost) {
            SDL_Quit();
        }
    }
    display_list_free(&ui->touch_shapes);
    ui->started = false;
}

bool ui_open_window(ui_t *ui, const rig_t *rig, sink_t *sink, problem_t *problem)
{
    const window_desc_t desc = { .rig = rig,
                                 .view = ui->options->view,
                                 .fullscreen = ui->options->fullscreen,
                                 .reporter = ui->reporter };
    if (ui->window) {
        return FAIL(problem, "only one output can be the window");
    }
    ui->window = window_open(&desc, problem);
    ui->shows_beam = ui->window != NULL;
    if (ui->window) {
        *sink = window_sink(ui->window);
    }
    return ui->shows_beam;
}

void ui_open_keys_window(ui_t *ui, const rig_t *rig)
{
    problem_t no_display;
    const window_desc_t desc = {
        .rig = rig, .view = ui->options->view, .keys_only = true, .reporter = ui->reporter
    };
    if (!ui->window) {
        ui->window = window_open(&desc, &no_display);
    }
}

static void compose_help(ui_t *ui, const beam_loop_t *loop)
{
    FILE *out = fmemopen(ui->help, sizeof ui->help - 1, "w");
    if (!out) {
        return;
    }
    if (loop->interlock) {
        fputs("Ctrl+L\tarm the laser\nEsc\tblank and disarm\nDelete\temergency stop\n", out);
    }
    fputs(loop->source.help ? loop->source.help : "", out);
    keymap_describe(&ui->controls.keymap, loop->source.shows_keymap, out);
    fclose(out);
}

// These come before every other use of a key, and cannot be changed.
static bool handle_laser_key(interlock_t *interlock, const SDL_Event *event)
{
    if (!interlock || event->type != SDL_KEYDOWN) {
        return false;
    }
    const SDL_Keysym *key = &event->key.keysym;
    if (key->sym == SDLK_ESCAPE) {
        interlock_apply(interlock, ARMING_DISARM);
    } else if (key->sym == SDLK_DELETE) {
        interlock_apply(interlock, ARMING_STOP);
    } else if (key->sym == SDLK_l && key->mod & KMOD_CTRL && !event->key.repeat) {
        interlock_apply(interlock, ARMING_ARM);
    } else {
        return false;
    }
    return true;
}

static void take_events(ui_t *ui, interlock_t *interlock)
{
    SDL_Event event;
    const int wait_ms = ui->window ? window_due_in_ms(ui->window) : MAX_WAIT_MS;
    for (int got = SDL_WaitEventTimeout(&event, SDL_min(wait_ms, MAX_WAIT_MS)); got;
         got = SDL_PollEvent(&event)) {
        if (!handle_laser_key(interlock, &event) &&
            !(ui->window && window_handle_event(ui->window, &event))) {
            controls_handle_event(&ui->controls, &event, ui->window);
        }
    }
}

// Returns NULL while there is nothing to tell.
static const char *describe_place(const playhead_t *playhead, char *text, size_t size)
{
    if (!playhead || !(playhead->paused || playhead->just_moved)) {
        return NULL;
    }
    const unsigned place_s = playhead->place_s, length_s = playhead->length_s;
    snprintf(text, size, "%s%u:%02u of %u:%02u", playhead->paused ? "Paused at " : "", place_s / 60,
             place_s % 60, length_s / 60, length_s % 60);
    return text;
}

static void present(ui_t *ui, beam_loop_t *loop)
{
    char text[256], place[64];
    const beam_status_t status = beam_loop_status(loop);
    const point_t size = window_size(ui->window);
    controls_arrange_touch(&ui->controls, status.touch, size.x / size.y);
    display_list_clear(&ui->touch_shapes);
    if (ui->controls.touched || SDL_GetNumTouchDevices() > 0) {
        touch_draw(&ui->controls.touch, &ui->touch_shapes);
    }
    snprintf(text, sizeof text,
             "refresh %.0f Hz\nbeam load %.0f%%\nunderruns %" PRIu64 "\ndropped %" PRIu64 "%s",
             status.refresh_hz, 100 * status.load, status.underruns, status.dropped_segments,
             status.devices_away ? "\nDEVICE AWAY" : "");
    overlay_t overlay = { .note = describe_place(loop->source.playhead, place, sizeof place),
                          .status = text,
                          .help = ui->help,
                          .shapes = &ui->touch_shapes };
    if (loop->interlock) {
        const laser_state_t state = interlock_state(loop->interlock);
        overlay.banner = laser_state_text(state);
        overlay.alarm = state == LASER_ARMED || laser_state_is_stopped(state);
    }
    const double began_s = clock_now_s();
    if (window_present(ui->window, &overlay)) {
        timings_add(&loop->stats->render, 1000 * (clock_now_s() - began_s));
    }
}

// SDL's usual wait for events would use the display.
static void take_pad_events(ui_t *ui)
{
    SDL_Event event;
    clock_sleep_s(PAD_POLL_S);
    SDL_GameControllerUpdate();
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        controls_handle_event(&ui->controls, &event, NULL);
    }
}

bool ui_attend(ui_t *ui, beam_loop_t *loop, bool outlasts_display, atomic_bool *quit)
{
    compose_help(ui, loop);
    while (!loop->finished && !window_display_is_lost(ui->window)) {
        take_events(ui, loop->interlock);
        if (ui->controls.quit_asked) {
            *quit = true;
        }
        if (ui->window && !window_display_is_lost(ui->window)) {
            present(ui, loop);
        }
    }
    if (!window_display_is_lost(ui->window)) {
        return true;
    }
    if (!outlasts_display) {
        *quit = true;
        return false;
    }
    report(&ui->reporter, "the display has gone away; the show goes on without its window");
    // Keys that were down would stay down for ever.
    const SDL_Event unfocus = { .window = { .type = SDL_WINDOWEVENT,
                                            .event = SDL_WINDOWEVENT_FOCUS_LOST } };
    controls_handle_event(&ui->controls, &unfocus, NULL);
    while (!loop->finished) {
        take_pad_events(ui);
    }
    return true;
}
