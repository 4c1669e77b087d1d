#include "input/trace/bitmap.h"

#include <stdlib.h>

bool bitmap_make(bitmap_t *bitmap, size_t width, size_t height, const char *path,
                 problem_t *problem)
{
    if ((double)width * (double)height > BITMAP_MAX_MEGAPIXELS * 1e6) {
        return FAIL(problem,
                    "%s has %zu x %zu pixels, and the limit is %d megapixels; scale it down", path,
                    width, height, BITMAP_MAX_MEGAPIXELS);
    }
    *bitmap = (bitmap_t){ calloc(width * height, sizeof(rgba_t)), width, height };
    if (!bitmap->pixels) {
        return FAIL(problem, "not enough memory to read %s; scale it down", path);
    }
    return true;
}

void bitmap_free(bitmap_t *bitmap)
{
    free(bitmap->pixels);
    *bitmap = (bitmap_t){ 0 };
}
