// show_file.h: what a show file says.
#pragma once

#include "base/socket.h"
#include "base/whole_file.h"
#include "engine/output.h"
#include "engine/show/appearance.h"
#include "engine/show/file/hours.h"
#include "engine/show/file/line_errors.h"
#include "engine/sources/game_source.h"
#include "engine/sources/stream_port.h"
#include "input/style.h"
#include "vector/box.h"

enum { SHOW_MAX_ITEMS = 1000, SHOW_MAX_SETTINGS = 128, SHOW_MAX_NAME_BYTES = 32 };

// A show keeps time in whole microseconds, so that adding durations never drifts.
#define US_PER_S 1000000
#define FOREVER_US (INT64_MAX / 2)

typedef struct {
    int64_t duration_us; // with both fades
    int64_t fade_us;     // of each; at most half the duration
    fade_style_t fade_style;
    bool is_duration_open; // nobody gave one, so a film may set its own
} item_timing_t;

// Shortens the fades if they would not fit.
void item_timing_set_duration(item_timing_t *timing, int64_t duration_us);

typedef struct {
    const char *name; // "" if it has none
    int line;         // of the key that says what it draws

    // Exactly one of `file`, `text`, `script`, `game.game` and `listens` is set.
    const char *file, *text;
    const char *script; // one that is shown as a drawing
    game_desc_t game;
    bool listens;
    stream_port_t port;

    script_options_t script_options;
    style_t style;
    double fps, spin_deg_per_s;
    appearance_t appearance;
    item_timing_t timing;
} item_t;

// A line whose meaning is not known until a profile is loaded.
typedef struct {
    const char *key, *value;
    int line;
} show_setting_t;

typedef struct {
    const char *name;
    int line;
    box_t region;
    show_setting_t profile;                     // its value is NULL if none is named
    show_setting_t settings[SHOW_MAX_SETTINGS]; // `out` and profile keys
    size_t setting_count;
    bool has_unread_line; // which may be the `out` that it seems to lack
} output_section_t;

typedef struct {
    bool on;
    ip_address_t address; // to listen at
} osc_address_t;

typedef struct {
    const char *path;
    item_t *items;
    size_t item_count, item_capacity;
    output_section_t outputs[MAX_OUTPUTS];
    size_t output_count;
    bool is_too_large; // it has more items or outputs than the limit, which is among its errors
    bool has_hours;
    hours_t hours;
    osc_address_t osc;
    int64_t frame_timeout_us; // 0 for what suits the rigs
    int64_t idle_us;          // 0 for the games' own
    item_timing_t timing;     // of the items that give none
    // The files that a run reads: the show, its items' and, once they are loaded, its profiles'.
    // One may be there more than once.
    const char **inputs;
    size_t input_count, input_capacity;
    char **strings;
    size_t string_count, string_capacity;
} show_t;

// Reads all that it can, and opens no file. `path` must outlive the show, which must be freed even
// if it has errors.
void show_parse(show_t *show, const char *path, bytes_t text, line_errors_t *errors);

// A copy that lasts as long as the show, or NULL with the problem set.
const char *show_keep(show_t *show, const char *text, problem_t *problem);

// Each adds to `inputs`. The path must last as long as the show; the origin's are copied.
bool show_add_input(show_t *show, const char *path, problem_t *problem);
bool show_add_profile_files(show_t *show, const profile_origin_t *origin, problem_t *problem);

// Its script, whether that is a game or a drawing; NULL if it has none.
const char *item_script(const item_t *item);

// Whether it has a game or a script, and so takes buttons and makes sounds.
bool show_is_playable(const show_t *show);

void show_free(show_t *show);
