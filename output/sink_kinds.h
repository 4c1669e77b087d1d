// sink_kinds.h: the table of the kinds of sink, and how a user names one.
#pragma once

#include "output/sink.h"

// What the rest of the program needs to know about a kind. Each has one of the first three.
typedef enum {
    SINK_FILE = 1 << 0,
    SINK_DEVICE = 1 << 1,   // its clock paces a planner
    SINK_WINDOW = 1 << 2,   // it is opened, served and closed on the main thread
    SINK_CHANNELS = 1 << 3, // it takes the rig's channels, as a sound card plays them
    SINK_POINTS = 1 << 4,   // it takes a laser's points
    SINK_LISTS = 1 << 5,    // it keeps each display list, and not its timing
    SINK_HEARS = 1 << 6,    // it takes the sound track too
    SINK_PICTURE = 1 << 7,  // it shows the emulator's picture, which outputs can share
    SINK_MOVING = 1 << 8,   // it does so at a steady frame rate

    SINK_SOUND_CARD = SINK_DEVICE | SINK_CHANNELS,
    SINK_SOUND_FILE = SINK_FILE | SINK_CHANNELS,
    SINK_FILM = SINK_FILE | SINK_PICTURE | SINK_MOVING,
    SINK_LASER_DAC = SINK_DEVICE | SINK_POINTS,
} sink_traits_t;

typedef struct {
    const char *word;     // "audio", or with a dot in front a file's ending
    const char *argument; // for the help: what may follow the word, as "[:DEVICE]". NULL if nothing
    bool unlisted;        // another spelling of the row before
    unsigned traits;
    sink_open_t *open;

    // The rest are optional.
    sink_check_length_t *check_length;
    sink_bytes_per_s_t *bytes_per_s;
    sink_list_t *list;
    bool list_may_fail; // as when an optional library is missing
    sink_scan_t *scan;
} sink_kind_t;

// It ends with a row whose word is NULL.
extern const sink_kind_t SINK_KINDS[];

// The row with that word, which must exist.
const sink_kind_t *sink_kind_named(const char *word);

// One value of --out.
typedef struct {
    const sink_kind_t *kind;
    const char *text; // as the user wrote it
    const char *name; // the path, or what follows the colon; it lasts as long as `text`
} sink_spec_t;

// `text` must outlive the spec.
bool sink_spec_parse(sink_spec_t *spec, const char *text, problem_t *problem);

// Whether it has all of these traits.
static inline bool sink_is(const sink_spec_t *spec, unsigned traits)
{
    return (spec->kind->traits & traits) == traits;
}

// Each lists the spellings for a message: of the kinds that are words, and that are endings.
problem_t sink_kinds_list_words(void);
problem_t sink_kinds_list_endings(void);
