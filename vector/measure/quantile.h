// quantile.h: a typical value, which a few wild ones do not move.
#pragma once

#include <stddef.h>

// The value that this share of the values lie below. It reorders them. 0 if there are none.
float quantile(float *values, size_t count, float share);
