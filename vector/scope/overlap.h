// overlap.h: the picture error of a path that goes round and round, and how it changes as each
// point of the path moves. It is picture_score's error on a coarse grid, which is far quicker.
#pragma once

#include <stdint.h>

#include "vector/scope/equaliser.h"
#include "vector/scope/plane.h"

typedef struct overlap_grid overlap_grid_t;
typedef struct overlap_ink overlap_ink_t;
typedef struct overlap_dab overlap_dab_t;

// What the time of a measurement depends on.
typedef struct {
    size_t dabs;  // spots of light into which the path is broken
    size_t cells; // that the picture lights
} overlap_load_t;

// A zeroed one may be freed.
typedef struct {
    overlap_grid_t *grid;
    overlap_load_t load; // of the last measurement
    overlap_ink_t *inks; // one for each lit cell
    size_t ink_count;
    overlap_dab_t *dabs; // those of the last path that bear on its error
    size_t dab_count, dab_capacity;
} overlap_t;

// Returns false if memory runs out.
bool overlap_init(overlap_t *overlap);
void overlap_free(overlap_t *overlap);

// For a path of `count` samples and of this length. It errs on the high side.
overlap_load_t overlap_guess_load(size_t count, float length);

// The picture that is meant: clear it, add its lines, and finish it. Light is in samples.
void overlap_clear(overlap_t *overlap);
void overlap_add_line(overlap_t *overlap, point_t from, point_t to, float light);
void overlap_finish(overlap_t *overlap);

// Gives the error of a path of `count` samples, and writes its gradient to `slopes`. Phase 0 of the
// path must go on for one point more. Returns false if memory runs out.
bool overlap_measure(overlap_t *overlap, const plane_t path[PATH_PHASES], ptrdiff_t count,
                     const plane_t slopes[PATH_PHASES], double *error);
