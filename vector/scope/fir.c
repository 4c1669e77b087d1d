#include "vector/scope/fir.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "vector/simd.h"

// Outputs that are worked out together, so that the compiler may keep them in vector registers.
// Adding each tap straight to the output would now and then stall for twice as long.
enum { GROUPS = 8, LANES = 4 * GROUPS };

static void add_lanes(const fir_t *fir, const float *restrict in, float *restrict out)
{
    float4_t sums[GROUPS], *outputs = (float4_t *)out;
#pragma GCC unroll 8
    for (size_t group = 0; group < GROUPS; group++) {
        sums[group] = outputs[group];
    }
    ptrdiff_t j = 0;
    for (; j + 2 <= fir->count; j += 2) {
        const float even = fir->taps[j], odd = fir->taps[j + 1];
        const float4_t *at_even = (const float4_t *)&in[j], *at_odd = (const float4_t *)&in[j + 1];
#pragma GCC unroll 8
        for (size_t group = 0; group < GROUPS; group++) {
            sums[group] += even * at_even[group] + odd * at_odd[group];
        }
    }
    if (j < fir->count) {
        const float last = fir->taps[j];
        const float4_t *at_last = (const float4_t *)&in[j];
#pragma GCC unroll 8
        for (size_t group = 0; group < GROUPS; group++) {
            sums[group] += last * at_last[group];
        }
    }
#pragma GCC unroll 8
    for (size_t group = 0; group < GROUPS; group++) {
        outputs[group] = sums[group];
    }
}

void fir_add(const fir_t *fir, const float *in, float *out, ptrdiff_t first, ptrdiff_t end)
{
    ptrdiff_t n = first;
    for (; n + LANES <= end; n += LANES) {
        add_lanes(fir, in + n + fir->first, out + n);
    }
    for (; n < end; n++) {
        float sum = out[n];
        for (ptrdiff_t j = 0; j < fir->count; j++) {
            sum += fir->taps[j] * in[n + fir->first + j];
        }
        out[n] = sum;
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
