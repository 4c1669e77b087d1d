#include "vector/measure/quantile.h"

#include <stdlib.h>

static int compare_floats(const void *a, const void *b)
{
    const float left = *(const float *)a, right = *(const float *)b;
    return (left > right) - (left < right);
}

float quantile(float *values, size_t count, float share)
{
    if (count == 0) {
        return 0;
    }
    qsort(values, count, sizeof *values, compare_floats);
    return values[(size_t)(share * (float)(count - 1))];
}
