// remembered.h: keeps the user's settings, the window, the loudspeaker and settings.ini in step.
// It belongs to the main thread. Nothing in it has any say over a laser or over what a device gets.
#pragma once

#include "engine/engine_desc.h"
#include "engine/settings/config_saver.h"
#include "output/window/window.h"

// A zeroed one may be closed. An open one may not move.
typedef struct {
    live_settings_t live;
    config_saver_t saver;
    window_t *window;
    sound_t *sound;
    rig_kind_t kind;              // whose look is meant
    user_settings_t shown, saved; // what the window has, and the file
    settings_t applied;           // what the window was last given
    double next_save_s;
    bool is_open, keeps_size;
    bool saves; // not in a show, whose keyboard is its visitors'
} remembered_t;

// Reads the file, and gives `desc` the settings. What the command line has put in `desc` wins, and
// is not remembered.
void remembered_open(remembered_t *self, engine_desc_t *desc, const key_names_t *keys);

// Brings them into line before the first picture and sound. `window` is the one that shows the
// beam. Either may be NULL, and both must last until the last call of remembered_follow.
void remembered_attach(remembered_t *self, window_t *window, sound_t *sound);

// Call it before each picture.
void remembered_follow(remembered_t *self);

// For the keys: a step of -1 or 1, or 0 to turn the mute over. Says what the sound is now.
problem_t remembered_change_volume(remembered_t *self, int step);

// Saves what is left, and waits for that.
void remembered_close(remembered_t *self);
