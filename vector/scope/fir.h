// fir.h: filters with a finite impulse response, run over arrays.
#pragma once

#include <stddef.h>

enum { FIR_MAX_TAPS = 96 };

// Output n is the sum of taps[j] * in[n + first + j].
typedef struct {
    float taps[FIR_MAX_TAPS];
    ptrdiff_t first, count;
} fir_t;

// Each works on the outputs from `first` up to `end`. The input must reach as far as the taps do.
void fir_apply(const fir_t *fir, const float *in, float *out, ptrdiff_t first, ptrdiff_t end);
void fir_add(const fir_t *fir, const float *in, float *out, ptrdiff_t first, ptrdiff_t end);

// The filter that carries a force on the outputs back to the inputs.
fir_t fir_transposed(const fir_t *fir);

// One filter after the other. Together they must have fewer than FIR_MAX_TAPS taps.
fir_t fir_chained(const fir_t *a, const fir_t *b);

// Drops the taps at each end that are smaller than `least`, and makes the rest pass DC exactly.
void fir_trim(fir_t *fir, float least);
