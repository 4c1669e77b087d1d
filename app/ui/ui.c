#include "app/ui/ui.h"

#include "base/clock.h"
#include "engine/overlay.h"

// The longest wait for an event, which is how late the end of the engine is noticed.
enum { MAX_WAIT_MS = 50 };
static const double PAD_POLL_S = 0.005;

static const arming_advice_t ARMING_ADVICE = {
    .disarmed_in_window = "laser disarmed: Ctrl+L or --arm lets it light",
    .disarmed_in_log = "laser disarmed: --arm lets it light, or Ctrl+L in a window",
    .to_arm_again = "press Ctrl+L in a window, or restart with --arm",
};

bool ui_open(ui_t *ui, engine_desc_t *desc, problem_t *problem)
{
    if (!controls_init(&ui->controls, desc->keys_path, desc->reporter, problem)) {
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
        report(&desc->reporter, "pads will not work: %s", SDL_GetError());
    }
    desc->arming_advice = &ARMING_ADVICE;
    desc->input = controls_feed(&ui->controls);
    remembered_open(&ui->remembered, desc, &ui->controls.keymap.names);
    return true;
}

void ui_close(ui_t *ui)
{
    remembered_close(&ui->remembered);
    if (ui->started) {
        controls_free(&ui->controls);
        window_close(ui->keys_window);
        if (!display_is_lost()) {
            SDL_Quit();
        }
    }
    display_list_free(&ui->touch_shapes);
    *ui = (ui_t){ 0 };
}

static void compose_help(ui_t *ui)
{
    const source_t *source = &ui->engine->source;
    FILE *out = fmemopen(ui->help, sizeof ui->help - 1, "w");
    if (!out) {
        return;
    }
    if (ui->engine->interlock) {
        fputs("Ctrl+L\tarm the laser\n", out);
    }
    fputs(engine_laser_help(ui->engine), out);
    fputs(source->help ? source->help : "", out);
    if (ui->rehearsal.transport) {
        fputs(rehearsal_help(ui->is_playable), out);
    }
    keymap_describe(&ui->controls.keymap, ui->is_playable,
                    sound_has_loudspeaker(ui->engine->context.sound), out);
    fclose(out);
}

void ui_attach(ui_t *ui, engine_t *engine)
{
    const engine_desc_t *desc = &engine->desc;
    ui->engine = engine;
    ui->window = engine_window(engine);
    if (!ui->window && !desc->unattended) {
        problem_t no_display;
        const window_desc_t keys_only = { .rig = &desc->outputs[0].rig,
                                          .view = desc->sink_options.view,
                                          .keys_only = true,
                                          .reporter = desc->reporter };
        ui->keys_window = window_open(&keys_only, &no_display);
        ui->window = ui->keys_window;
    }
    if (ui->window) {
        ui->rehearsal = (rehearsal_t){ .transport = engine->source.transport,
                                       .keymap = &ui->controls.keymap,
                                       .has_device = engine_desc_has_sink(desc, SINK_DEVICE) };
    }
    ui->is_playable = engine->source.shows_keymap;
    compose_help(ui);
    remembered_attach(&ui->remembered, engine_window(engine), engine->context.sound);
}

static void choose_key(ui_t *ui, SDL_Keycode key)
{
    const user_settings_t before = { .keys = ui->controls.keymap.names };
    ini_edit_t edit = { 0 };
    problem_t problem;
    const bool is_bound = controls_rebind(&ui->controls, key, &edit, &problem);
    window_say(ui->window, problem.text);
    if (!is_bound) {
        return;
    }
    const user_settings_t after = { .keys = ui->controls.keymap.names };
    live_settings_change(&ui->remembered.live, &before, &after);
    config_saver_post(&ui->remembered.saver, KEYMAP_FILE_NAME, &edit);
    compose_help(ui);
}

static void change_volume(ui_t *ui, key_job_t job)
{
    problem_t words = { "There is no loudspeaker" };
    if (sound_has_loudspeaker(ui->engine->context.sound)) {
        words =
            remembered_change_volume(&ui->remembered, (job == KEY_LOUDER) - (job == KEY_SOFTER));
    }
    window_say(ui->window, words.text);
}

// Keys that are remembered for a game must never arm a laser by being played.
static window_request_t laser_request_of(ui_t *ui, const SDL_Event *event)
{
    const window_request_t request = window_request_of(event);
    if (request != WINDOW_ARM || !controls_play_with_ctrl_l(&ui->controls, event->key.keysym.mod)) {
        return request;
    }
    if (ui->window && ui->engine->interlock && !ui->told_ctrl_l) {
        ui->told_ctrl_l = true;
        window_say(ui->window, "Game keys do not arm: use a free Ctrl key, or --arm");
    }
    return WINDOW_NO_REQUEST;
}

// Page Up and Page Down are the window's own for a moment after F9.
static bool rehearses(ui_t *ui, const SDL_Event *event)
{
    if (!ui->rehearsal.transport) {
        return false;
    }
    const bool pages = event->type == SDL_KEYDOWN && (event->key.keysym.sym == SDLK_PAGEUP ||
                                                      event->key.keysym.sym == SDLK_PAGEDOWN);
    if (pages && window_is_turning_knob(ui->window)) {
        return false;
    }
    return rehearsal_handle_event(&ui->rehearsal, event);
}

static void follow_show(ui_t *ui)
{
    const transport_place_t place = transport_place(ui->rehearsal.transport);
    ui->controls.game_placing = place.game_placing;
    if (place.playable != ui->is_playable) {
        ui->is_playable = place.playable;
        compose_help(ui);
    }
    ui->rehearsal.now_s = clock_now_s();
    ui->rehearsal.fullscreen = window_view(ui->window).fullscreen;
    rehearsal_follow(&ui->rehearsal);
}

// The laser's keys come before every other use of a key, and cannot be changed.
static void handle_event(ui_t *ui, const SDL_Event *event)
{
    controls_use_keyboard(&ui->controls, engine_keyboard(ui->engine));
    if (engine_obey_laser_key(ui->engine, laser_request_of(ui, event)) || rehearses(ui, event)) {
        return;
    }
    const bool showed_help = ui->window && window_shows_help(ui->window);
    if (ui->window && window_handle_event(ui->window, event)) {
        if (!showed_help && window_shows_help(ui->window)) {
            controls_post_event(&ui->controls, EVENT_LOOKED_AWAY);
        }
        return;
    }
    const control_request_t request = controls_handle_event(&ui->controls, event, ui->window);
    if (ui->window && request.chosen_key) {
        choose_key(ui, request.chosen_key);
    } else if (ui->window && request.job != KEY_IS_BUTTON) {
        change_volume(ui, request.job);
    }
}

static void take_events(ui_t *ui)
{
    SDL_Event event;
    const int due_ms = ui->window ? window_due_in_ms(ui->window) : MAX_WAIT_MS;
    bool got = SDL_WaitEventTimeout(&event, SDL_min(due_ms, MAX_WAIT_MS));
    while (got) {
        handle_event(ui, &event);
        got = SDL_PollEvent(&event);
    }
}

static void present(ui_t *ui)
{
    const point_t size = window_size(ui->window);
    controls_arrange_touch(&ui->controls, engine_touch_layout(ui->engine), size.x / size.y);
    display_list_clear(&ui->touch_shapes);
    if (ui->controls.touched || SDL_GetNumTouchDevices() > 0) {
        touch_draw(&ui->controls.touch, &ui->touch_shapes);
    }
    overlay_t overlay = { .help = ui->help, .shapes = &ui->touch_shapes };
    char time[REHEARSAL_TIME_SIZE];
    if (ui->rehearsal.transport) {
        follow_show(ui);
        overlay.time = rehearsal_time(&ui->rehearsal, time);
        overlay.has_transport = true;
    }
    engine_present(ui->engine, ui->window, overlay);
}

// SDL's usual wait for events would use the display.
static void serve_pads(ui_t *ui, service_t *service)
{
    // Keys that were down would stay down for ever.
    const SDL_Event unfocus = { .window = { .type = SDL_WINDOWEVENT,
                                            .event = SDL_WINDOWEVENT_FOCUS_LOST } };
    controls_handle_event(&ui->controls, &unfocus, NULL);
    while (!ui->engine->ended && !ui->engine->quit) {
        SDL_Event event;
        clock_sleep_s(PAD_POLL_S);
        remembered_follow(&ui->remembered);
        service_follow(service, ui->engine);
        SDL_GameControllerUpdate();
        while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
            controls_handle_event(&ui->controls, &event, NULL);
        }
    }
}

void ui_serve(ui_t *ui, service_t *service)
{
    engine_t *engine = ui->engine;
    while (!engine->ended && !display_is_lost()) {
        take_events(ui);
        if (ui->controls.quit_asked) {
            engine->quit = true;
        }
        controls_use_keyboard(&ui->controls, engine_keyboard(engine));
        remembered_follow(&ui->remembered);
        service_follow(service, ui->engine);
        if (ui->window && !display_is_lost()) {
            present(ui);
        }
    }
    if (display_is_lost()) {
        engine_lose_display(engine);
        rehearsal_resume(&ui->rehearsal);
        serve_pads(ui, service);
    }
}
