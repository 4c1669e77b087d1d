// artwork.h: what can be shown or checked by name: a drawing, text, a script, a stream or X-Y
// audio.
#pragma once

#include "engine/engine_desc.h"
#include "engine/sources/script_options.h"
#include "engine/sources/stream_port.h"
#include "input/style.h"
#include "input/xy_channels.h"

// What was not given is NULL, zero or false.
typedef struct {
    // Exactly one of these three is given.
    const char *name; // a file, "-" for standard input, blender[:PORT] or audio[:DEVICE]
    const char *text;
    const char *listen; // [ADDRESS:]PORT

    const char *channels; // how to read X-Y audio
    style_t style;
    double fps, timeout_s;
    const script_options_t *script;
    uint64_t seed;
    bool has_seed, raw;
    bool for_check; // it is only judged, and as a live run would draw it
} artwork_request_t;

typedef enum {
    ARTWORK_DRAWING,
    ARTWORK_SCRIPT,
    ARTWORK_STANDARD_INPUT,
    ARTWORK_PORT,
    ARTWORK_SOUND_FILE,
    ARTWORK_LIVE_INPUT
} artwork_kind_t;

typedef struct {
    artwork_request_t request;
    artwork_kind_t kind;
    xy_layout_t layout;
    stream_port_t port;
    output_t output;
    const char *reads[2];
} artwork_t;

// Works out what is meant and which rig draws it. Without a sink it gets the window, unless it is
// for a check.
result_t artwork_prepare(artwork_t *artwork, const artwork_request_t *request,
                         const output_request_t *output, problem_t *problem);

// Whether it gives samples, and no lines to plan.
bool artwork_is_ready_made(const artwork_t *artwork);

// Makes it the source and the output of `desc`.
void artwork_describe(artwork_t *artwork, engine_desc_t *desc);
