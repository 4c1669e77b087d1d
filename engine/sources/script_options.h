// script_options.h: what a user hands to a script, besides its players' input.
#pragma once

#include <stdatomic.h>

#include "base/thread.h"
#include "input/band_meter.h"
#include "input/script/params.h"

// Values that take the place of a script's own while it runs. One thread sets them.
typedef struct {
    mutex_t lock;
    params_t params;
    atomic_uint changes;
    music_levels_t levels; // for a script that has no music of its own
    _Atomic float faded;   // how far the music of one that has is turned down, 0..1
} remote_params_t;

// Does nothing if they are the same as before.
static inline void remote_params_set(remote_params_t *remote, const params_t *params)
{
    if (!params_equal(&remote->params, params)) {
        mutex_lock(&remote->lock);
        remote->params = *params;
        remote->changes++;
        mutex_unlock(&remote->lock);
    }
}

static inline void remote_params_set_levels(remote_params_t *remote, const music_levels_t *levels)
{
    mutex_lock(&remote->lock);
    remote->levels = *levels;
    mutex_unlock(&remote->lock);
}

// Whenever the count changes, a drawing starts again, and so does a game that has failed.
typedef struct {
    atomic_uint count;
    _Atomic double from_s; // a drawing first plays this much unseen and unheard, as for a seek
    atomic_uint variation; // is added to a drawing's seed
    // Sets the parameters that move to what they were at a time. It may be NULL, and is called on
    // the script's thread.
    void (*recall_params)(const void *context, double time_s, params_t *params);
    const void *context;
} script_restart_t;

// A zeroed one hands over nothing.
typedef struct {
    params_t params;
    const char *music; // a sound file or audio[:DEVICE]
    bool clock;        // it may read the time of day
    remote_params_t *remote;
    const script_restart_t *restart;
} script_options_t;

static inline unsigned script_restarts(const script_options_t *options)
{
    return options->restart ? options->restart->count : 0;
}

static inline bool script_options_are_given(const script_options_t *options)
{
    return options->params.count > 0 || options->music || options->clock;
}
