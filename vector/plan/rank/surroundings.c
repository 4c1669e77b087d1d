#include "vector/plan/rank/surroundings.h"

enum { LEAST_TEXTURE = 6 };
static const float LIKE_SIZES = 2;

void surroundings_add(surroundings_t *surroundings, const chain_t *texture)
{
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            const point_t step =
                point_scale((point_t){ (float)column, (float)row }, 2.0f / SPACING_SIDE);
            const size_t cell = spacing_cell(point_add(texture->centre, step));
            surroundings->counts[cell]++;
            surroundings->sizes[cell] += texture->size;
        }
    }
}

bool surroundings_are_like(const surroundings_t *surroundings, point_t at, float size)
{
    const size_t cell = spacing_cell(at);
    if (surroundings->counts[cell] < LEAST_TEXTURE) {
        return false;
    }
    const float usual = surroundings->sizes[cell] / (float)surroundings->counts[cell];
    return size < LIKE_SIZES * usual && usual < LIKE_SIZES * size;
}
