// show.h: what a show file says.
#pragma once

#include "base/socket.h"
#include "engine/output.h"
#include "engine/show/file/hours.h"
#include "engine/show/look.h"
#include "engine/show/moving_params.h"
#include "engine/show/show_time.h"
#include "engine/sources/game_source.h"
#include "engine/sources/stream_port.h"
#include "input/style.h"

enum {
    SHOW_MAX_ITEMS = 1000,
    SHOW_MAX_LAYERS = 2000, // with the items
    ITEM_MAX_LAYERS = 32,
    SHOW_MAX_SETTINGS = 128,
    SHOW_MAX_NAME_BYTES = 32
};

// While the file is being read, a time that it has not given is this.
enum { NOT_GIVEN = -1 };

typedef struct {
    int64_t duration_us; // with both fades
    int64_t fade_in_us, fade_out_us;
    fade_style_t fade_style;
    bool is_duration_open; // nobody gave one, so a film may set its own
} timing_t;

// What a layer draws. Exactly one of `file`, `text`, `script`, `game.game` and `listens` is set.
typedef struct {
    const char *file, *text;
    const char *script; // one that is shown as a drawing
    game_desc_t game;
    bool listens;
    stream_port_t port;

    script_options_t script_options; // a parameter that moves has its first value here
    style_t style;
    double fps;
} content_t;

typedef struct {
    const char *name; // its section's; "" if that has none
    int line;         // of the key that says what it draws
    bool is_item;     // it is all of an item that has no `layers`, whose timing it leaves to that
    bool is_copy;     // of an earlier one, whose curves it shares
    bool is_used;     // by an item. If not, it is neither loaded nor played

    content_t content;
    look_t look;
    moving_params_t params;
    int64_t start_us; // from the start of its item
    timing_t timing;  // FOREVER_US long if it lasts as long as its item
    int priority;
    double scroll_per_s; // canvas units, leftwards
    double text_height;  // of a capital, in canvas units; 0 to fill the screen
    double volume;       // of a film
} layer_t;

// How an item takes over from the one before, which plays on meanwhile.
typedef struct {
    int64_t length_us; // 0 if the one fades out before the other fades in
    bool morphs;
} transition_t;

typedef struct {
    const char *path; // NULL if there is none
    int line;
    bool plays_once;
    double volume; // an item's is for all the music and films that are heard during it
} soundtrack_desc_t;

typedef struct {
    uint16_t index; // into the show's layers
    uint8_t tier;   // 0 for the item's highest priority, 1 for the next, and so on
} item_layer_t;

typedef struct {
    const char *name;        // "" if it has none
    int line;                // of `layers`, or of the key that says what it draws
    const char *layer_names; // as typed; NULL if it is one layer
    item_layer_t layers[ITEM_MAX_LAYERS];
    size_t layer_count;

    look_t look;      // of all its layers together
    int64_t start_us; // within the playlist, where an item that lasts for ever counts as nothing
    timing_t timing;
    bool ends_with_film; // which would start again if the item played on
    transition_t transition;
    soundtrack_desc_t soundtrack;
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
    layer_t *layers;
    size_t layer_count, layer_capacity;
    int64_t length_us; // of one pass through the items; FOREVER_US if there is no end to it
    soundtrack_desc_t soundtrack;
    output_section_t outputs[MAX_OUTPUTS];
    size_t output_count;
    bool is_too_large; // it has more of something than the limit, which is among its errors
    bool has_hours;
    hours_t hours;
    osc_address_t osc;
    int64_t frame_timeout_us; // 0 for what suits the rigs
    int64_t idle_us;          // 0 for the games' own
    timing_t timing;          // of the items that give none
    transition_t transition;  // the same
    // The files that a run reads: the show, its items' and, once they are loaded, its profiles'.
    // One may be there more than once.
    const char **inputs;
    size_t input_count, input_capacity;
    char **strings;
    size_t string_count, string_capacity;
} show_t;

// A copy that lasts as long as the show, or NULL with the problem set.
const char *show_keep(show_t *show, const char *text, problem_t *problem);

// Each adds to `inputs`. The path must last as long as the show; the origin's are copied.
bool show_add_input(show_t *show, const char *path, problem_t *problem);
bool show_add_profile_files(show_t *show, const profile_origin_t *origin, problem_t *problem);

// Keeps the path of a file that the show names, and adds that to `inputs`.
bool show_keep_path(show_t *show, const char *name, const char **kept, problem_t *problem);

// Its script, whether that is a game or a drawing; NULL if it has none.
const char *content_script(const content_t *content);

bool content_hears_live_input(const content_t *content);

static inline const layer_t *item_layer(const show_t *show, const item_t *item, size_t place)
{
    return &show->layers[item->layers[place].index];
}

// Accepts a NULL item.
bool item_has_layer(const item_t *item, size_t index);

bool item_has_game(const show_t *show, const item_t *item);

// Its name, or else what it draws.
const char *item_label(const show_t *show, const item_t *item);

// By its name in any letter case; NULL if there is none.
const item_t *show_find_item(const show_t *show, const char *name);

// Whether it has a game or a script, and so takes buttons and makes sounds.
bool show_is_playable(const show_t *show);

// The box that holds every output's region.
box_t show_canvas(const show_t *show);

void layer_free(layer_t *layer);
void show_free(show_t *show);
