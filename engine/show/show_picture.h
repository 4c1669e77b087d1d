// show_picture.h: the playlist's picture: the item that is on, and the one that it crossfades or
// morphs from. It is for the beam thread.
#pragma once

#include "engine/show/item_picture.h"
#include "vector/morph.h"

// A zeroed one is ready.
typedef struct {
    picture_t layer, leaving, coming;
    display_list_t last;   // the picture of the last refresh
    display_list_t parted; // that of the last refresh before the current turn
    uint64_t last_turn;
    morpher_t morpher;
} show_picture_t;

// Fills a cleared picture. The playlist has a current item, and the scene's scratch is set here. An
// item that a visitor is playing is drawn whole. Fails as item_picture_draw does.
bool show_picture_draw(show_picture_t *self, scene_t scene, const playlist_t *playlist,
                       bool has_visitor, picture_t *picture, problem_t *problem);

// For a seek, after which the last picture is not what came before.
void show_picture_forget(show_picture_t *self);

void show_picture_free(show_picture_t *self);
