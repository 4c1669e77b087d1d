// messages.h: what script.c and the program beamcade-lua say to each other.
//
// beamcade sends a script_setup_t, and then requests. To the setup and to each request the helper
// replies with any number of messages, of which the last is MESSAGE_DONE or MESSAGE_FAILED. After
// a failure it ends.
#pragma once

#include <limits.h>

#include "base/child.h"
#include "input/band_meter.h"
#include "input/drawing.h"
#include "input/script/params.h"
#include "input/script/script_files.h"

enum { SCRIPT_TICKS_PER_SECOND = 120, SCRIPT_PLAYERS = 2, SCRIPT_MAX_SEGMENTS = 100000 };
enum { SCRIPT_MAX_EFFECTS = 32, SCRIPT_MAX_NOTES = 32, SCRIPT_MAX_HINTS = 5 };
enum { SCRIPT_WORD_BYTES = 23 };

// The bits of a player's buttons, from the lowest.
typedef enum {
    SCRIPT_LEFT,
    SCRIPT_RIGHT,
    SCRIPT_THRUST,
    SCRIPT_HYPERSPACE,
    SCRIPT_FIRE,
    SCRIPT_START,
    SCRIPT_PAUSE,
    SCRIPT_BACK,
} script_button_t;

typedef enum { SCRIPT_SINE, SCRIPT_TRIANGLE, SCRIPT_SQUARE, SCRIPT_NOISE } script_wave_t;

typedef struct {
    uint8_t buttons[SCRIPT_PLAYERS];
    bool pointer_down;
    point_t pointer, stick;
} script_controls_t;

// What a script may know of the world outside, besides its players.
typedef struct {
    music_levels_t music;
    double time_of_day_s; // negative if it is not to know
} script_surroundings_t;

typedef enum { SCRIPT_LEAN = -1, SCRIPT_PLAIN, SCRIPT_RICH } script_detail_t;

// What only a picture may depend on.
typedef struct {
    script_detail_t detail;
    bool shows_jumps;
    uint32_t best_points;
} script_art_t;

typedef struct {
    char path[PATH_MAX];
    bool built_in; // `path` is among BUILT_IN_FILES, and no file is read
    uint64_t seed;
    int players;
    bool demo; // its pilot plays, if it has one
    params_t params;
    script_surroundings_t surroundings;
    char effects[SCRIPT_MAX_EFFECTS][SCRIPT_WORD_BYTES + 1]; // their names; the rest are empty
    drawing_options_t drawing_options;
} script_setup_t;

typedef enum {
    REQUEST_TICK,
    REQUEST_DRAW,
    REQUEST_PARAMS, // a params_t follows, and there is no reply
} script_request_kind_t;

typedef struct {
    script_request_kind_t kind;
    script_controls_t controls;         // for a tick
    script_surroundings_t surroundings; // for a tick
    double time_s;                      // for a picture
    script_art_t art;                   // for a picture
} script_request_t;

typedef struct {
    script_wave_t wave;
    float from_hz, to_hz, length_s, volume, delay_s;
} script_note_t;

typedef struct {
    uint32_t effects; // a bit for each of the setup's
    script_note_t notes[SCRIPT_MAX_NOTES];
    size_t note_count;
} script_sounds_t;

typedef struct {
    char action[SCRIPT_WORD_BYTES + 1];
    uint8_t buttons; // none stands for the pointer
} script_hint_t;

typedef struct {
    uint32_t points[SCRIPT_PLAYERS];
    bool keeps_score, over;
    uint8_t buttons_read, buttons_read_in_draw; // all that it has asked about
    bool reads_pointer;                         // or the stick
    uint32_t params_read;                       // a bit for each place in the set
    script_sounds_t sounds;                     // after a tick, those since the tick before
    script_hint_t hints[SCRIPT_MAX_HINTS];
    size_t hint_count;
    size_t segment_count; // of a picture; they follow this message
} script_status_t;

typedef enum {
    MESSAGE_DONE,
    MESSAGE_FAILED,
    MESSAGE_SAY,
    MESSAGE_FILE,
    MESSAGE_FINDINGS,
} script_message_kind_t;

typedef struct {
    script_message_kind_t kind;
    union {
        script_status_t status; // MESSAGE_DONE
        problem_t words;        // MESSAGE_FAILED and MESSAGE_SAY
        script_file_t file;
        findings_t findings;
    };
} script_message_t;

static const helper_t SCRIPT_HELPER = {
    .name = "beamcade-lua",
    .layout_bytes = sizeof(script_setup_t) + sizeof(script_request_t) + sizeof(script_message_t) +
                    sizeof(script_status_t) + sizeof(segment_t),
};
