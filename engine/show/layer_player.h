// layer_player.h: plays a layer that keeps state from one refresh to the next: a game, a script, a
// stream or a film. It owns all that it reads, so it can go on from one version of a show to the
// next. One thread at a time opens, holds and releases players; the rest is for the beam thread.
#pragma once

#include "engine/show/file/show.h"
#include "engine/show/show_buttons.h"
#include "engine/sources/film_player.h"

// Where a layer has got to.
typedef struct {
    uint64_t turn, pass; // of its item, as in turn_t
    int64_t time_us;     // since the layer's start
    int64_t step_us; // that has passed since the last refresh. Any other change of time is a seek
} layer_time_t;

typedef enum { FILM_RESTS, FILM_IS_CUED, FILM_PLAYS } film_state_t;

typedef struct {
    unsigned holders;
    content_t content;
    moving_params_t moving;
    ease_t ease;
    int64_t idle_us;
    char *strings[4]; // that `content` points to
    source_context_t context;
    layer_time_t shown; // its turn is 0 until it has been

    source_t source;         // zeroed for a film, and for a stream in a run into files
    int64_t played_us;       // the source's clock, which runs only while it is on
    show_buttons_t *buttons; // NULL while it gets no input
    bool takes_input;        // if not, it sees what another layer has taken
    bool has_visitor, reads_buttons;

    remote_params_t params; // in place of the script's own, from its next tick on
    script_restart_t restart;
    bool has_error, is_starting;
    int64_t failed_us;       // the show's time when its script last failed or was tried again,
    unsigned failed_changes; // and the count of the changes to its parameters then

    film_player_t *film; // NULL unless it is one
    film_state_t film_state;
    const drawing_t *film_version; // of its file; only to be compared
} layer_player_t;

// A script is started, so that a mistake is told now and not at its turn. The context is copied;
// its rig is a laser's if any output is one. NULL on failure.
layer_player_t *layer_player_open(const show_t *show, const layer_t *layer, uint64_t seed,
                                  const source_context_t *context, problem_t *problem);

// A live script starts in the background. This waits for its first picture, or for `quit`, and
// returns whether it runs. It has reported its error if not.
bool layer_player_await_start(layer_player_t *player, const atomic_bool *quit);

// Whether it can play this layer, of the same show or another.
bool layer_player_suits(const layer_player_t *player, const show_t *show, const layer_t *layer);

// It is closed when all who have opened or held it have released it. Releasing accepts NULL.
layer_player_t *layer_player_hold(layer_player_t *player);
void layer_player_release(layer_player_t *player);

// A game carries on from where it was, but a script starts afresh with each turn and follows seeks.
// In a live run, a script's error is the picture's.
bool layer_player_draw(layer_player_t *player, layer_time_t time, picture_t *picture,
                       problem_t *problem);

// Whether a script that had an error runs again. It is tried when it is saved, when its parameters
// change, and once a minute, so that one mishap cannot end an unattended show.
bool layer_player_is_mended(layer_player_t *player, int64_t now_us);
