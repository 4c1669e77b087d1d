// show_films.h: a show's films. Only those of the items that are on, and of the one that comes
// next, are being read, so a show may have any number. It is for the beam thread, and never waits
// in a live run.
#pragma once

#include "engine/show/loaded_show.h"
#include "engine/show/playlist.h"

// Cues the films that will soon be on, and rests those that will not.
void show_films_follow(loaded_show_t *loaded, const playlist_t *playlist);

// Call it before drawing a layer that is a film. Each turn starts the film afresh. After a save,
// the new film goes on from the same time.
void show_films_start(loaded_show_t *loaded, size_t layer, layer_time_t time);
