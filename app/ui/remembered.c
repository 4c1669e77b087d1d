#include "app/ui/remembered.h"

#include "base/clock.h"
#include "base/letter_case.h"
#include "base/user_files.h"
#include "engine/settings/settings_file.h"

// A key that is held changes its setting many times a second.
static const double SAVE_EVERY_S = 0.5;

static void set_phosphor(settings_t *settings, const char *name)
{
    const setting_info_t *info = &SETTINGS[SETTING_PHOSPHOR];
    settings->steps[SETTING_PHOSPHOR] = 0;
    for (int step = 1; name && step <= info->highest; step++) {
        if (same_word(name, info->choices[step].word)) {
            settings->steps[SETTING_PHOSPHOR] = (int8_t)step;
        }
    }
}

static user_settings_t read_window(const window_t *window)
{
    const window_view_t view = window_view(window);
    user_settings_t user = { .settings.steps = {
                                 [SETTING_INTENSITY] = (int8_t)view.knob_steps[KNOB_INTENSITY],
                                 [SETTING_FOCUS] = (int8_t)view.knob_steps[KNOB_FOCUS],
                                 [SETTING_PERSISTENCE] = (int8_t)view.knob_steps[KNOB_PERSISTENCE],
                                 [SETTING_GRID] = (int8_t)view.graticule,
                                 [SETTING_ZOOM] = (int8_t)view.zoomed,
                                 [SETTING_FULLSCREEN] = (int8_t)view.fullscreen,
                             } };
    set_phosphor(&user.settings, view.phosphor ? view.phosphor->name : NULL);
    const point_t size = window_size(window);
    user.width_px = (int)clampf(size.x, VIEW_MIN_PX, VIEW_MAX_PX);
    user.height_px = (int)clampf(size.y, VIEW_MIN_PX, VIEW_MAX_PX);
    return user;
}

static window_view_t view_of(const settings_t *settings)
{
    const int8_t *steps = settings->steps;
    problem_t is_automatic;
    const char *phosphor = SETTINGS[SETTING_PHOSPHOR].choices[steps[SETTING_PHOSPHOR]].word;
    return (window_view_t){ .phosphor = phosphor_find(phosphor, &is_automatic),
                            .knob_steps = { [KNOB_INTENSITY] = steps[SETTING_INTENSITY],
                                            [KNOB_FOCUS] = steps[SETTING_FOCUS],
                                            [KNOB_PERSISTENCE] = steps[SETTING_PERSISTENCE] },
                            .graticule = steps[SETTING_GRID],
                            .zoomed = steps[SETTING_ZOOM],
                            .fullscreen = steps[SETTING_FULLSCREEN] };
}

typedef struct {
    rig_kind_t kind; // of the first
    size_t count;
    bool are_alike;
} rigs_in_window_t;

static rigs_in_window_t rigs_in_window(const engine_desc_t *desc)
{
    rigs_in_window_t rigs = { .kind = desc->outputs[0].rig.kind, .are_alike = true };
    for (const output_t *o = desc->outputs; o < desc->outputs + desc->output_count; o++) {
        if (output_has_sink(o, SINK_WINDOW)) {
            rigs.kind = rigs.count == 0 ? o->rig.kind : rigs.kind;
            rigs.are_alike &= o->rig.kind == rigs.kind;
            rigs.count++;
        }
    }
    return rigs;
}

// One kind's look must not be forced on another beside it.
static void forget_look(settings_t *settings)
{
    int8_t *steps = settings->steps;
    steps[SETTING_PHOSPHOR] = steps[SETTING_GRID] = 0;
    steps[SETTING_INTENSITY] = steps[SETTING_FOCUS] = steps[SETTING_PERSISTENCE] = 0;
}

void remembered_open(remembered_t *self, engine_desc_t *desc, const key_names_t *keys)
{
    const rigs_in_window_t rigs = rigs_in_window(desc);
    *self = (remembered_t){ .kind = rigs.kind, .is_open = true, .saves = !desc->unattended };
    user_settings_t user = { .keys = *keys };
    char path[PATH_MAX];
    problem_t no_home;
    if (user_file_path(USER_CONFIG, SETTINGS_FILE_NAME, false, path, &no_home)) {
        settings_file_load(&user, self->kind, path, &desc->reporter);
    }
    if (!rigs.are_alike) {
        forget_look(&user.settings);
    }
    const view_desc_t *view = &desc->sink_options.view;
    self->keeps_size = view->size_is_given || rigs.count > 1;
    if (view->phosphor) {
        set_phosphor(&user.settings, view->phosphor);
    }
    if (view->zoomed) {
        user.settings.steps[SETTING_ZOOM] = 1;
    }
    if (view->fullscreen) {
        user.settings.steps[SETTING_FULLSCREEN] = 1;
    }
    self->saved = user;
    live_settings_init(&self->live, &user);
    config_saver_open(&self->saver, desc->reporter);
    desc->settings = &self->live;
}

static void apply_view(remembered_t *self, const settings_t *settings)
{
    const window_view_t view = view_of(settings);
    window_set_view(self->window, &view);
    self->applied = *settings;
    self->shown.settings = read_window(self->window).settings;
}

static void follow_window(remembered_t *self)
{
    user_settings_t now = read_window(self->window);
    // The size of the whole screen is not the window's own.
    if (now.settings.steps[SETTING_FULLSCREEN]) {
        now.width_px = self->shown.width_px;
        now.height_px = self->shown.height_px;
    }
    live_settings_change(&self->live, &self->shown, &now);
    self->shown = now;
    const settings_t wanted = live_settings_get(&self->live).settings;
    if (!settings_equal(&wanted, &self->applied)) {
        apply_view(self, &wanted);
    }
}

// The ear goes by ratios, so equal steps of gain would all sound alike near the top.
static float gain_of(const settings_t *settings)
{
    const float share = (float)settings_value(settings, SETTING_VOLUME) / FULL_VOLUME;
    return settings->steps[SETTING_MUTE] ? 0 : share * share;
}

static void save(remembered_t *self)
{
    if (!self->saves) {
        return;
    }
    const user_settings_t now = live_settings_get(&self->live);
    ini_edit_t edit = { 0 };
    settings_file_describe(&edit, self->kind, &self->saved, &now);
    config_saver_post(&self->saver, SETTINGS_FILE_NAME, &edit);
    self->saved = now;
}

void remembered_attach(remembered_t *self, window_t *window, sound_t *sound)
{
    self->window = window;
    self->sound = sound;
    const user_settings_t *user = &self->saved;
    if (window && !self->keeps_size && (user->width_px > 0 || user->height_px > 0)) {
        const view_desc_t usual = SINK_OPTIONS_USUAL.view;
        window_resize(window, user->width_px > 0 ? user->width_px : usual.width_px,
                      user->height_px > 0 ? user->height_px : usual.height_px);
    }
    if (window) {
        self->shown = read_window(window);
        apply_view(self, &user->settings);
    }
    sound_set_volume(sound, gain_of(&user->settings));
    if (sound_has_loudspeaker(sound) && gain_of(&user->settings) == 0) {
        report(&self->saver.reporter,
               "the sound is off, as you left it; the options or the volume keys turn it on");
    }
}

void remembered_follow(remembered_t *self)
{
    if (self->window && !display_is_lost()) {
        follow_window(self);
    }
    const settings_t settings = live_settings_get(&self->live).settings;
    sound_set_volume(self->sound, gain_of(&settings));
    if (clock_now_s() >= self->next_save_s) {
        self->next_save_s = clock_now_s() + SAVE_EVERY_S;
        save(self);
    }
}

problem_t remembered_change_volume(remembered_t *self, int step)
{
    const user_settings_t before = live_settings_get(&self->live);
    user_settings_t after = before;
    int8_t *steps = after.settings.steps;
    steps[SETTING_VOLUME] = (int8_t)setting_clamp(SETTING_VOLUME, steps[SETTING_VOLUME] + step);
    steps[SETTING_MUTE] = (int8_t)(step == 0 && !steps[SETTING_MUTE]);
    live_settings_change(&self->live, &before, &after);
    problem_t words = { "Muted" };
    if (!steps[SETTING_MUTE]) {
        problem_set(&words, "Volume %d of %d", settings_value(&after.settings, SETTING_VOLUME),
                    FULL_VOLUME);
    }
    return words;
}

void remembered_close(remembered_t *self)
{
    if (self->is_open) {
        save(self);
        config_saver_close(&self->saver);
        self->is_open = false;
    }
}
