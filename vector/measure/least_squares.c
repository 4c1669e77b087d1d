#include "vector/measure/least_squares.h"

// The matrix is symmetric, so only the part from its diagonal on is kept.
void least_squares_add(least_squares_t *problem, const float *slopes, float value, float weight)
{
    for (size_t i = 0; i < problem->count; i++) {
        const double weighted = (double)weight * slopes[i];
        problem->values[i] += weighted * value;
        for (size_t j = i; j < problem->count; j++) {
            problem->matrix[i][j] += weighted * slopes[j];
        }
    }
}

void least_squares_expect(least_squares_t *problem, size_t unknown, float value, float spread)
{
    const double weight = 1 / ((double)spread * spread);
    problem->matrix[unknown][unknown] += weight;
    problem->values[unknown] += weight * value;
}

// Gaussian elimination. The matrix is positive definite, so it needs no pivoting.
void least_squares_solve(least_squares_t *problem)
{
    const size_t count = problem->count;
    for (size_t pivot = 0; pivot < count; pivot++) {
        const double *row = problem->matrix[pivot];
        for (size_t i = pivot + 1; i < count; i++) {
            const double factor = row[i] / row[pivot];
            for (size_t j = i; j < count; j++) {
                problem->matrix[i][j] -= factor * row[j];
            }
            problem->values[i] -= factor * problem->values[pivot];
        }
    }
    for (size_t i = count; i-- > 0;) {
        for (size_t j = i + 1; j < count; j++) {
            problem->values[i] -= problem->matrix[i][j] * problem->values[j];
        }
        problem->values[i] /= problem->matrix[i][i];
    }
}
