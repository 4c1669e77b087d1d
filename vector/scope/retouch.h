// retouch.h: small changes that let a frame be played again where it does not quite fit.
#pragma once

#include "vector/scope/plane.h"
#include "vector/scope/timeline.h"

// Copies a frame into one of another length. Only the samples of `span` are played faster or more
// slowly. It must be longer than the difference, and `in` must have 2 samples to each side of it.
void retouch_length(plane_t out, ptrdiff_t out_count, plane_t in, ptrdiff_t in_count, span_t span);

// How far retouch_sum moves the middle of a span to add `missing`.
point_t retouch_bulge(span_t span, point_t missing);

// Adds `missing` to the sum of the samples, by making a span bulge smoothly. It must have two
// samples or more.
void retouch_sum(plane_t samples, span_t span, point_t missing);
