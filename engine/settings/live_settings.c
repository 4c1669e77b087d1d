#include "engine/settings/live_settings.h"

#include <string.h>

void live_settings_init(live_settings_t *live, const user_settings_t *first)
{
    *live = (live_settings_t){ .lock = MUTEX_INITIALIZER, .now = *first };
}

user_settings_t live_settings_get(live_settings_t *live)
{
    user_settings_t now = { 0 };
    if (live) {
        mutex_lock(&live->lock);
        now = live->now;
        mutex_unlock(&live->lock);
    }
    return now;
}

static void copy_if_changed(void *now, const void *before, const void *after, size_t size)
{
    if (memcmp(before, after, size) != 0) {
        memcpy(now, after, size);
    }
}

void live_settings_change(live_settings_t *live, const user_settings_t *before,
                          const user_settings_t *after)
{
    if (!live) {
        return;
    }
    user_settings_t *now = &live->now;
    mutex_lock(&live->lock);
    for (setting_t setting = 0; setting < SETTING_COUNT; setting++) {
        if (before->settings.steps[setting] != after->settings.steps[setting]) {
            now->settings.steps[setting] = after->settings.steps[setting];
        }
    }
    copy_if_changed(&now->keys, &before->keys, &after->keys, sizeof now->keys);
    copy_if_changed(now->initials, before->initials, after->initials, sizeof now->initials);
    if (before->width_px != after->width_px || before->height_px != after->height_px) {
        now->width_px = after->width_px;
        now->height_px = after->height_px;
    }
    mutex_unlock(&live->lock);
}
