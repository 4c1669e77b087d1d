// playlist.h: which item is on, and how far its turn has gone.
#pragma once

#include <stdatomic.h>

#include "engine/show/file/show_file.h"

// Set the first three; the rest start at zero, which is stopped.
typedef struct {
    const item_t *items;
    size_t count;
    const atomic_bool *broken; // by item. Such an item ends its turn, but gets no more

    const item_t *current; // NULL while stopped, or if every item is broken
    int64_t elapsed_us, ends_us;
    uint64_t turns; // begun so far
} playlist_t;

// Starts a stopped playlist from the top, or else lets time pass. While `held`, the current item
// does not begin to fade out.
void playlist_advance(playlist_t *playlist, int64_t step_us, bool held);

// Cuts to an item, unless it is broken. The one that is on gets its whole duration again.
bool playlist_choose(playlist_t *playlist, size_t index);

// Cuts to the item that is `steps` on, or back if that is negative.
void playlist_skip(playlist_t *playlist, int steps);

// Cuts to the next game. Returns false if there is none.
bool playlist_choose_game(playlist_t *playlist);

// The item whose turn comes next, which may be the current one; NULL if all are broken.
const item_t *playlist_next(const playlist_t *playlist);

// How far the current item has faded in, 0..1.
float playlist_presence(const playlist_t *playlist);

// One pass through all the items; FOREVER_US if there is no end to it.
int64_t playlist_length_us(const show_t *show);
