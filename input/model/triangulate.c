// triangulate.c: clips one ear after another, which makes a fan of a convex face.
#include "input/model/triangulate.h"

#include <stdlib.h>

// About a second's work, which is enough for one concave face of 10,000 corners.
enum { MAX_STEPS = 200000000 };

// Rounding in the file may bend a straight side inwards by this much.
static const float STRAIGHT_DENT = 1e-6f;

static float turn(point_t a, point_t b, point_t c)
{
    return point_cross(point_sub(b, a), point_sub(c, b));
}

// Lays the face flat, so that it goes anticlockwise.
static void make_ring(ring_corner_t *ring, const mesh_t *mesh, const element_t *face,
                      vertex_t normal)
{
    const vertex_t aside = fabsf(normal.x) < 0.5f ? (vertex_t){ 1, 0, 0 } : (vertex_t){ 0, 1, 0 };
    const vertex_t right = vertex_unit(vertex_cross(aside, normal));
    const vertex_t up = vertex_cross(normal, right);
    const vertex_t first = mesh->vertices[mesh_corner(mesh, face, 0)];
    for (uint32_t i = 0; i < face->count; i++) {
        const vertex_t v = vertex_sub(mesh->vertices[mesh_corner(mesh, face, i)], first);
        ring[i] = (ring_corner_t){ { vertex_dot(v, right), vertex_dot(v, up) },
                                   .before = (i + face->count - 1) % face->count,
                                   .after = (i + 1) % face->count };
    }
}

static bool is_convex(const ring_corner_t *ring, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const point_t before = ring[ring[i].before].at, after = ring[ring[i].after].at;
        if (turn(before, ring[i].at, after) < -STRAIGHT_DENT * point_distance(before, after)) {
            return false;
        }
    }
    return true;
}

static bool is_ear(triangulator_t *triangulator, uint32_t tip)
{
    const ring_corner_t *ring = triangulator->ring;
    const uint32_t before = ring[tip].before, after = ring[tip].after;
    const point_t a = ring[before].at, b = ring[tip].at, c = ring[after].at;
    triangulator->steps++;
    if (turn(a, b, c) < 0) {
        return false;
    }
    // The far side may not graze a corner either, whichever way rounding has put it.
    const float margin = STRAIGHT_DENT * point_distance(a, c);
    for (uint32_t i = ring[after].after; i != before; i = ring[i].after) {
        const point_t p = ring[i].at;
        triangulator->steps++;
        if (turn(c, a, p) >= -margin && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
            !point_equal(p, a) && !point_equal(p, b) && !point_equal(p, c)) {
            return false;
        }
    }
    return true;
}

// A face that crosses itself may have none, and then any corner will do.
static uint32_t find_ear(triangulator_t *triangulator, uint32_t first)
{
    uint32_t tip = first;
    do {
        if (triangulator->steps > MAX_STEPS) {
            triangulator->gave_up = true;
            break;
        }
        if (is_ear(triangulator, tip)) {
            break;
        }
        tip = triangulator->ring[tip].after;
    } while (tip != first);
    return tip;
}

bool triangulate(triangulator_t *triangulator, const mesh_t *mesh, const element_t *face,
                 vertex_t normal, triangle_t *triangles)
{
    if (!ARRAY_RESERVE(triangulator->ring, triangulator->capacity, face->count)) {
        return false;
    }
    ring_corner_t *ring = triangulator->ring;
    make_ring(ring, mesh, face, normal);
    const bool is_fan = is_convex(ring, face->count);
    uint32_t tip = 1;
    for (size_t left = face->count; left > 2; left--) {
        if (!is_fan && left > 3) {
            tip = find_ear(triangulator, tip);
        }
        const uint32_t before = ring[tip].before, after = ring[tip].after;
        *triangles++ =
            (triangle_t){ { mesh_corner(mesh, face, before), mesh_corner(mesh, face, tip),
                            mesh_corner(mesh, face, after) } };
        ring[before].after = after;
        ring[after].before = before;
        tip = after;
    }
    return true;
}

void triangulator_free(triangulator_t *triangulator)
{
    free(triangulator->ring);
    *triangulator = (triangulator_t){ 0 };
}
