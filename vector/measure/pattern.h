// pattern.h: the measuring pattern, whose shape on a screen or a wall shows how a rig responds.
//
// Four rings fix the view. Along the top, Y takes steps while X sweeps, which turns time into
// distance, and down the left the two change places. Each is swept both ways, so that a lag cannot
// pass for a bent picture. Dashes along the bottom show when the light comes. In the middle a
// laser's mirrors are flicked as fast as they claim to go, and a card takes larger steps. On the
// right is the pattern's code, beside a straight rule.
//
// It is in its own units, from -1 to 1 along the device's axes, and is sent without corrections.
#pragma once

#include "vector/measure/pattern_spec.h"

#define RING_PLACE 0.88f // the distance of each ring's middle from both axes
#define RING_RADIUS 0.1f
#define RULE_X 0.98f

enum { RING_COUNT = 4, DASH_ROWS = 2, DASHES_IN_ROW = 5, PATTERN_MAX_PARTS = 14 };

typedef enum {
    PART_RING,
    PART_STEPS,
    PART_DASHES, // a plain line if the rig cannot blank
    PART_FLICK_X,
    PART_FLICK_Y,
    PART_RULE,
    PART_CODE,
} part_kind_t;

// The samples from `first` up to `end`. Between two parts the beam is dark, if it can be.
typedef struct {
    part_kind_t kind;
    size_t first, end;
} pattern_part_t;

// A zeroed one is empty.
typedef struct {
    pattern_spec_t spec;
    beam_sample_t *samples; // one repeat, white or black; it ends at rest where it starts
    size_t count, capacity;
    pattern_part_t parts[PATTERN_MAX_PARTS]; // the rings come in the order of perspective_make
    size_t part_count;
    float beat;       // its unit of time, in samples: for a laser, about a period of the scanners
    float half_width; // in device units
} measuring_pattern_t;

// Replaces the pattern. Of the rig, only its kind, its rate and whether it blanks matter. Returns
// false if memory runs out.
bool measuring_pattern_draw(measuring_pattern_t *pattern, const pattern_spec_t *spec,
                            const rig_t *rig);
void measuring_pattern_free(measuring_pattern_t *pattern);

// The first of its kind, which the pattern must have.
const pattern_part_t *measuring_pattern_part(const measuring_pattern_t *pattern, part_kind_t kind);

// Where the code's line is in the middle of one symbol, if that has this value.
point_t measuring_pattern_code_point(size_t symbol, unsigned value);
