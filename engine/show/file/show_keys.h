// show_keys.h: the keys of a show file's [show] and [item] sections.
#pragma once

#include "base/ini_file.h"
#include "engine/show/file/show_file.h"

typedef enum {
    SHOW_KEY_FILE,
    SHOW_KEY_TEXT,
    SHOW_KEY_LISTEN,
    SHOW_KEY_GAME, // the last of those that say what an item draws
    SHOW_KEY_DURATION,
    SHOW_KEY_FADE,
    SHOW_KEY_FADE_STYLE,
    SHOW_KEY_POSITION,
    SHOW_KEY_SCALE,
    SHOW_KEY_ROTATION,
    SHOW_KEY_SPIN,
    SHOW_KEY_COLOUR,
    SHOW_KEY_BRIGHTNESS,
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

// Finds a key of [item], or of [show] if not `in_item`. The problem lists the section's keys.
bool show_key_find(const char *name, bool in_item, show_key_t *key, problem_t *problem);

const char *show_key_name(show_key_t key);

// Reads a value into the item, or into the show if `item` is NULL.
bool show_key_set(show_t *show, item_t *item, show_key_t key, const ini_entry_t *entry,
                  problem_t *problem);
