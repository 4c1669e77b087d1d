// shared_pictures.h: the outputs of a show that name the same window, PNG file or video share it.
// The first of them opens it, and each has a pane in it.
#pragma once

#include "engine/engine_desc.h"

// How many outputs before this one share the sink. It is 0 for a sink that makes no picture.
size_t picture_pane(const engine_desc_t *desc, const output_t *output, const sink_spec_t *spec);

// Gives a sink that makes pictures its panes, and the view that suits them.
void picture_describe(const engine_desc_t *desc, const sink_spec_t *spec, sink_desc_t *sink);

// When a show is only filmed, nobody needs its signal's timing. Its outputs then refresh together,
// in step with the film's frames, so that nothing judders and no seam tears. Returns how often, or
// 0 for any other run.
double film_refresh_hz(const engine_desc_t *desc);
