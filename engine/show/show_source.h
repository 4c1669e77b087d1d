// show_source.h: a whole show as one source.
#pragma once

#include "engine/show/show_picture.h"
#include "engine/show/show_reload.h"

typedef enum {
    CALENDAR_NONE,      // always open
    CALENDAR_SYSTEM,    // the computer's clock, which may be set while the show runs
    CALENDAR_REHEARSED, // from `start`, at the pace of the signal
} calendar_t;

typedef struct {
    // Set before opening; the rest start at zero.
    loaded_show_t *loaded; // without errors or players. A reload replaces it
    const output_t *outputs;
    size_t output_count;
    calendar_t calendar;
    time_t start;
    size_t first_item; // the run starts `seek_us` after the start of this item, from 0
    int64_t seek_us;
    show_reload_t reload; // only its `profile` and `osc_is_given`

    source_context_t context; // the layers'
    int64_t length_us;        // of the run
    box_t canvas;
    bool rigs_dim;
    steering_t steering;
    transport_t transport;
    show_buttons_t buttons;
    playlist_t playlist;
    show_picture_t picture;

    int64_t now_us, next_retry_us;
    int64_t begins_us; // until then it is dark, and the soundtrack gets ready
    time_t checked_minute;
    bool started, open, paused;

    // What the log has been told.
    uint64_t told_turn;
    bool told_visitor, told_blackout;
} show_source_t;

// `argument` is a show_source_t, which must outlive the source.
source_open_t show_source_open;
