// steered_piece.h: one drawing, text, script or stream under a remote control, as a source.
#pragma once

#include "base/log.h"
#include "engine/show/remote/steering.h"
#include "engine/show/show_buttons.h"
#include "engine/sources/artwork.h"

// Start with a zeroed one. It must outlive the engine, and may not move.
typedef struct {
    const artwork_t *artwork;
    ip_address_t address;
    source_desc_t piece_desc;
    script_options_t script;

    source_context_t context; // the piece's
    source_t piece;
    log_t log; // so that a paused terminal cannot hold up /blackout
    steering_t steering;
    show_buttons_t buttons;
    remote_params_t params;
    double played_s;
    bool paused;
} steered_piece_t;

// Call it after artwork_describe, with the value of --osc. It puts itself in the place of the
// source of `desc`, unless OSC is off. It refuses ready-made samples, which it could not black out.
result_t steered_piece_describe(steered_piece_t *self, artwork_t *artwork, const char *address,
                                engine_desc_t *desc, problem_t *problem);
