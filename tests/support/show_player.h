// show_player.h: a show's source by itself, with no planner, sink or thread. Use it in a sandbox,
// where it writes three small drawings:
//   bar.vec     one white line from 0 0 to 1 0
//   square.vec  a red square of side 1
//   count.vec   three frames, of one, two and three lines
#pragma once

#include "engine/show/remote/osc.h"
#include "engine/show/show_source.h"
#include "tests/support/sandbox.h"

typedef struct {
    loaded_show_t loaded;
    output_t output;
    show_source_t show_source;
    source_context_t context;
    source_t source;
    picture_t picture;
    osc_t osc;
    tick_input_t pad; // what the visitors are doing
    char log[16384];  // its start
} show_player_t;

// `start` is a local time for the opening hours, or NULL.
show_player_t *show_player_open(const char *show, const char *profile, const char *start);
void show_player_close(show_player_t *player);

// The picture at that time.
const display_list_t *show_player_draw(show_player_t *player, double time_s);

// Draws every tenth of a second up to that time, and returns the item that is then on, from 1.
size_t show_player_run_to(show_player_t *player, double time_s);

// Saves a new version, which the next picture is of if it has no mistake.
void show_player_save(show_player_t *player, const char *show);

// Obeys a message such as "/position 1 0 2" or "/colour 'red' 2", as at the time of the last
// picture. Returns why it was refused, or "".
const char *show_player_send(show_player_t *player, const char *message);
