// outputs.h: what the values of --out mean, and which rig they call for.
#pragma once

#include "app/cli/options.h"
#include "app/profile/origin.h"

enum { MAX_OUTPUTS = 16 };

#define OUTPUT_DEVICE_FORMS                                                                        \
    "window, audio[:DEVICE], etherdream[:HOST[:PORT]], idn[:HOST[:PORT]], helios[:UNIT], "         \
    "video[:FILE]"
#define OUTPUT_FILE_FORMS ".wav, .png, .vec, .ild, .y4m"

typedef enum {
    OUTPUT_WINDOW,
    OUTPUT_PICTURE, // PNG and video
    OUTPUT_WAV,
    OUTPUT_VEC,
    OUTPUT_ILDA,
    OUTPUT_AUDIO,
    OUTPUT_LASER_DAC,
} output_kind_t;

typedef struct {
    output_kind_t kind;
    sink_open_t *open; // NULL for the window
    const char *spec;  // as the user wrote it
    const char *name;  // the path, or what follows the colon; points into `spec`
} output_t;

// One rig and the places that its signal goes. A command has one; only a show has several.
typedef struct {
    rig_t rig;
    profile_origin_t origin; // the files that `rig` was read from, and the keys that were given
    output_t outputs[MAX_OUTPUTS];
    size_t output_count;
    const char *label;          // goes before its messages; may be NULL
    const transform_t *framing; // from the source's coordinates to this rig's; NULL if the same
    point_t reach; // with a framing: how far from its centre this rig draws, 0..1 on each axis
} station_t;

static inline bool output_is_device(const output_t *output)
{
    return output->kind == OUTPUT_AUDIO || output->kind == OUTPUT_LASER_DAC;
}

// Adds one value of --out, which must outlive the station.
bool station_add_output(station_t *station, const char *spec, problem_t *problem);

bool station_has_output(const station_t *station, output_kind_t kind);

// Whether a device or a window makes it run in real time.
bool station_is_live(const station_t *station);

// The kind of rig that its outputs imply when no profile is named.
rig_kind_t station_default_kind(const station_t *station);

// Sets one key of its rig as profile_set does, and notes that in `origin`.
bool station_set(station_t *station, const char *key, const char *value, problem_t *problem);

// Applies --set, --rate, --refresh and --size to its rig, then checks the rig, and that it suits
// the outputs.
bool station_finish(station_t *station, const options_t *options, problem_t *problem);
