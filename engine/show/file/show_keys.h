// show_keys.h: the keys of a show file's [show], [item] and [layer] sections.
#pragma once

#include "base/ini_file.h"
#include "engine/show/file/show.h"

typedef enum {
    SHOW_KEY_FILE,
    SHOW_KEY_TEXT,
    SHOW_KEY_LISTEN,
    SHOW_KEY_GAME,
    SHOW_KEY_LAYERS, // the last of those that say what an item draws
    SHOW_KEY_START,
    SHOW_KEY_DURATION,
    SHOW_KEY_FADE,
    SHOW_KEY_FADE_IN,
    SHOW_KEY_FADE_OUT,
    SHOW_KEY_FADE_STYLE,
    SHOW_KEY_CROSSFADE,
    SHOW_KEY_MORPH,
    SHOW_KEY_POSITION, // these six are in the order of look_curve_t
    SHOW_KEY_SCALE,
    SHOW_KEY_ROTATION,
    SHOW_KEY_COLOUR,
    SHOW_KEY_BRIGHTNESS,
    SHOW_KEY_REVEAL,
    SHOW_KEY_SPIN,
    SHOW_KEY_EASE,
    SHOW_KEY_SCROLL,
    SHOW_KEY_HEIGHT,
    SHOW_KEY_PRIORITY,
    SHOW_KEY_SOUNDTRACK,
    SHOW_KEY_SOUNDTRACK_REPEAT,
    SHOW_KEY_VOLUME,
    SHOW_KEY_FPS,
    SHOW_KEY_RULES,
    SHOW_KEY_PLAYERS,
    SHOW_KEY_LEVEL,
    SHOW_KEY_PARAM,
    SHOW_KEY_MUSIC,
    SHOW_KEY_CLOCK,
    SHOW_KEY_IDLE,
    SHOW_KEY_OSC,
    SHOW_KEY_FRAME_TIMEOUT,
    SHOW_KEY_STYLE, // the first of a style's keys, which follow in their own order
    SHOW_KEY_COUNT = SHOW_KEY_STYLE + STYLE_KEY_COUNT
} show_key_t;

// A section that is being read. [show] has neither an item nor a layer, and an item has both.
typedef struct {
    show_t *show;
    item_t *item;
    layer_t *layer;
    int key_lines[SHOW_KEY_COUNT]; // where it gave each; 0 if it did not
} show_section_t;

// Reads one of its lines.
bool show_section_take(show_section_t *section, const ini_entry_t *entry, problem_t *problem);

const char *show_key_name(show_key_t key);

// Whether an item takes it only when that is one layer.
bool show_key_is_for_layer(show_key_t key);

// Whether a word is a key of [item], and whether it was one in version 1 of the format.
ini_is_key_t show_key_is_of_item, show_key_is_of_first_version;

// Always fails, with the message for that mistake.
bool show_key_set_twice(const char *key, int earlier_line, problem_t *problem);
