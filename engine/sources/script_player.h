// script_player.h: runs a script with all that it is given: parameters, music, the time of day and
// a loudspeaker. An error is kept, and after one the calls do nothing until the next start.
#pragma once

#include "core/art.h"
#include "engine/sources/music.h"
#include "engine/sources/script_options.h"
#include "input/script/script.h"

// What the players of one source share. A zeroed one may be closed.
typedef struct {
    const source_context_t *context;
    script_options_t options;
    bool reduces; // a huge picture is cut down, as a live beam needs
    music_t *music;
} script_supplies_t;

// It copies `options`, which may be NULL.
bool script_supplies_open(script_supplies_t *supplies, const script_options_t *options,
                          const source_context_t *context, problem_t *problem);
void script_supplies_close(script_supplies_t *supplies);

typedef struct {
    const char *path;
    script_files_t *files; // gets those that it reads
    uint64_t seed;
    int players;
    bool demo;
    bool built_in; // `path` is among BUILT_IN_FILES
} script_start_t;

// A zeroed one is stopped. `script.status` is as the last call left it.
typedef struct {
    const script_supplies_t *supplies;
    script_t script;
    bool failed;
    problem_t error;

    uint64_t ticks;
    unsigned remote_changes;
    reducer_t reducer;
    bool has_drawn; // after a tick, and so has had its chance to ask for its parameters
    bool told_unread, told_reduction;
} script_player_t;

void script_player_start(script_player_t *player, const script_supplies_t *supplies,
                         const script_start_t *start);
void script_player_tick(script_player_t *player, const tick_input_t *input);

// Plays those of the last tick.
void script_player_sound(const script_player_t *player);

// Adds to the list, and returns what had to be left out.
reduction_t script_player_draw(script_player_t *player, double time_s, art_t art,
                               display_list_t *list);

// For one that has failed. In a live run the picture becomes the error, which a laser does not
// draw. Any other run fails with it.
bool script_player_show_error(const script_player_t *player, picture_t *picture,
                              problem_t *problem);

// Runs a script in silence up to its first picture, to learn which files it reads. The caller frees
// them. Only the context's rig and `quit` are used.
script_files_t script_try_for_files(const char *path, const source_context_t *context);

// The touch buttons for a script that reads these buttons.
touch_layout_t script_touch_layout(unsigned buttons_read, int players);

void script_player_stop(script_player_t *player);

// For catching up: gives the next tick the values that a show's moving parameters had at that time.
void script_player_recall_params(script_player_t *player, double time_s);
