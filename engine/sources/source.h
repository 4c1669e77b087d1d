// source.h: anything that gives the beam something to draw. After opening, only the beam thread
// calls it, and in a live run no call may take long.
#pragma once

#include <stdatomic.h>

#include "base/report.h"
#include "core/input.h"
#include "engine/settings/live_settings.h"
#include "engine/sources/output_status.h"
#include "engine/sources/transport.h"
#include "input/findings.h"
#include "input/reduce.h"
#include "output/sound.h"
#include "vector/display_list.h"
#include "vector/rig.h"

// Gives the players' input one tick at a time; a tap shorter than a tick lasts for one. With
// `next` NULL nobody is there.
typedef struct {
    tick_input_t (*next)(void *context);
    void *context;
} input_feed_t;

static inline tick_input_t input_feed_next(const input_feed_t *feed)
{
    return feed->next ? feed->next(feed->context) : (tick_input_t){ 0 };
}

// What a source may use. It outlives the source.
typedef struct {
    const rig_t *rig;
    bool live;     // paced by a device or a window. If not, the run must be repeatable
    bool one_pass; // go through the frames once, then end; otherwise loop
    input_feed_t input;
    live_settings_t *settings; // NULL for the usual ones
    sound_t *sound;            // may be NULL
    reporter_t reporter;
    findings_t *findings;    // if not NULL, findings go here and not to the reporter. Never if live
    const atomic_bool *quit; // once set, a source that waits for input gives up; may be NULL

    // In a live run it is up to date in each call to `draw`. It may be NULL.
    const output_status_t *outputs;
} source_context_t;

static inline bool source_is_quitting(const source_context_t *context)
{
    return context->quit && *context->quit;
}

// One refresh's worth. The caller clears it before each call.
typedef struct {
    display_list_t list;
    reduction_t reduction; // what loading has already taken from the list
    // A source of ready-made samples points to its own here instead, in device coordinates and at
    // the rig's rate: between 1 and rig_max_frame_samples() of them. Any list is then only what
    // they are meant to show.
    const beam_sample_t *samples;
    size_t sample_count;
    size_t cycle_samples; // in the whole frame that those belong to; 0 if they have no frames
    bool repeat;          // the same source frame as last time
    bool is_awaited;      // a source that runs in the background has yet to give its first
    bool ended;           // there is nothing more, and this picture is not drawn
    touch_layout_t touch;
    keyboard_t keyboard;
    transform_t game_placing; // onto a show's canvas, of the layer that takes input; zeroed if none
    const char *phosphor;     // static: the tube that it was made for; NULL for any
    bool has_visitor;         // a person, not a pilot, is playing
    bool has_score;
    uint32_t score; // player 1's
    // In a live run: why a script has stopped, until it is mended. It lasts until the next call.
    const problem_t *error;
    const rig_t *new_rig;    // calibration's settings, for this picture and those that follow
    const rig_t *learnt_rig; // what calibration has just learnt the hardware to be, for a window
} picture_t;

// Keeps the list's memory.
static inline void picture_clear(picture_t *picture)
{
    display_list_clear(&picture->list);
    *picture = (picture_t){ .list = picture->list };
}

typedef struct {
    // Moves on to `time_s` since the start, which never goes back, and draws.
    bool (*draw)(void *self, double time_s, picture_t *picture, problem_t *problem);

    // Frees the source. If `keep`, it first saves what it was recording, which may fail.
    bool (*close)(void *self, bool keep, problem_t *problem);
} source_ops_t;

// Where a recording has got to. The beam thread writes it and the main thread reads it.
typedef struct {
    atomic_uint place_s, length_s;
    atomic_bool paused, just_moved;
} playhead_t;

typedef struct {
    const source_ops_t *ops;
    void *self;
    const char *help;  // static lines of "KEYS\tmeaning\n" for the help overlay; may be NULL
    bool shows_keymap; // the overlay lists the keys of the games, as the user has set them
    const playhead_t *playhead; // NULL unless the user can seek
    transport_t *transport;     // NULL unless it is a show
    double length_s;            // of one pass; 0 if that is unknown or endless
} source_t;

typedef bool source_open_t(source_t *source, void *argument, const source_context_t *context,
                           problem_t *problem);

// How to open a source, and what an engine must know of it before that.
typedef struct {
    source_open_t *open;
    void *argument;
    bool ends;            // so a run into files needs no length
    bool sounds;          // it wants a loudspeaker
    bool may_sound_later; // and then calls sound_open_deferred
    bool artwork;         // it is a drawing, whose author wants to hear what was simplified

    // Its own files, which no sink may replace. Any of the paths may be NULL.
    const char *const *reads;
    size_t read_count;
    bool reads_standard_input;
    const char *writes;
} source_desc_t;
