// show_films.h: a show's films. Only the one that is on and the one that comes next are being read,
// so a show may have any number.
#pragma once

#include "engine/show/playlist.h"
#include "engine/show/show_drawings.h"
#include "engine/sources/film_player.h"

typedef enum { FILM_RESTS, FILM_IS_CUED, FILM_PLAYS } film_state_t;

typedef struct {
    film_player_t *player; // NULL if the item is no film
    film_state_t state;
    uint64_t turn;            // of the playlist, in which it plays
    const drawing_t *version; // of its file; only to be compared
} show_film_t;

// A zeroed one may be closed.
typedef struct {
    const show_drawings_t *drawings;
    show_film_t items[SHOW_MAX_ITEMS];
} show_films_t;

// The drawings must be loaded, and they and the context must outlive the films.
bool show_films_open(show_films_t *films, const show_drawings_t *drawings,
                     const source_context_t *context, problem_t *problem);
void show_films_close(show_films_t *films);

// The rest are for the beam thread, and never wait in a live run.

// Cues and rests the films to suit the playlist. Each turn starts a film afresh, as does a save.
void show_films_follow(show_films_t *films, const playlist_t *playlist);

// The player of the item, or NULL.
static inline film_player_t *show_films_player(const show_films_t *films, size_t item)
{
    return films->items[item].player;
}
