// settings_file.h: the user's settings.ini. Each kind of rig has a look of its own there, since a
// phosphor that suits a game would misrepresent a laser.
#pragma once

#include "base/ini_edit.h"
#include "engine/settings/live_settings.h"
#include "vector/rig_kind.h"

#define SETTINGS_FILE_NAME "settings.ini"

// Changes what the text gives for `kind`; the keys are not in it. A line that is wrong goes to the
// reporter and changes nothing, so that a stale setting never keeps a show from starting.
void settings_file_parse(user_settings_t *user, rig_kind_t kind, const char *name, const char *text,
                         size_t size, const reporter_t *reporter);

// The same, if there is such a file.
void settings_file_load(user_settings_t *user, rig_kind_t kind, const char *path,
                        const reporter_t *reporter);

// Adds what leads from `before` to `after`.
void settings_file_describe(ini_edit_t *edit, rig_kind_t kind, const user_settings_t *before,
                            const user_settings_t *after);
