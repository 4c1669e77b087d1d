// space.h: points and directions in three dimensions.
#pragma once

// Scripts count in doubles, and a game's world may be far larger than the screen.
typedef struct {
    double x, y, z;
} vector_t;

static inline vector_t along(vector_t start, vector_t way, double share)
{
    return (vector_t){ start.x + way.x * share, start.y + way.y * share, start.z + way.z * share };
}

static inline double dot_product(vector_t a, vector_t b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
