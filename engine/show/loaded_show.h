// loaded_show.h: one version of a show file, with all that it needs to be played.
#pragma once

#include "base/file_info.h"
#include "engine/show/file/show_file.h"
#include "engine/show/layer_player.h"
#include "engine/show/show_drawings.h"
#include "engine/show/show_sound.h"

// What a check learns of a layer.
typedef struct {
    findings_t findings; // of its script or film
    problem_t error;     // once it has one, it is left out
    // Set whenever it is drawn.
    size_t segments;
    float presence; // 0..1, in its own fades and its item's
    reduction_t reduction;
    box_t bounds; // before its item's own look
} layer_record_t;

// Start with a zeroed one. It is too large for a stack, and may not move.
typedef struct {
    file_info_t file; // as it was just before it was read
    show_t show;
    line_errors_t errors;
    show_drawings_t drawings;
    layer_player_t *players[SHOW_MAX_LAYERS]; // NULL for a drawing or a text
    bool has_film;
    layer_record_t *records; // by layer; NULL unless the show is being checked
    show_sound_t sound;
} loaded_show_t;

// Fails only if the file cannot be read. Mistakes in it go into `errors`. The path must outlive it.
bool loaded_show_read(loaded_show_t *self, const char *path, problem_t *problem);

// Without items, a show is only good for what OSC sends it.
void loaded_show_check_not_empty(loaded_show_t *self, bool has_osc);

// Loads the files of a show that has been parsed, and settles its timing. What is wrong goes into
// `errors`.
void loaded_show_load(loaded_show_t *self, const drawings_desc_t *desc);

// Reports what a show with no errors asks for, but will never be seen or heard.
void loaded_show_warn(const loaded_show_t *self, const reporter_t *reporter);

// Opens the players of a show that has no errors. Layers that are the same in `old`, which may be
// NULL, share its players, and with it a new script must also run. The problem names the file and
// the line.
bool loaded_show_open_players(loaded_show_t *self, const loaded_show_t *old,
                              const source_context_t *context, problem_t *problem);
void loaded_show_close_players(loaded_show_t *self);

// For the beam thread, as it moves on from `old`: the players and soundtracks that the two share
// play on.
void loaded_show_take_over(loaded_show_t *self, loaded_show_t *old);

// Whether it wants a loudspeaker.
bool loaded_show_sounds(const loaded_show_t *self);

// Frees all but `show` and `errors`. Doing it twice is harmless.
void loaded_show_unload(loaded_show_t *self);
