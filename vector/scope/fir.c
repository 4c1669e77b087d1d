#include "vector/scope/fir.h"

#include <assert.h>
#include <math.h>
#include <string.h>

// Four taps in each pass over the arrays, since the time goes on loading and storing.
static void add_four_taps(const float *taps, const float *restrict in, float *restrict out,
                          ptrdiff_t first, ptrdiff_t end)
{
    const float a = taps[0], b = taps[1], c = taps[2], d = taps[3];
    for (ptrdiff_t n = first; n < end; n++) {
        out[n] += (a * in[n] + b * in[n + 1]) + (c * in[n + 2] + d * in[n + 3]);
    }
}

static void add_tap(float tap, const float *restrict in, float *restrict out, ptrdiff_t first,
                    ptrdiff_t end)
{
    for (ptrdiff_t n = first; n < end; n++) {
        out[n] += tap * in[n];
    }
}

void fir_add(const fir_t *fir, const float *in, float *out, ptrdiff_t first, ptrdiff_t end)
{
    ptrdiff_t j = 0;
    for (; j + 4 <= fir->count; j += 4) {
        add_four_taps(&fir->taps[j], in + fir->first + j, out, first, end);
    }
    for (; j < fir->count; j++) {
        add_tap(fir->taps[j], in + fir->first + j, out, first, end);
    }
}

void fir_apply(const fir_t *fir, const float *in, float *out, ptrdiff_t first, ptrdiff_t end)
{
    memset(out + first, 0, (size_t)(end - first) * sizeof *out);
    fir_add(fir, in, out, first, end);
}

fir_t fir_transposed(const fir_t *fir)
{
    fir_t transposed = { .first = 1 - fir->first - fir->count, .count = fir->count };
    for (ptrdiff_t j = 0; j < fir->count; j++) {
        transposed.taps[j] = fir->taps[fir->count - 1 - j];
    }
    return transposed;
}

fir_t fir_chained(const fir_t *a, const fir_t *b)
{
    fir_t both = { .first = a->first + b->first, .count = a->count + b->count - 1 };
    assert(both.count <= FIR_MAX_TAPS);
    for (ptrdiff_t i = 0; i < a->count; i++) {
        for (ptrdiff_t j = 0; j < b->count; j++) {
            both.taps[i + j] += a->taps[i] * b->taps[j];
        }
    }
    return both;
}

void fir_trim(fir_t *fir, float least)
{
    ptrdiff_t low = 0, high = fir->count - 1;
    while (low < high && fabsf(fir->taps[low]) < least) {
        low++;
    }
    while (low < high && fabsf(fir->taps[high]) < least) {
        high--;
    }
    double sum = 0;
    for (ptrdiff_t j = low; j <= high; j++) {
        sum += fir->taps[j];
    }
    fir->first += low;
    fir->count = high - low + 1;
    for (ptrdiff_t j = 0; j < fir->count; j++) {
        fir->taps[j] = (float)(fir->taps[low + j] / sum);
    }
}
