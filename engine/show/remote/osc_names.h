// osc_names.h: the copy that the OSC thread has of a show, which may be reloaded at any time.
#pragma once

#include "engine/show/file/show.h"

typedef struct {
    char text[SHOW_MAX_NAME_BYTES + 1]; // "" if it has none
} osc_item_name_t;

// How words are set.
typedef struct {
    style_t style;
    float height; // of a capital; 0 to fill the screen
    bool scrolls;
} text_form_t;

typedef struct {
    char name[SHOW_MAX_NAME_BYTES + 1];
    bool is_text, is_script;
    text_form_t form;
    char *words; // on the heap: those that OSC has put in place of its own, or NULL
} osc_layer_t;

// A zeroed one may be freed.
typedef struct {
    bool is_playlist; // and not the one piece of `beamcade show`
    int64_t length_us;
    osc_item_name_t *items;
    size_t item_count;
    osc_layer_t *layers; // one for each name that is played
    size_t layer_count;

    bool takes_input; // parameters and buttons
    style_t style;    // of /text
} osc_names_t;

// If it fails, there is nothing to free.
bool osc_names_copy(osc_names_t *names, const show_t *show, problem_t *problem);
void osc_names_free(osc_names_t *names);

// In any letter case; NULL if there is none.
osc_layer_t *osc_names_find_layer(const osc_names_t *names, const char *name);
