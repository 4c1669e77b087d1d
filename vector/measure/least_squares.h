// least_squares.h: a small linear least-squares problem, gathered one equation at a time.
#pragma once

#include <stddef.h>

enum { LEAST_SQUARES_MAX = 40 };

// Start with a zeroed one and set `count`.
typedef struct {
    size_t count; // of unknowns
    double matrix[LEAST_SQUARES_MAX][LEAST_SQUARES_MAX], values[LEAST_SQUARES_MAX];
} least_squares_t;

// Asks that the unknowns, each times its slope, add up to `value`.
void least_squares_add(least_squares_t *problem, const float *slopes, float value, float weight);

// Asks that one unknown be `value`, give or take `spread`. Every unknown needs this.
void least_squares_expect(least_squares_t *problem, size_t unknown, float value, float spread);

// Leaves the unknowns in `values`.
void least_squares_solve(least_squares_t *problem);
