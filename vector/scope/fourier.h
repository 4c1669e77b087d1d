// fourier.h: the discrete Fourier transform.
#pragma once

#include <stddef.h>

typedef struct {
    double real, imaginary;
} complex_t;

complex_t complex_polar(double size, double angle_rad);

// Each works in place on `count` values, which must be a power of two. One undoes the other.
void fourier_forward(complex_t *values, size_t count);
void fourier_inverse(complex_t *values, size_t count);
