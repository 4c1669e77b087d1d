#include "vector/laser/zone_spans.h"

#include "vector/laser/keep_out.h"

static const line_span_t NO_SPAN = { INFINITY, -INFINITY }, ENDLESS_SPAN = { -INFINITY, INFINITY };

static bool is_empty(line_span_t span)
{
    return span.from >= span.to;
}

static line_span_t hull(line_span_t a, line_span_t b)
{
    return (line_span_t){ fminf(a.from, b.from), fmaxf(a.to, b.to) };
}

static line_span_t overlap(line_span_t a, line_span_t b)
{
    const line_span_t both = { fmaxf(a.from, b.from), fminf(a.to, b.to) };
    return is_empty(both) ? NO_SPAN : both;
}

// Where start + share * step lies between 0 and `high`.
static line_span_t span_between(float start, float step, float high)
{
    if (step == 0) {
        return start >= 0 && start <= high ? ENDLESS_SPAN : NO_SPAN;
    }
    const float a = -start / step, b = (high - start) / step;
    return (line_span_t){ fminf(a, b), fmaxf(a, b) };
}

// Where start + share * step lies within `radius` of the origin.
static line_span_t span_in_disc(point_t start, point_t step, float radius)
{
    const float square = point_dot(step, step), aside = point_cross(step, start);
    if (square == 0) {
        return point_length(start) <= radius ? ENDLESS_SPAN : NO_SPAN;
    }
    const float room = radius * radius * square - aside * aside;
    if (room <= 0) {
        return NO_SPAN;
    }
    const float middle = -point_dot(start, step) / square, half = sqrtf(room) / square;
    return (line_span_t){ middle - half, middle + half };
}

// What is near a side is a strip with two round ends. That is convex, so a line meets it once.
static line_span_t span_near_side(point_t from, point_t step, point_t a, point_t b, float margin)
{
    const point_t start = point_sub(from, a), heading = point_direction(a, b);
    const line_span_t ends =
        hull(span_in_disc(start, step, margin), span_in_disc(point_sub(from, b), step, margin));
    if (point_equal(heading, (point_t){ 0, 0 })) {
        return ends;
    }
    const line_span_t along =
        span_between(point_dot(heading, start), point_dot(heading, step), point_distance(a, b));
    const line_span_t across =
        span_between(point_cross(heading, start) + margin, point_cross(heading, step), 2 * margin);
    return hull(ends, overlap(along, across));
}

static void insert_in_order(zone_spans_t *spans, line_span_t span)
{
    size_t at = spans->count;
    for (; at > 0 && spans->items[at - 1].from > span.from; at--) {
        spans->items[at] = spans->items[at - 1];
    }
    spans->items[at] = span;
    spans->count++;
}

// A gap between the spans crosses no side, so its middle tells whether all of it is inside.
static bool is_inside(const laser_rig_t *laser, point_t from, point_t to, line_span_t gap)
{
    const point_t middle = point_lerp(from, to, (gap.from + gap.to) / 2);
    for (size_t i = 0; i < laser->keep_out_count; i++) {
        if (keep_out_winding(&laser->keep_out[i], middle) != 0) {
            return true;
        }
    }
    return false;
}

static bool is_clear(const laser_rig_t *laser, point_t from, point_t to, line_span_t gap)
{
    return !is_empty(gap) && !is_inside(laser, from, to, gap);
}

// Joins the spans that overlap, and takes in the gaps that are inside a zone.
static void fill_gaps(const laser_rig_t *laser, point_t from, point_t to, zone_spans_t *spans)
{
    line_span_t *last = spans->items;
    if (!is_clear(laser, from, to, (line_span_t){ 0, last->from })) {
        last->from = 0;
    }
    for (const line_span_t *next = last + 1; next < spans->items + spans->count; next++) {
        if (is_clear(laser, from, to, (line_span_t){ last->to, next->from })) {
            last++;
            *last = *next;
        } else {
            *last = hull(*last, *next);
        }
    }
    if (!is_clear(laser, from, to, (line_span_t){ last->to, 1 })) {
        last->to = 1;
    }
    spans->count = (size_t)(last - spans->items) + 1;
}

void zone_spans_find(const laser_rig_t *laser, point_t from, point_t to, float margin,
                     zone_spans_t *spans)
{
    const line_span_t whole = { 0, 1 };
    const point_t step = point_sub(to, from);
    spans->count = 0;
    for (size_t z = 0; z < laser->keep_out_count; z++) {
        const keep_out_t *zone = &laser->keep_out[z];
        const size_t sides = keep_out_may_touch(zone, from, to, margin) ? zone->corner_count : 0;
        for (size_t i = 0; i < sides; i++) {
            const point_t a = zone->corners[i], b = zone->corners[(i + 1) % sides];
            const line_span_t span = overlap(whole, span_near_side(from, step, a, b, margin));
            if (!is_empty(span)) {
                insert_in_order(spans, span);
            }
        }
    }
    if (spans->count > 0) {
        fill_gaps(laser, from, to, spans);
    } else if (is_inside(laser, from, to, whole)) {
        insert_in_order(spans, whole);
    }
}

float zone_side_distance(const laser_rig_t *laser, point_t p)
{
    float least = INFINITY;
    for (size_t z = 0; z < laser->keep_out_count; z++) {
        const keep_out_t *zone = &laser->keep_out[z];
        point_t before = zone->corners[zone->corner_count - 1];
        for (size_t i = 0; i < zone->corner_count; i++) {
            least = clampf(point_segment_distance(p, before, zone->corners[i]), 0, least);
            before = zone->corners[i];
        }
    }
    return least;
}
