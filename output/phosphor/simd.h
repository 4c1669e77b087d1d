// simd.h: vector arithmetic that builds for any processor.
#pragma once

#include <stdlib.h> // says whether this is glibc

// Four floats, which may lie anywhere in an array of floats.
typedef float float4_t __attribute__((vector_size(16), aligned(4), may_alias));

// Marks a function whose loops gain from wider vectors. Where the loader can choose between copies,
// there is one for AVX2. Both do the same arithmetic in the same order, so pictures are identical.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDE_VECTORS
#endif
