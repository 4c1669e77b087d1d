// live_items.h: a show's games, scripts and streams, each of which is a source of its own, and the
// visitors who come to play them.
#pragma once

#include "engine/show/file/show_file.h"
#include "engine/show/remote/remote.h"

// Its own clock runs only while it is on, so that a game carries on from where it was.
typedef struct live_item {
    source_t source;          // zeroed for a drawing, and for a stream in a run into files
    struct live_item *shares; // the earlier item that listens on the same port, or NULL
    int64_t played_us;
    uint64_t playlist_turn;
    atomic_uint restarts; // of its script
    bool has_visitor, reads_buttons;
    bool has_error;
    int64_t failed_us;       // the show's time when its script last failed or was tried again,
    unsigned failed_changes; // and the count of the remote's parameters then
} live_item_t;

// A zeroed one may be closed. An open one may not move.
typedef struct {
    const show_t *show;
    source_context_t context; // the items': its input is the pads and the remote together
    input_feed_t pads;
    uint8_t held[PLAYER_COUNT];    // by the remote
    uint8_t tapped[PLAYER_COUNT];  // and not yet seen by a game
    uint8_t pressed[PLAYER_COUNT]; // since the show last asked
    tick_input_t last;
    remote_params_t params;
    picture_t unseen;
    live_item_t items[SHOW_MAX_ITEMS];
} live_items_t;

// The context's rig is a laser's if any output is one.
bool live_items_open(live_items_t *self, const show_t *show, const source_context_t *context,
                     problem_t *problem);
void live_items_close(live_items_t *self);

void live_items_take_remote(live_items_t *self, const remote_t *remote);

// For when no game is on; `item` is the one that is, or NULL. Returns whether a button has gone
// down since the last call, and was not for a script. A game that is drawn before the next call
// gets that press.
bool live_items_button_pressed(live_items_t *self, const item_t *item);

bool live_items_has_visitor(const live_items_t *self, size_t item);

// `turn` is the playlist's count. In a live run, a script's error is the picture's.
bool live_items_draw(live_items_t *self, size_t item, uint64_t turn, int64_t step_us,
                     picture_t *picture, problem_t *problem);

// Whether a script that had an error runs again. It is tried when it is saved, when the remote's
// parameters change, and once a minute, so that one mishap cannot end an unattended show.
bool live_items_is_mended(live_items_t *self, size_t item, int64_t now_us);
