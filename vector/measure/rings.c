#include "vector/measure/rings.h"

#include "vector/measure/grey.h"
#include "vector/measure/quantile.h"
#include "vector/perspective.h"
#include "vector/simd.h"

// The search runs on ever smaller copies, in each of which it tries an octave of radii.
enum {
    LONGEST_SIDE = 720,
    RADII = 4,
    BORDER = 14,
    RAYS = 16,
    MOST_FAILED_RAYS = 4,
    MAX_RINGS = 40
};
#define LEAST_RADIUS 4.0f // cells

// Contrast is in the square root of the light, so that a lamp does not outweigh everything.
#define LEAST_CONTRAST 0.012f
#define CLEAR_CONTRAST 0.06f
#define ROUGH 0.07f        // of the radius: a line that strays so far from an ellipse counts half
#define RADIUS_DOUBT 1.35f // a ring may be this many times larger or smaller than its set implies

// Where a ray looks, in radii: inside the ring, on it (which a slanting view makes oval), outside.
enum { INSIDE = 0, ON = 1, OUTSIDE = 4, RAY_POINTS = 6 };
static const float RAY[RAY_POINTS] = { 0.42f, 0.77f, 1, 1.25f, 1.6f, 1.9f };

typedef struct {
    point_t centre;
    float radius, contrast;
} ring_t;

// The clearest first.
typedef struct {
    ring_t items[MAX_RINGS];
    size_t count;
} rings_t;

// Those that follow each other lie far apart, so that a plain line is soon ruled out.
static point_t ray_heading(size_t ray)
{
    const float angle_rad = 2 * PI_F * (float)(ray * 5 % RAYS) / RAYS;
    return (point_t){ cosf(angle_rad), sinf(angle_rad) };
}

// Where each point of each ray lies in memory, from the ring's middle.
typedef struct {
    int at[RAYS][RAY_POINTS];
} ray_offsets_t;

static ray_offsets_t offsets_for(const grey_t *grey, float radius)
{
    ray_offsets_t offsets;
    for (size_t ray = 0; ray < RAYS; ray++) {
        for (size_t i = 0; i < RAY_POINTS; i++) {
            const point_t p = point_scale(ray_heading(ray), RAY[i] * radius);
            offsets.at[ray][i] = (int)lroundf(p.y) * grey->width + (int)lroundf(p.x);
        }
    }
    return offsets;
}

static inline float4_t ray_contrasts(const float *middle, const int at[RAY_POINTS])
{
    const float4_t inner = float4_load(middle + at[ON]), outer = float4_load(middle + at[ON + 2]);
    const float4_t on = float4_max(inner, float4_max(float4_load(middle + at[ON + 1]), outer));
    const float4_t outside =
        float4_min(float4_load(middle + at[OUTSIDE]), float4_load(middle + at[OUTSIDE + 1]));
    return on - float4_max(float4_load(middle + at[INSIDE]), outside);
}

// The mean contrast of the rays, if most have some: a graticule may cross the ring. It is for four
// rings, whose middles are side by side.
static float4_t ring_contrasts(const float *middle, const ray_offsets_t *offsets)
{
    float4_t contrasts[RAYS], means = { 0 };
    mask4_t failures = { 0 }, possible = { 0 };
    for (size_t ray = 0; ray < RAYS; ray++) {
        contrasts[ray] = ray_contrasts(middle, offsets->at[ray]);
        failures -= contrasts[ray] < LEAST_CONTRAST; // true is -1
        possible = failures <= MOST_FAILED_RAYS;
        if (!mask4_any(possible)) {
            return means;
        }
    }
    for (size_t i = 0; i < 4; i++) {
        float sum = 0;
        for (size_t ray = 0; ray < RAYS; ray++) {
            sum += contrasts[ray][i] < LEAST_CONTRAST ? 0 : sqrtf(contrasts[ray][i]);
        }
        means[i] = sum * sum / (RAYS * RAYS);
    }
    return float4_choose(possible, means, (float4_t){ 0 });
}

// How far along a ray the ring's line is brightest.
static float line_reach(grey_t grey, ring_t ring, point_t heading)
{
    enum { STEPS = 18 };
    float brightest = -1, reach = 0;
    for (int step = 0; step <= STEPS; step++) {
        const float tried = ring.radius * (0.55f + 0.9f * (float)step / STEPS);
        const float value = grey_at(grey, point_add(ring.centre, point_scale(heading, tried)));
        if (value > brightest) {
            brightest = value;
            reach = tried;
        }
    }
    return reach;
}

static point_t doubled_angle(point_t heading)
{
    return (point_t){ heading.x * heading.x - heading.y * heading.y, 2 * heading.x * heading.y };
}

// Moves the ring onto its line. The less that is an ellipse, the less of its contrast it keeps: a
// graticule's squares, and the gaps between other lines, pass the first test too.
static ring_t refined(const grey_t *grey, ring_t ring, const point_t headings[RAYS])
{
    enum { ROUNDS = 3 };
    float reaches[RAYS];
    point_t shift, oval;
    for (int round = 0; round < ROUNDS; round++) {
        float radii = 0;
        shift = oval = (point_t){ 0, 0 };
        for (size_t ray = 0; ray < RAYS; ray++) {
            reaches[ray] = line_reach(*grey, ring, headings[ray]);
            radii += reaches[ray];
            shift = point_add(shift, point_scale(headings[ray], 2 * reaches[ray] / RAYS));
            oval =
                point_add(oval, point_scale(doubled_angle(headings[ray]), 2 * reaches[ray] / RAYS));
        }
        ring.centre = point_add(ring.centre, shift);
        ring.radius = radii / RAYS;
    }
    float misses[RAYS];
    for (size_t ray = 0; ray < RAYS; ray++) {
        const float expected = ring.radius + point_dot(shift, headings[ray]) +
                               point_dot(oval, doubled_angle(headings[ray]));
        misses[ray] = fabsf(reaches[ray] - expected) / ring.radius;
    }
    const float roughness = quantile(misses, RAYS, 0.7f) / ROUGH;
    ring.contrast /= 1 + roughness * roughness;
    return ring;
}

static bool overlap(const ring_t *a, const ring_t *b)
{
    return point_distance(a->centre, b->centre) < fminf(a->radius, b->radius);
}

static bool is_outshone(const rings_t *rings, const ring_t *ring)
{
    for (size_t i = 0; i < rings->count && rings->items[i].contrast >= ring->contrast; i++) {
        if (i + 1 == MAX_RINGS || overlap(&rings->items[i], ring)) {
            return true;
        }
    }
    return false;
}

// The ring must not be outshone. It replaces the fainter ones that it overlaps.
static void keep(rings_t *rings, ring_t ring)
{
    size_t kept = 0;
    for (size_t i = 0; i < rings->count && kept + 1 < MAX_RINGS; i++) {
        if (!overlap(&rings->items[i], &ring)) {
            rings->items[kept++] = rings->items[i];
        }
    }
    rings->count = kept + 1;
    for (; kept > 0 && rings->items[kept - 1].contrast < ring.contrast; kept--) {
        rings->items[kept] = rings->items[kept - 1];
    }
    rings->items[kept] = ring;
}

static ring_t scaled(ring_t ring, float factor)
{
    return (ring_t){ point_scale(ring.centre, factor), ring.radius * factor, ring.contrast };
}

static void consider(rings_t *rings, const grey_t *grey, ring_t rough, const point_t headings[RAYS],
                     float pixels_per_cell)
{
    ring_t ring = scaled(rough, pixels_per_cell);
    if (is_outshone(rings, &ring)) {
        return;
    }
    ring = scaled(refined(grey, rough, headings), pixels_per_cell);
    if (!is_outshone(rings, &ring)) {
        keep(rings, ring);
    }
}

// The last four of a row may read on into the next row, which the border always provides.
static void search(rings_t *rings, const grey_t *grey, float radius, float pixels_per_cell)
{
    const ray_offsets_t offsets = offsets_for(grey, radius);
    point_t headings[RAYS];
    for (size_t ray = 0; ray < RAYS; ray++) {
        headings[ray] = ray_heading(ray);
    }
    for (int y = BORDER; y < grey->height - BORDER; y++) {
        for (int x = BORDER; x < grey->width - BORDER; x += 4) {
            const float4_t contrasts = ring_contrasts(&grey->values[y * grey->width + x], &offsets);
            for (int i = 0; i < 4; i++) {
                if (contrasts[i] != 0 && x + i < grey->width - BORDER) {
                    const point_t centre = { (float)(x + i) + 0.5f, (float)y + 0.5f };
                    const ring_t rough = { centre, radius, contrasts[i] };
                    consider(rings, grey, rough, headings, pixels_per_cell);
                }
            }
        }
    }
}

// The copy has a border like its edge, so that a ring may lie against the edge.
static bool search_level(rings_t *rings, const grey_t *level, float pixels_per_cell)
{
    grey_t padded;
    if (!grey_init(&padded, level->width + 2 * BORDER, level->height + 2 * BORDER)) {
        return false;
    }
    for (int y = 0; y < padded.height; y++) {
        for (int x = 0; x < padded.width; x++) {
            const point_t p = { (float)(x - BORDER) + 0.5f, (float)(y - BORDER) + 0.5f };
            padded.values[y * padded.width + x] = sqrtf(grey_at(*level, p));
        }
    }
    const point_t shift = { BORDER * pixels_per_cell, BORDER * pixels_per_cell };
    for (size_t i = 0; i < rings->count; i++) {
        rings->items[i].centre = point_add(rings->items[i].centre, shift);
    }
    const bool blurred = grey_blur(&padded, 1);
    for (int i = 0; i < RADII && blurred; i++) {
        search(rings, &padded, LEAST_RADIUS * exp2f((float)i / RADII), pixels_per_cell);
    }
    for (size_t i = 0; i < rings->count; i++) {
        rings->items[i].centre = point_sub(rings->items[i].centre, shift);
    }
    grey_free(&padded);
    return blurred;
}

static bool search_photo(rings_t *rings, const photo_t *photo)
{
    const int longer = photo->width > photo->height ? photo->width : photo->height;
    const int shorter = photo->width + photo->height - longer;
    const float least_side = 2 * LEAST_RADIUS / RING_RADIUS * RING_PLACE;
    int factor = 1 + (longer - 1) / LONGEST_SIDE;
    if ((float)shorter < least_side * (float)factor) {
        return true;
    }
    grey_t level;
    bool searched =
        grey_from_photo(&level, photo, (pixel_box_t){ 0, 0, photo->width, photo->height }, factor);
    for (; searched && (float)shorter >= least_side / 2 * (float)factor; factor *= 2) {
        grey_t half = { 0 };
        searched = search_level(rings, &level, (float)factor);
        if (searched) {
            searched = grey_halve(&half, &level);
        }
        grey_free(&level);
        level = half;
    }
    grey_free(&level);
    return searched;
}

// The radius that a ring would have at one corner of the view.
static float implied_radius(const perspective_t *view, point_t corner)
{
    const float radius = RING_RADIUS / RING_PLACE;
    const point_t at = perspective_point(view, corner);
    const point_t x = perspective_point(view, (point_t){ corner.x + radius, corner.y });
    const point_t y = perspective_point(view, (point_t){ corner.x, corner.y + radius });
    return sqrtf(fabsf(point_cross(point_sub(x, at), point_sub(y, at))));
}

static bool is_view_of_square(const ring_t *const rings[RING_COUNT], point_t centres[RING_COUNT])
{
    for (size_t i = 0; i < RING_COUNT; i++) {
        centres[i] = rings[i]->centre;
    }
    if (!corners_are_convex(centres)) {
        return false;
    }
    const perspective_t view = perspective_make(centres);
    for (size_t i = 0; i < RING_COUNT; i++) {
        const float ratio = rings[i]->radius / implied_radius(&view, SQUARE_CORNERS[i]);
        if (!(ratio > 1 / RADIUS_DOUBT && ratio < RADIUS_DOUBT)) {
            return false;
        }
    }
    return true;
}

// Four points can be gone round in three ways, of which at most one is convex.
static void try_set(ring_sets_t *found, const ring_t *a, const ring_t *b, const ring_t *c,
                    const ring_t *d)
{
    const ring_t *const orders[][RING_COUNT] = { { a, b, c, d }, { a, b, d, c }, { a, c, b, d } };
    for (size_t i = 0; i < COUNT_OF(orders) && found->set_count < MAX_RING_SETS; i++) {
        if (is_view_of_square(orders[i], found->sets[found->set_count])) {
            found->set_count++;
        }
    }
}

static size_t count_clear(const rings_t *rings)
{
    const ring_t *best = &rings->items[0];
    size_t count = 0;
    for (const ring_t *ring = best; ring < best + rings->count; ring++) {
        count += ring->contrast > fmaxf(best->contrast / 2, CLEAR_CONTRAST) &&
                 fabsf(log2f(ring->radius / best->radius)) < 0.7f;
    }
    return count;
}

bool rings_find(ring_sets_t *found, const photo_t *photo)
{
    rings_t rings = { 0 };
    if (!search_photo(&rings, photo)) {
        return false;
    }
    *found = (ring_sets_t){ .clear_rings = count_clear(&rings) };
    const ring_t *first = rings.items;
    for (const ring_t *d = first; d < first + rings.count; d++) {
        for (const ring_t *c = first; c < d; c++) {
            for (const ring_t *b = first; b < c; b++) {
                for (const ring_t *a = first; a < b; a++) {
                    try_set(found, a, b, c, d);
                }
            }
        }
    }
    return true;
}
