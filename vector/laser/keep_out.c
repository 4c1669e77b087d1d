#include "vector/laser/keep_out.h"

bool keep_out_may_touch(const keep_out_t *zone, point_t from, point_t to, float margin)
{
    point_t low = zone->corners[0], high = low;
    for (size_t i = 1; i < zone->corner_count; i++) {
        const point_t corner = zone->corners[i];
        low = (point_t){ clampf(corner.x, -INFINITY, low.x), clampf(corner.y, -INFINITY, low.y) };
        high = (point_t){ clampf(corner.x, high.x, INFINITY), clampf(corner.y, high.y, INFINITY) };
    }
    const point_t grow = { margin, margin };
    return clip_to_box(&from, &to, point_sub(low, grow), point_add(high, grow));
}

// Positive if `p` is to the left of the line from `a` to `b`.
static float side(point_t a, point_t b, point_t p)
{
    return point_cross(point_sub(b, a), point_sub(p, a));
}

static bool segments_near(point_t a, point_t b, point_t c, point_t d, float margin)
{
    const bool cross = side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
    return cross || point_segment_distance(a, c, d) <= margin ||
           point_segment_distance(b, c, d) <= margin || point_segment_distance(c, a, b) <= margin ||
           point_segment_distance(d, a, b) <= margin;
}

int keep_out_winding(const keep_out_t *zone, point_t p)
{
    int winding = 0;
    for (size_t i = 0; i < zone->corner_count; i++) {
        const point_t a = zone->corners[i], b = zone->corners[(i + 1) % zone->corner_count];
        winding += a.y <= p.y && b.y > p.y && side(a, b, p) > 0;
        winding -= a.y > p.y && b.y <= p.y && side(a, b, p) < 0;
    }
    return winding;
}

static bool touches(const keep_out_t *zone, point_t from, point_t to, float margin)
{
    for (size_t i = 0; i < zone->corner_count; i++) {
        const point_t a = zone->corners[i], b = zone->corners[(i + 1) % zone->corner_count];
        if (segments_near(from, to, a, b, margin)) {
            return true;
        }
    }
    // By winding, not by parity, so that a part which the outline circles twice is kept dark too.
    return keep_out_winding(zone, to) != 0;
}

bool keep_out_touches(const laser_rig_t *laser, point_t from, point_t to, float margin)
{
    for (size_t i = 0; i < laser->keep_out_count; i++) {
        const keep_out_t *zone = &laser->keep_out[i];
        if (keep_out_may_touch(zone, from, to, margin) && touches(zone, from, to, margin)) {
            return true;
        }
    }
    return false;
}

bool keep_out_equal(const keep_out_t *a, const keep_out_t *b)
{
    if (a->corner_count != b->corner_count) {
        return false;
    }
    for (size_t i = 0; i < a->corner_count; i++) {
        if (!point_equal(a->corners[i], b->corners[i])) {
            return false;
        }
    }
    return true;
}

bool keep_out_has(const laser_rig_t *laser, const keep_out_t *zone)
{
    for (size_t i = 0; i < laser->keep_out_count; i++) {
        if (keep_out_equal(&laser->keep_out[i], zone)) {
            return true;
        }
    }
    return false;
}

bool keep_out_add_zones(laser_rig_t *laser, const laser_rig_t *other)
{
    for (size_t i = 0; i < other->keep_out_count; i++) {
        if (keep_out_has(laser, &other->keep_out[i])) {
            continue;
        }
        if (laser->keep_out_count == KEEP_OUT_MAX_ZONES) {
            return false;
        }
        laser->keep_out[laser->keep_out_count] = other->keep_out[i];
        laser->keep_out_count++;
    }
    return true;
}
