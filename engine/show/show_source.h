// show_source.h: a whole show as one source.
#pragma once

#include "engine/show/live_items.h"
#include "engine/show/playlist.h"
#include "engine/show/remote/osc_listener.h"
#include "engine/show/show_films.h"

typedef enum {
    CALENDAR_NONE,      // always open
    CALENDAR_SYSTEM,    // the computer's clock, which may be set while the show runs
    CALENDAR_REHEARSED, // from `start`, at the pace of the signal
} calendar_t;

typedef struct {
    // Set before opening; the rest start at zero.
    show_drawings_t *drawings; // loaded. It also gives the show, and where to log
    const output_t *outputs;
    size_t output_count;
    calendar_t calendar;
    time_t start;

    int64_t length_us;        // of the run
    int64_t frame_timeout_us; // of a frame from the remote
    fade_style_t auto_fade;
    osc_listener_t *listener; // NULL if OSC is off
    remote_t remote;
    live_items_t live_items;
    show_films_t films;
    playlist_t playlist;

    int64_t now_us, frame_ends_us, next_retry_us;
    time_t checked_minute;
    bool started, open;

    // What the log has been told.
    uint64_t told_turns;
    bool told_visitor, told_blackout;
} show_source_t;

// `argument` is a show_source_t, which must outlive the source.
source_open_t show_source_open;
