// exhibit.h: what `show` and `check` are given: a drawing, text, a stream or X-Y audio.
#pragma once

#include "app/commands/commands.h"
#include "input/xy_channels.h"

typedef enum {
    EXHIBIT_DRAWING,
    EXHIBIT_STREAM,
    EXHIBIT_SOUND_FILE,
    EXHIBIT_LIVE_INPUT
} exhibit_kind_t;

typedef struct {
    const options_t *options;
    exhibit_kind_t kind;
    xy_layout_t layout; // from --channels
    output_t output;
} exhibit_t;

// Works out what is meant and which rig draws it. Returns an exit status.
int exhibit_from_options(exhibit_t *exhibit, const options_t *options, problem_t *problem);

// `argument` is the exhibit.
source_open_t exhibit_open;
