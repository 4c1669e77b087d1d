// flat_view.h: the part of a photograph that holds the pattern, with its perspective undone, and
// the lines that can be seen there. Places are in the pattern's units.
#pragma once

#include "vector/measure/grey.h"
#include "vector/measure/pattern.h"
#include "vector/perspective.h"

// The rings could be the pattern's in any of four turns, mirrored or not.
enum { VIEW_ORIENTATIONS = 8 };

#define LONGEST_REACH 0.08f

// A zeroed one may be freed.
typedef struct {
    grey_t grey;
    perspective_t to_photo; // from the square whose corners are the rings as they were given
    transform_t turn;       // from the pattern to that square,
    transform_t to_cells;   // and to `grey`
    float faintest;         // a line that stands out less could be noise
    float pixels_per_unit;  // in the photograph, where they are fewest
} flat_view_t;

// `rings` are in pixels, in order round their edge. Returns false if memory runs out.
bool flat_view_init(flat_view_t *view, const photo_t *photo, const point_t rings[RING_COUNT]);
void flat_view_free(flat_view_t *view);

void flat_view_orient(flat_view_t *view, unsigned orientation);

static inline float flat_view_at(const flat_view_t *view, point_t p)
{
    return grey_at(view->grey, transform_point(&view->to_cells, p));
}

static inline point_t flat_view_to_photo(const flat_view_t *view, point_t p)
{
    return perspective_point(&view->to_photo, transform_point(&view->turn, p));
}

// A line, where a search crossed it.
typedef struct {
    float offset; // of its middle, which burning out and blur do not move
    float height; // above the light on both sides of it; 0 if there is no line
    float sigma;  // of a Gaussian that is as wide
} ridge_t;

// Searches both ways along the unit vector `across`, up to `reach`, which is at most LONGEST_REACH.
// It prefers a line that is near to one that is bright.
ridge_t flat_view_find_ridge(const flat_view_t *view, point_t at, point_t across, float reach);
