// fit.h: turns paths into few straight pieces, with sharp corners and closed junctions.
#pragma once

#include "input/trace/spans.h"

// It starts zeroed, and keeps its memory from one picture to the next.
typedef struct {
    pieces_t pieces; // the result, path after path
    pieces_t last;
    spans_t spans, matches;
    path_point_t *ring;
    size_t ring_capacity;
    struct path_end *ends;
    size_t end_count, end_capacity;
} fitter_t;

void fitter_free(fitter_t *fitter);

// The pieces stray from the paths by about `tolerance_px`, or by the paths' noise if that is more.
// If `holds`, each piece of the last fit that is still right stays exactly as it was. Returns false
// if memory runs out.
bool fitter_fit(fitter_t *fitter, const paths_t *paths, float tolerance_px, bool holds);
