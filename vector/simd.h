// simd.h: vector arithmetic that builds for any processor. A loop that is written with it stays
// quick under the sanitizers, which keep the compiler from vectorising a plain one.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h> // says whether this is glibc

// Four floats, which may lie anywhere in an array of floats.
typedef float float4_t __attribute__((vector_size(16), aligned(4), may_alias));

typedef int32_t mask4_t __attribute__((vector_size(16)));

static inline float4_t float4_load(const float *from)
{
    return *(const float4_t *)from;
}

static inline void float4_store(float *to, float4_t values)
{
    *(float4_t *)to = values;
}

static inline bool mask4_any(mask4_t mask)
{
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
}

static inline float4_t float4_choose(mask4_t mask, float4_t if_set, float4_t if_clear)
{
    return (float4_t)((mask & (mask4_t)if_set) | (~mask & (mask4_t)if_clear));
}

static inline float4_t float4_min(float4_t a, float4_t b)
{
    return float4_choose(a < b, a, b);
}

static inline float4_t float4_max(float4_t a, float4_t b)
{
    return float4_choose(a > b, a, b);
}

// Marks a function whose loops gain from wider vectors. Where the loader can choose between copies,
// there is one for AVX2. Both do the same arithmetic in the same order, so pictures are identical.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDE_VECTORS
#endif
