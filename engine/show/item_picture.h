// item_picture.h: the picture of one item at one moment, put together from its layers. It is for
// the beam thread.
#pragma once

#include "engine/show/loaded_show.h"
#include "engine/show/playlist.h"
#include "engine/show/remote/steering.h"

// What every layer of a refresh is drawn with.
typedef struct {
    loaded_show_t *loaded;
    box_t canvas;
    bool live;
    bool rigs_dim;   // all of them can
    int64_t step_us; // of the playlist, since the last refresh
    music_levels_t music;
    steering_t *steering;
    show_buttons_t *buttons;
    picture_t *scratch;
} scene_t;

typedef struct {
    turn_t turn;
    float presence; // as for appearance_apply
    bool gets_input;
} item_view_t;

// Fills a cleared picture. In a live run, a layer that fails is reported and marked as broken;
// a run into files must not lack one, so there this fails.
bool item_picture_draw(const scene_t *scene, const item_view_t *view, picture_t *picture,
                       problem_t *problem);

// How far a layer has faded in, 0..1. One that reaches its item's end stays for as long as the item
// is held or gives way, unless it fades out.
float layer_presence(const layer_t *layer, const turn_t *turn, bool *is_on);

// The game or script that takes the input at this point of the turn, or NULL.
layer_player_t *item_picture_input_taker(const loaded_show_t *loaded, const turn_t *turn);
