// output.h: one rig, and the sinks that its signal goes to. Only a show has more than one output.
#pragma once

#include "engine/profile/origin.h"
#include "output/sink_kinds.h"

enum { MAX_OUTPUTS = 16, MAX_SINKS = 16, MAX_WORDS = 64 };

typedef struct {
    rig_t rig;
    profile_origin_t origin; // the files that `rig` was read from, and the keys that were given
    sink_spec_t sinks[MAX_SINKS];
    size_t sink_count;
    const char *label;              // goes before its messages; may be NULL
    box_t region;                   // of a show's canvas, if it has the next
    const transform_t *from_canvas; // from the source's coordinates to this rig's; NULL if the same
    point_t reach; // with that: how far from its centre this rig draws, 0..1 on each axis
} output_t;

typedef struct {
    const char *items[MAX_WORDS];
    size_t count;
} word_list_t;

// A profile key that the user overrides.
typedef struct {
    char key[64];
    const char *value;
    const char *prefix; // goes before a complaint, to say where it was given
} key_override_t;

enum { MAX_KEY_OVERRIDES = 2 * MAX_WORDS };

// What a user asks of an output. What was not given is NULL or empty. The strings must outlive the
// output.
typedef struct {
    word_list_t sinks;
    const char *profile;
    key_override_t overrides[MAX_KEY_OVERRIDES]; // later ones win
    size_t override_count;
} output_request_t;

// Copies the first `key_length` bytes of `key`. Whether there is such a key is checked later.
bool output_request_override(output_request_t *request, const char *key, size_t key_length,
                             const char *value, const char *prefix, problem_t *problem);

// What stands in for the parts that a request leaves out. A zeroed one adds nothing.
typedef struct {
    const char *sink;
    uint32_t rate_hz;    // replaces the profile's, unless that is a rate of points
    bool needs_hardware; // a rig that exists only in the emulator is not to be the default
} output_defaults_t;

// Starts an output afresh with the request's sinks and profile.
result_t output_load(output_t *output, const output_request_t *request, output_defaults_t defaults,
                     problem_t *problem);

// Applies the request's overrides, then checks the rig, and that it suits the sinks.
bool output_finish(output_t *output, const output_request_t *request, problem_t *problem);

// Both of those. A scope's profile that the request names, and that has a device, sends the beam
// there in place of the default sink.
result_t output_make(output_t *output, const output_request_t *request, output_defaults_t defaults,
                     problem_t *problem);

// `text` must outlive the output.
bool output_add_sink(output_t *output, const char *text, problem_t *problem);
bool output_add_sinks(output_t *output, const word_list_t *sinks, problem_t *problem);

// Sets one key of its rig as profile_set does, and notes that in `origin`.
bool output_set(output_t *output, const char *key, const char *value, problem_t *problem);

// Whether one of its sinks has all of these traits.
bool output_has_sink(const output_t *output, unsigned traits);

// Whether none of its sinks lacks one of these traits.
bool output_has_only(const output_t *output, unsigned traits);

// Its sink of that spelling, or NULL.
const sink_spec_t *output_sink_named(const output_t *output, const char *text);

// Whether a device or a window makes it run in real time.
bool output_is_live(const output_t *output);

// For whatever is left to chance: a new seed in a live run, and always the same into files.
uint64_t output_usual_seed(const output_t *output);

// Whether it drives a real laser, which needs the interlock.
bool output_has_live_laser(const output_t *output);

// The kind of rig that its sinks imply when no profile is named.
rig_kind_t output_default_kind(const output_t *output);

// Says so if a calibrated default has taken the place of a shipped profile.
void output_report_default(const output_t *output, const reporter_t *reporter);
