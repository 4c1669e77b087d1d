// remote.h: all that a remote control can ask of a show. Nothing here reaches a rig, the guard, the
// interlock, the opening hours or a file.
#pragma once

#include <stdint.h>

#include "core/input.h"
#include "engine/show/file/show.h"
#include "input/drawing.h"

// More than can come between two refreshes, so it is reached only if the beam stalls.
enum { REMOTE_MAX_CHANGES = 2048 };

// The numbers that can be set for the whole picture, and for each layer.
typedef enum {
    VALUE_X,
    VALUE_Y,
    VALUE_RED,
    VALUE_GREEN,
    VALUE_BLUE,
    VALUE_SCALE,
    VALUE_ROTATION, // in degrees
    VALUE_SPIN,     // in degrees a second
    VALUE_BRIGHTNESS,
    VALUE_REVEAL,
    VALUE_FADE,
    VALUE_COUNT
} remote_value_t;

typedef enum {
    CHANGE_VALUES,
    CHANGE_OWN_COLOURS,
    CHANGE_PARAM,
    CHANGE_OWN_PARAM,
    CHANGE_TEXT, // only of a layer
    CHANGE_OWN_TEXT,
    CHANGE_RESET,
} change_kind_t;

// Every change counts, and not just the newest, since a glide starts from what the one before set.
typedef struct {
    change_kind_t kind;
    char layer[SHOW_MAX_NAME_BYTES + 1]; // "" for the whole picture
    double glide_s;
    remote_value_t first; // `count` values are set from this one on
    size_t count;
    float values[3];
    param_t param;
    drawing_t *text; // the change owns it; NULL for no words
} remote_change_t;

// What stays as it was set.
typedef struct {
    bool blackout, hold;
    uint8_t held[PLAYER_COUNT];
} remote_settings_t;

typedef enum { PAUSE_AS_IT_IS, PAUSE_ON, PAUSE_OFF } pause_request_t;

// What happens once, in this order.
typedef struct {
    size_t item; // from 1; 0 if none was chosen. A reload may have left fewer items
    bool seeks;
    int64_t seek_us; // within the playlist
    int steps;       // through the items
    pause_request_t pause;
    uint8_t pressed[PLAYER_COUNT];
} remote_events_t;

typedef enum {
    PICTURE_FRAME, // takes the place of the show
    PICTURE_OVERLAY,
    REMOTE_PICTURE_COUNT
} remote_place_t;

typedef enum {
    SENT_NOTHING,
    SENT_END,
    SENT_LINES, // they time out, since they may be all that is left of a sender that has died
    SENT_WORDS, // they stay
} sent_t;

typedef struct {
    sent_t sent;
    display_list_t list;
} remote_picture_t;

// A zeroed one asks nothing.
typedef struct {
    remote_settings_t settings;
    remote_events_t events;
    remote_picture_t pictures[REMOTE_PICTURE_COUNT];
    remote_change_t *changes;
    size_t change_count, change_capacity;
} remote_t;

// Takes over the change's text, even if there is no room for it.
bool remote_add_change(remote_t *remote, const remote_change_t *change, problem_t *problem);

void remote_add_events(remote_events_t *events, const remote_events_t *later);

// Brings `to` up to date with `from`, whose events and changes are later than its own and are moved
// to it. Changes for which it has no room stay behind.
void remote_pass_on(remote_t *to, remote_t *from);

// Moves what was sent, if anything. The lists are swapped, so nothing is copied or freed.
void remote_picture_pass_on(remote_picture_t *to, remote_picture_t *from);

// Frees a text that is on the heap. Accepts NULL.
void remote_text_free(drawing_t *text);

void remote_free(remote_t *remote);
