// inspection.h: goes through a piece as its author made it, and finds whether a rig would show it
// dark, still, or without some of its light. It keeps no more than a few sums.
#pragma once

#include "input/findings.h"
#include "input/hot_spot_finder.h"
#include "input/still_beam_finder.h"
#include "vector/display_list.h"
#include "vector/laser/wall.h"

// Anything dimmer than this share of full brightness counts as dark.
#define FAINTEST_LIGHT 1e-3f

typedef struct {
    const rig_t *rig;
    wall_t wall;
    bool blanks, lacks_colours;
    bool overreaches; // a part of the screen lies past the range of the device
    double time_s;
    // Of segments or samples. On a rig that cannot blank, dark samples are on the screen too.
    uint64_t all, lit, on_screen, visible;
    uint64_t past_field;          // segments only
    uint64_t dark_moves, clipped; // samples only
    point_t last_at;
    still_beam_finder_t still_beam;
    hot_spot_finder_t hot_spots; // on a scope; a laser's heat is the guard's to judge
} inspection_t;

// The rig must outlive it.
inspection_t inspection_make(const rig_t *rig);

// Each takes the next part of the piece, which lasts for `duration_s`. The screen runs from -1
// to 1.
void inspection_add_list(inspection_t *inspection, const display_list_t *list, double duration_s);
void inspection_add_sample(inspection_t *inspection, beam_sample_t sample, double duration_s);

// Unless it has seen the `whole` piece, this gives only what no later part could put right.
findings_t inspection_findings(const inspection_t *inspection, bool whole);
