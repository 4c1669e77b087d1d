#include "vector/scope/retouch.h"

// The Catmull-Rom spline through the values.
static float value_at(const float *values, ptrdiff_t n, float share)
{
    const float before = values[n - 1], from = values[n], to = values[n + 1], after = values[n + 2];
    const float cubic = 3 * (from - to) + after - before;
    const float square = 2 * before - 5 * from + 4 * to - after;
    return from + share * (to - before + share * (square + share * cubic)) / 2;
}

void retouch_length(plane_t out, ptrdiff_t out_count, plane_t in, ptrdiff_t in_count, span_t span)
{
    const ptrdiff_t added = out_count - in_count, end = span.end + added;
    plane_copy(out, in, 0, span.first);
    for (ptrdiff_t n = span.first; n < end; n++) {
        const ptrdiff_t parts = end - span.first;
        const ptrdiff_t scaled = (n - span.first) * span_length(span);
        const ptrdiff_t whole = span.first + scaled / parts;
        const float share = (float)(scaled % parts) / (float)parts;
        plane_set(out, n, (point_t){ value_at(in.x, whole, share), value_at(in.y, whole, share) });
    }
    for (ptrdiff_t n = end; n < out_count; n++) {
        plane_set(out, n, plane_get(in, n - added));
    }
}

point_t retouch_bulge(span_t span, point_t missing)
{
    return point_scale(missing, 2 / (float)span_length(span));
}

void retouch_sum(plane_t samples, span_t span, point_t missing)
{
    const point_t bulge = retouch_bulge(span, missing);
    for (ptrdiff_t n = span.first; n < span.end; n++) {
        const float along = ((float)(n - span.first) + 0.5f) / (float)span_length(span);
        const float share = (1 - cosf(2 * PI_F * along)) / 2;
        plane_set(samples, n, point_add(plane_get(samples, n), point_scale(bulge, share)));
    }
}
