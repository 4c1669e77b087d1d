// settings.h: all that the options screen can change, apart from the keys.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A replay holds them in this order, so a new one goes last.
typedef enum {
    SETTING_PHOSPHOR,
    SETTING_INTENSITY,
    SETTING_FOCUS,
    SETTING_PERSISTENCE,
    SETTING_GRID,
    SETTING_ZOOM,
    SETTING_FULLSCREEN,
    SETTING_VOLUME,
    SETTING_MUTE,
    SETTING_LIVES,
    SETTING_BONUS,
    SETTING_GRAVITY,
    SETTING_SPEED,
    SETTING_COUNT
} setting_t;

// Only the last two change how a game plays.
typedef enum {
    GROUP_PICTURE,
    GROUP_WINDOW,
    GROUP_SOUND,
    GROUP_ASTEROIDS,
    GROUP_SPACEWAR
} setting_group_t;

enum { FULL_VOLUME = 10, BONUS_USUAL = -1, SETTING_WORD_SIZE = 12 };

typedef struct {
    const char *word; // in capitals
    int value;
} setting_choice_t;

// A setting moves in steps from `lowest` to `highest`, and step 0 is the usual one.
typedef struct {
    const char *name, *label; // in files, and on the screen
    setting_group_t group;
    int lowest, highest;
    const setting_choice_t *choices; // from the lowest step on. If NULL, the value is a number:
    int usual_value;                 // this, plus the step
} setting_info_t;

extern const setting_info_t SETTINGS[SETTING_COUNT];

// A zeroed one has the usual of everything.
typedef struct {
    int8_t steps[SETTING_COUNT];
} settings_t;

static inline bool setting_is_rule(setting_t setting)
{
    return SETTINGS[setting].group >= GROUP_ASTEROIDS;
}

static inline bool setting_is_switch(setting_t setting)
{
    return SETTINGS[setting].lowest == 0 && SETTINGS[setting].highest == 1;
}

// What a step stands for: lives, points, percent and so on.
int setting_value(setting_t setting, int step);

static inline int settings_value(const settings_t *settings, setting_t setting)
{
    return setting_value(setting, settings->steps[setting]);
}

// How a step is shown and stored. The result is static, or else is `text`.
const char *setting_word(setting_t setting, int step, char text[SETTING_WORD_SIZE]);

// Returns false, and changes nothing, if no step has the value.
bool settings_set_value(settings_t *settings, setting_t setting, int value);

// The nearest step that there is.
int setting_clamp(setting_t setting, int step);

bool settings_equal(const settings_t *a, const settings_t *b);

// Moves on to the next combination of the rules. Returns false on coming back to the usual one.
bool settings_next_rules(settings_t *settings);
