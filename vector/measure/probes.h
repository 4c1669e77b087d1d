// probes.h: places along a path at which a photograph's line can be compared with it.
#pragma once

#include "vector/measure/flat_view.h"
#include "vector/measure/response.h"
#include "vector/measure/warp.h"

#define PROBE_PITCH 0.012f

// A choice of the pattern's parts has a bit for each kind, and one for the moves between them.
#define PART_BIT(kind) (1U << (kind))
enum { MOVES_BIT = PART_BIT(PART_CODE + 1), ALL_PARTS = 2 * MOVES_BIT - 1 };

typedef struct {
    float step;                 // of the path
    const pattern_part_t *part; // NULL on a move
    point_t at, across;         // in the view
    float blur_shift;           // how far across blur pulls a line that bends as this one does
    ridge_t ridge;              // after probes_look: its offset is how far the path misses it
} probe_t;

// A zeroed one is empty.
typedef struct {
    probe_t *items; // in the order of the path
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

void probes_look(probes_t *probes, const flat_view_t *view, float reach);

// From 0 if every probe's line is just where it should be, to 1 if none is within `tolerance`.
float probes_mismatch(const probes_t *probes, float tolerance);
