// output.h: what the values of --out mean, and which rig they call for.
#pragma once

#include "app/cli/options.h"
#include "engine/profile/origin.h"

enum { MAX_SINKS = 16 };

#define SINK_DEVICE_FORMS                                                                          \
    "window, audio[:DEVICE], etherdream[:HOST[:PORT]], idn[:HOST[:PORT]], helios[:UNIT], "         \
    "video[:FILE]"
#define SINK_FILE_FORMS ".wav, .png, .vec, .ild, .y4m"

typedef enum {
    SINK_WINDOW,
    SINK_PICTURE, // PNG and video
    SINK_WAV,
    SINK_VEC,
    SINK_ILDA,
    SINK_AUDIO,
    SINK_LASER_DAC,
} sink_kind_t;

typedef struct {
    sink_kind_t kind;
    sink_open_t *open; // NULL for the window
    const char *spec;  // as the user wrote it
    const char *name;  // the path, or what follows the colon; points into `spec`
} sink_spec_t;

// One rig and the places that its signal goes. A command has one; only a show has several.
typedef struct {
    rig_t rig;
    profile_origin_t origin; // the files that `rig` was read from, and the keys that were given
    sink_spec_t sinks[MAX_SINKS];
    size_t sink_count;
    const char *label;          // goes before its messages; may be NULL
    const transform_t *framing; // from the source's coordinates to this rig's; NULL if the same
    point_t reach; // with a framing: how far from its centre this rig draws, 0..1 on each axis
} output_t;

static inline bool sink_is_device(const sink_spec_t *spec)
{
    return spec->kind == SINK_AUDIO || spec->kind == SINK_LASER_DAC;
}

// Adds one value of --out, which must outlive the output.
bool output_add_sink(output_t *output, const char *spec, problem_t *problem);

bool output_has_sink(const output_t *output, sink_kind_t kind);

// Whether a device or a window makes it run in real time.
bool output_is_live(const output_t *output);

// The kind of rig that its outputs imply when no profile is named.
rig_kind_t output_default_kind(const output_t *output);

// Sets one key of its rig as profile_set does, and notes that in `origin`.
bool output_set(output_t *output, const char *key, const char *value, problem_t *problem);

// Applies --set, --rate, --refresh and --size to its rig, then checks the rig, and that it suits
// the outputs.
bool output_finish(output_t *output, const options_t *options, problem_t *problem);
