#include "vector/laser/zone_order.h"

#include "vector/laser/keep_out.h"

// In device units. Both are well above rounding, and far below the narrowest margin.
#define ON_LINE 1e-5f
#define BESIDE_LINE 1e-4f

#define LEAST_ZONE_AREA 1e-6f

static point_t corner(const keep_out_t *zone, size_t index)
{
    return zone->corners[index % zone->corner_count];
}

// Whether the ends of side `other` lie on either hand of the line along side `side`.
static bool straddles(const keep_out_t *zone, size_t other, size_t side)
{
    const point_t start = corner(zone, side);
    const point_t heading = point_direction(start, corner(zone, side + 1));
    const float from = point_cross(heading, point_sub(corner(zone, other), start));
    const float to = point_cross(heading, point_sub(corner(zone, other + 1), start));
    return fminf(from, to) < -ON_LINE && fmaxf(from, to) > ON_LINE;
}

static bool sides_cross(const keep_out_t *zone, size_t first, size_t second)
{
    return straddles(zone, first, second) && straddles(zone, second, first);
}

// A crossing at a corner shows only in this: one part is circled clockwise, and another not.
static bool turns_both_ways(const keep_out_t *zone)
{
    bool clockwise = false, anticlockwise = false;
    for (size_t i = 0; i < zone->corner_count; i++) {
        const point_t from = corner(zone, i), to = corner(zone, i + 1);
        const point_t middle = point_lerp(from, to, 0.5f), heading = point_direction(from, to);
        const point_t leftwards = { -BESIDE_LINE * heading.y, BESIDE_LINE * heading.x };
        anticlockwise |= keep_out_winding(zone, point_add(middle, leftwards)) > 0;
        clockwise |= keep_out_winding(zone, point_sub(middle, leftwards)) < 0;
    }
    return clockwise && anticlockwise;
}

bool zone_crosses_itself(const keep_out_t *zone)
{
    for (size_t i = 0; i < zone->corner_count; i++) {
        for (size_t j = i + 2; j < zone->corner_count; j++) {
            if (sides_cross(zone, i, j)) {
                return true;
            }
        }
    }
    return turns_both_ways(zone);
}

static double distance(const keep_out_t *zone, size_t first, size_t second)
{
    return point_distance(corner(zone, first), corner(zone, second));
}

// Reverses the run of corners that shortens the outline most, between sides that cross if any do.
// Returns false if no run shortens it.
static bool shorten(keep_out_t *zone)
{
    const double crossing_bonus = 100; // more than any two sides are long
    double best_score = 0;
    size_t low = 0, high = 0;
    for (size_t i = 0; i < zone->corner_count; i++) {
        for (size_t j = i + 2; j < zone->corner_count; j++) {
            const double before = distance(zone, i, i + 1) + distance(zone, j, j + 1);
            const double saved = before - (distance(zone, i, j) + distance(zone, i + 1, j + 1));
            const double score = saved + (sides_cross(zone, i, j) ? crossing_bonus : 0);
            if (saved > 0 && score > best_score) {
                best_score = score;
                low = i + 1;
                high = j;
            }
        }
    }
    for (; low < high; low++, high--) {
        const point_t swapped = zone->corners[low];
        zone->corners[low] = zone->corners[high];
        zone->corners[high] = swapped;
    }
    return best_score > 0;
}

// This ends, since each round shortens the outline, and the shortest has no crossing.
keep_out_t zone_uncrossed(const keep_out_t *zone)
{
    keep_out_t mended = *zone;
    bool shortened = true;
    while (shortened && zone_crosses_itself(&mended)) {
        shortened = shorten(&mended);
    }
    return mended;
}

bool zone_has_area(const keep_out_t *zone)
{
    float area = 0;
    for (size_t i = 2; i < zone->corner_count; i++) {
        area += fabsf(point_cross(point_sub(zone->corners[i - 1], zone->corners[0]),
                                  point_sub(zone->corners[i], zone->corners[0])));
    }
    return area > LEAST_ZONE_AREA;
}
