// probes.h: places along a path at which a photograph's line can be compared with it.
#pragma once

#include "vector/measure/flat_view.h"
#include "vector/measure/response.h"
#include "vector/measure/warp.h"

// A choice of the pattern's parts has a bit for each kind, and one for the moves between them.
#define PART_BIT(kind) (1U << (kind))
enum { MOVES_BIT = PART_BIT(PART_CODE + 1), ALL_PARTS = 2 * MOVES_BIT - 1 };

typedef enum {
    PROBE_ON_LINE,
    PROBE_ON_FAST_LINE, // which may be too faint to see
    // A card with no filter rests on each sample. Its way from one dot to the next may not show
    // at all, or so brightly that the dots do not.
    PROBE_ACROSS_DOT,
    PROBE_ALONG_DOT,
    PROBE_BETWEEN_DOTS,
} probe_kind_t;

typedef struct {
    float step;                 // of the path
    const pattern_part_t *part; // NULL on a move
    point_t at, across;         // in the view
    float bend;                 // the path's curvature, towards `across`
    probe_kind_t kind;
    ridge_t ridge; // after probes_look: its offset is how far the path misses it
} probe_t;

static inline bool probe_needs_line(const probe_t *probe)
{
    return probe->kind == PROBE_ON_LINE || probe->kind == PROBE_ACROSS_DOT;
}

// A zeroed one is empty.
typedef struct {
    probe_t *items;
    size_t count, capacity;
    struct path_point *points;
    size_t point_capacity;
    struct visits *visits;
    size_t visit_capacity;
} probes_t;

typedef struct {
    unsigned parts;
    float light_doubt_beats; // how far in time to stay from where the light goes on or off
} probe_choice_t;

void probes_free(probes_t *probes);

// Spreads probes over the lit path, but not where it turns sharply or comes near itself. Returns
// false if memory runs out.
bool probes_place(probes_t *probes, const measuring_pattern_t *pattern, const pattern_path_t *path,
                  const warp_t *warp, probe_choice_t choice);

// For a card with no filter. Call it after probes_place.
void probes_add_dots(probes_t *probes, const measuring_pattern_t *pattern,
                     const pattern_path_t *path, const warp_t *warp, probe_choice_t choice);

void probes_look(probes_t *probes, const flat_view_t *view, float reach);

// From 0 if every probe's line is just where it should be, to 1 if none is within `tolerance`.
float probes_mismatch(const probes_t *probes, float tolerance);

// The mean square of the misses. It leaves out dots and the lines that are not there, and goes easy
// on far ones, since none of them says which of two close fits is better.
float probes_misfit(const probes_t *probes);

// Of the probes that should have found a line.
float probes_dark_share(const probes_t *probes);
