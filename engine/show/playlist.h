// playlist.h: which item is on, how far its turn has gone, and which is giving way to it.
#pragma once

#include <stdatomic.h>

#include "engine/show/file/show.h"

// One item's time on the screen.
typedef struct {
    const item_t *item;
    uint64_t number; // counts the turns of a run, from 1
    uint64_t pass;   // counts the times that the playlist has come round, from 0
    int64_t elapsed_us, ends_us;
} turn_t;

// Set the first three; the rest start at zero, which is stopped.
typedef struct {
    const show_t *show;
    const atomic_bool *broken; // by layer. An item with only such ends its turn, but gets no more
    bool plays_once;           // so the last item fades out, whatever the first one's transition

    turn_t current; // its item is NULL while stopped, or if every item is broken
    bool follows;   // another item was on when it began
    // That one, whose time runs on past its end. Its item is NULL if it was cut off while it faded,
    // or has left the show; its last picture then stands for it.
    turn_t previous;
} playlist_t;

// Starts a stopped playlist from the top, or else lets time pass. While `held`, the current item
// does not begin to fade out.
void playlist_advance(playlist_t *playlist, int64_t step_us, bool held);

void playlist_stop(playlist_t *playlist);

// Cuts to an item, unless it is broken. The one that is on gets its whole duration again.
bool playlist_choose(playlist_t *playlist, size_t index);

// Cuts to the item that is `steps` on, or back if that is negative.
void playlist_skip(playlist_t *playlist, int steps);

// Cuts to the next game. Returns false if there is none.
bool playlist_choose_game(playlist_t *playlist);

// Goes to where playing from the top would be, `offset_us` after the start of an item. The offset
// may be negative, or lead past that item or the end of the playlist.
void playlist_seek(playlist_t *playlist, size_t index, int64_t offset_us);

// Goes on at the same place in a new version of the show: in the item of the same name, or else the
// nearest that draws the same, or else that of the same number.
void playlist_change_show(playlist_t *playlist, const show_t *show, const atomic_bool *broken);

// Whether all its layers are.
bool playlist_is_broken(const playlist_t *playlist, const item_t *item);

// The item whose turn comes next, which may be the current one; NULL if all are broken.
const item_t *playlist_next(const playlist_t *playlist);

// The rest need a current item.

static inline size_t playlist_index(const playlist_t *playlist)
{
    return (size_t)(playlist->current.item - playlist->show->items);
}

static inline int64_t playlist_time_us(const playlist_t *playlist)
{
    return playlist->current.item->start_us + playlist->current.elapsed_us;
}

// As playlist_next, but NULL after the last item of a playlist that plays once.
const item_t *playlist_successor(const playlist_t *playlist);

// How far the current item has faded in from the dark, or has yet to fade out to it, 0..1.
float playlist_presence(const playlist_t *playlist);

// How far it has taken over from the item before by a crossfade or a morph, 0..1.
float playlist_takeover(const playlist_t *playlist);
