#include "core/settings.h"

#include <string.h>

#include "core/sketch.h"

static const setting_choice_t PHOSPHOR_CHOICES[] = { { "AUTO", 0 }, { "P31", 31 }, { "P1", 1 },
                                                     { "P4", 4 },   { "P7", 7 },   { "P11", 11 },
                                                     { "P22", 22 }, { "WALL", -1 } };
static const setting_choice_t SWITCH[] = { { "OFF", 0 }, { "ON", 1 } };
static const setting_choice_t BONUSES[] = { { "NONE", 0 },      { "USUAL", BONUS_USUAL },
                                            { "5000", 5000 },   { "10000", 10000 },
                                            { "15000", 15000 }, { "20000", 20000 } };
static const setting_choice_t GRAVITIES[] = { { "NO SUN", 0 }, { "25%", 25 },   { "50%", 50 },
                                              { "100%", 100 }, { "150%", 150 }, { "200%", 200 } };
static const setting_choice_t SPEEDS[] = {
    { "75%", 75 }, { "100%", 100 }, { "125%", 125 }, { "150%", 150 }, { "200%", 200 }
};

// A replay holds the presses that went through these steps, so those of a rule can change only with
// RULES_VERSION.
const setting_info_t SETTINGS[SETTING_COUNT] = {
    [SETTING_PHOSPHOR] = { "phosphor", "PHOSPHOR", GROUP_PICTURE, 0, 7, PHOSPHOR_CHOICES, 0 },
    [SETTING_INTENSITY] = { "intensity", "INTENSITY", GROUP_PICTURE, -9, 9, NULL, 0 },
    [SETTING_FOCUS] = { "focus", "FOCUS", GROUP_PICTURE, -4, 8, NULL, 0 },
    [SETTING_PERSISTENCE] = { "persistence", "PERSISTENCE", GROUP_PICTURE, -6, 10, NULL, 0 },
    [SETTING_GRID] = { "grid", "GRID", GROUP_PICTURE, 0, 1, SWITCH, 0 },
    [SETTING_ZOOM] = { "zoom", "ZOOM", GROUP_WINDOW, 0, 1, SWITCH, 0 },
    [SETTING_FULLSCREEN] = { "fullscreen", "FULL SCREEN", GROUP_WINDOW, 0, 1, SWITCH, 0 },
    [SETTING_VOLUME] = { "volume", "VOLUME", GROUP_SOUND, -FULL_VOLUME, 0, NULL, FULL_VOLUME },
    [SETTING_MUTE] = { "mute", "MUTE", GROUP_SOUND, 0, 1, SWITCH, 0 },
    [SETTING_LIVES] = { "lives", "LIVES", GROUP_ASTEROIDS, -2, 3, NULL, 3 },
    [SETTING_BONUS] = { "bonus", "BONUS", GROUP_ASTEROIDS, -1, 4, BONUSES, 0 },
    [SETTING_GRAVITY] = { "gravity", "GRAVITY", GROUP_SPACEWAR, -3, 2, GRAVITIES, 0 },
    [SETTING_SPEED] = { "speed", "SPEED", GROUP_SPACEWAR, -1, 3, SPEEDS, 0 },
};

int setting_value(setting_t setting, int step)
{
    const setting_info_t *info = &SETTINGS[setting];
    return info->choices ? info->choices[step - info->lowest].value : info->usual_value + step;
}

const char *setting_word(setting_t setting, int step, char text[SETTING_WORD_SIZE])
{
    const setting_info_t *info = &SETTINGS[setting];
    if (info->choices) {
        return info->choices[step - info->lowest].word;
    }
    const int value = setting_value(setting, step);
    if (value >= 0) {
        return numeral(text, (uint32_t)value, 1);
    }
    text[0] = '-';
    numeral(text + 1, (uint32_t)-value, 1);
    return text;
}

bool settings_set_value(settings_t *settings, setting_t setting, int value)
{
    for (int step = SETTINGS[setting].lowest; step <= SETTINGS[setting].highest; step++) {
        if (setting_value(setting, step) == value) {
            settings->steps[setting] = (int8_t)step;
            return true;
        }
    }
    return false;
}

int setting_clamp(setting_t setting, int step)
{
    const setting_info_t *info = &SETTINGS[setting];
    if (step < info->lowest) {
        return info->lowest;
    }
    return step > info->highest ? info->highest : step;
}

bool settings_equal(const settings_t *a, const settings_t *b)
{
    return memcmp(a->steps, b->steps, sizeof a->steps) == 0;
}

bool settings_next_rules(settings_t *settings)
{
    for (setting_t setting = 0; setting < SETTING_COUNT; setting++) {
        if (!setting_is_rule(setting)) {
            continue;
        }
        const setting_info_t *info = &SETTINGS[setting];
        int8_t *step = &settings->steps[setting];
        *step = (int8_t)(*step < info->highest ? *step + 1 : info->lowest);
        if (*step != 0) {
            return true;
        }
    }
    return false;
}
