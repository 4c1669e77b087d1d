// live_settings.h: the user's settings during a live run. The front end and the games both read and
// change them, from any thread, and wait only briefly for each other.
#pragma once

#include "base/thread.h"
#include "core/cabinet/scores.h"
#include "core/input.h"
#include "core/settings.h"

// A zeroed one has the usual of everything.
typedef struct {
    settings_t settings;
    key_names_t keys;
    char initials[INITIALS_LENGTH + 1]; // of the last score that was signed
    int width_px, height_px;            // of the window; 0 if it has never been changed
} user_settings_t;

typedef struct {
    mutex_t lock;
    user_settings_t now;
} live_settings_t;

void live_settings_init(live_settings_t *live, const user_settings_t *first);

// Gives the usual ones if `live` is NULL.
user_settings_t live_settings_get(live_settings_t *live);

// Makes only those changes that lead from `before` to `after`, so that none of another thread's is
// undone. Accepts NULL.
void live_settings_change(live_settings_t *live, const user_settings_t *before,
                          const user_settings_t *after);
