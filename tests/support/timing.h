// timing.h: processor time and memory, for the benchmarks.
#pragma once

#include <stddef.h>

// What the calling thread has used so far.
double cpu_ms(void);

// Sorts the values, of which there must be some. `percent` is below 100.
double percentile(double *values, size_t count, size_t percent);

// The most that this process has held so far.
double peak_memory_mb(void);
