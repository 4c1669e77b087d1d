// turn_sound.h: how loud the items of a playlist are, and for how much longer. A loudspeaker gets
// its sound ahead of the picture, so this looks ahead too.
#pragma once

#include "engine/show/playlist.h"
#include "engine/sources/source.h"

// Where a playlist with a current item has got to.
typedef struct {
    const playlist_t *playlist;
    const source_context_t *context;
    bool is_paused;
    bool is_held;     // nobody knows when the current item will end
    bool has_visitor; // so it is not faded
    int64_t waits_us; // at the start of a run: the playlist only gets there this much later
} sound_moment_t;

typedef struct {
    turn_t turn;      // its item is NULL if there is none. The time of the next one is negative
    float gain;       // with its fades and its volume
    double ends_in_s; // may be INFINITY
} turn_sound_t;

enum { TURN_NEXT, TURN_LEAVING, TURN_CURRENT, TURN_SOUND_COUNT };

typedef struct {
    turn_sound_t turns[TURN_SOUND_COUNT];
    voice_cue_t underneath; // for the show's soundtrack, which gives way to an item's own
    int64_t delay_us;       // the gains are those of this much later
} turn_sounds_t;

turn_sounds_t turn_sounds_at(const sound_moment_t *moment);
