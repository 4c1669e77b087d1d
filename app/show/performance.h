// performance.h: a whole show as one source.
#pragma once

#include "app/show/arcade.h"
#include "app/show/gallery.h"
#include "app/show/osc_listener.h"
#include "app/show/playlist.h"

typedef enum {
    CALENDAR_NONE,      // always open
    CALENDAR_SYSTEM,    // the computer's clock, which may be set while the show runs
    CALENDAR_REHEARSED, // from `start`, at the pace of the signal
} calendar_t;

typedef struct {
    // Set before opening; the rest start at zero.
    gallery_t *gallery; // loaded. It also gives the show, and where to log
    const station_t *stations;
    size_t station_count;
    calendar_t calendar;
    time_t start;

    int64_t length_us;        // of the run
    int64_t frame_timeout_us; // of a frame from the remote
    fade_style_t auto_fade;
    osc_listener_t *listener; // NULL if OSC is off
    remote_t remote;
    arcade_t arcade;
    playlist_t playlist;

    int64_t now_us, frame_ends_us;
    time_t checked_minute;
    bool started, open;

    // What the log has been told.
    uint64_t told_turns;
    bool told_visitor, told_blackout;
} performance_t;

// `argument` is the performance, which must outlive the source.
source_open_t performance_open;
