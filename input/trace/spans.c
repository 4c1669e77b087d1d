#include "input/trace/spans.h"

// A short span may stray by this share of its length, so that small circles stay round.
#define STRAY_PER_LENGTH 0.022f

#define LEAST_BOW_PX 0.15f

typedef struct moments {
    double x, y, xx, xy, yy; // summed over the points before this one
} moments_t;

void spans_free(spans_t *spans)
{
    free(spans->sums);
    free(spans->spans);
    *spans = (spans_t){ 0 };
}

bool spans_begin(spans_t *spans, const path_point_t *points, size_t count)
{
    spans->points = points;
    spans->count = 0;
    if (!ARRAY_RESERVE(spans->sums, spans->sum_capacity, count + 1)) {
        return false;
    }
    moments_t sum = { 0 };
    spans->sums[0] = sum;
    for (size_t i = 0; i < count; i++) {
        const double x = points[i].at.x, y = points[i].at.y;
        sum = (moments_t){ sum.x + x, sum.y + y, sum.xx + x * x, sum.xy + x * y, sum.yy + y * y };
        spans->sums[i + 1] = sum;
    }
    return true;
}

void spans_add(spans_t *spans, span_t span)
{
    if (ARRAY_RESERVE(spans->spans, spans->capacity, spans->count + 1)) {
        spans->spans[spans->count++] = span;
    } else {
        spans->failed = true;
    }
}

point_t line_nearest(line_t line, point_t p)
{
    return point_add(line.at,
                     point_scale(line.along, point_dot(point_sub(p, line.at), line.along)));
}

// The mean of some points, and their second moments about it.
static moments_t spread_of(const spans_t *spans, size_t first, size_t last)
{
    const moments_t *a = &spans->sums[first], *b = &spans->sums[last + 1];
    const double count = (double)(last + 1 - first), x = b->x - a->x, y = b->y - a->y;
    const double mean_x = x / count, mean_y = y / count;
    return (moments_t){ mean_x, mean_y, b->xx - a->xx - x * mean_x, b->xy - a->xy - x * mean_y,
                        b->yy - a->yy - y * mean_y };
}

// The sum of the squares of their distances from the best line.
static double misfit_of(const spans_t *spans, size_t first, size_t last)
{
    const moments_t m = spread_of(spans, first, last);
    return (m.xx + m.yy - sqrt((m.xx - m.yy) * (m.xx - m.yy) + 4 * m.xy * m.xy)) / 2;
}

// The points at each end of a span may belong to a rounded corner, and do not count.
static size_t margin_of(const spans_t *spans, size_t first, size_t last)
{
    const size_t most = (last - first) / 10, wanted = (size_t)spans->blunt_px;
    return wanted < most ? wanted : most;
}

static line_t line_of(const spans_t *spans, size_t first, size_t last)
{
    const size_t margin = margin_of(spans, first, last);
    const moments_t m = spread_of(spans, first + margin, last - margin);
    const double gap = m.xx - m.yy, root = sqrt(gap * gap + 4 * m.xy * m.xy);
    point_t axis = { (float)(gap + root), (float)(2 * m.xy) };
    if (gap < 0) {
        axis = (point_t){ (float)(2 * m.xy), (float)(root - gap) };
    }
    const point_t chord = point_sub(spans->points[last].at, spans->points[first].at);
    axis = point_scale(axis, point_dot(axis, chord) < 0 ? -1 : 1);
    return (line_t){ { (float)m.x, (float)m.y }, point_direction((point_t){ 0, 0 }, axis) };
}

// How far an arc would stray from the line, if its middle lay as these points' middle does.
static float bow_px(const spans_t *spans, size_t first, size_t last, line_t line)
{
    const size_t third = (last - first) / 3;
    const moments_t middle = spread_of(spans, first + third, last - third);
    const point_t offset = point_sub((point_t){ (float)middle.x, (float)middle.y }, line.at);
    return 2.4f * fabsf(point_cross(line.along, offset));
}

static bool is_straight(const spans_t *spans, size_t first, size_t last)
{
    const line_t line = line_of(spans, first, last);
    const path_point_t *points = spans->points;
    const float length_px = point_distance(points[first].at, points[last].at);
    const float allowed_px =
        fmaxf(spans->noise_px, fminf(spans->waver_px, STRAY_PER_LENGTH * length_px));
    // Noise is no excuse for a steady bend.
    if (bow_px(spans, first, last, line) >
        fmaxf(fmaxf(spans->tolerance_px, LEAST_BOW_PX), 0.5f * allowed_px)) {
        return false;
    }
    const size_t margin = margin_of(spans, first, last);
    float furthest = -INFINITY;
    for (size_t i = first; i <= last; i++) {
        const point_t offset = point_sub(points[i].at, line.at);
        const float along = point_dot(line.along, offset);
        const bool is_margin = i < first + margin || i > last - margin;
        const float most_px = is_margin ? allowed_px + 0.3f * spans->blunt_px : allowed_px;
        if (fabsf(point_cross(line.along, offset)) > most_px || along < furthest - most_px) {
            return false;
        }
        furthest = along > furthest ? along : furthest;
    }
    return length_px > 0;
}

static size_t furthest_straight(const spans_t *spans, size_t first, size_t last)
{
    // A longer span may stray more, so it is worth looking past a failure or two.
    enum { MOST_FAILURES = 3 };
    size_t good = first + 1, bad = last + 1, next = good;
    for (size_t reach = 8, failures = 0; next < last && failures < MOST_FAILURES; reach *= 2) {
        next = first + reach < last ? first + reach : last;
        if (is_straight(spans, first, next)) {
            good = next;
            bad = last + 1;
            failures = 0;
        } else if (failures++ == 0) {
            bad = next;
        }
    }
    while (bad - good > 1) {
        const size_t middle = (good + bad) / 2;
        if (is_straight(spans, first, middle)) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    return good;
}

// Moves the point between two spans downhill, to where their lines fit best.
static bool settle_joint(const spans_t *spans, span_t *before, span_t *after)
{
    const size_t first = before->first, last = after->last, start = after->first;
    size_t joint = start;
    double least = misfit_of(spans, first, joint) + misfit_of(spans, joint, last);
    for (int direction = -1; direction <= 1 && joint == start; direction += 2) {
        // It looks a little past a rise, since noise makes small ones.
        int rises = 0;
        for (size_t at = start + (size_t)direction; at > first && at < last && rises < 3;
             at += (size_t)direction) {
            const double misfit = misfit_of(spans, first, at) + misfit_of(spans, at, last);
            rises++;
            if (misfit < least - 1e-4) {
                least = misfit;
                joint = at;
                rises = 0;
            }
        }
    }
    before->last = after->first = joint;
    return joint != start;
}

// Whether two spans can do the work of these three. If so, the first two become them.
static bool make_two_of_three(const spans_t *spans, span_t *three)
{
    span_t before = three[0], after = three[2];
    before.last = after.first = (three[1].first + three[1].last) / 2;
    settle_joint(spans, &before, &after);
    if (!is_straight(spans, before.first, before.last) ||
        !is_straight(spans, after.first, after.last)) {
        return false;
    }
    three[0] = before;
    three[1] = after;
    return true;
}

// Joins what can be joined, from the span `start` on.
static void merge(spans_t *spans, size_t start)
{
    size_t kept = start + 1;
    for (size_t i = start + 1; i < spans->count; i++) {
        span_t *last = &spans->spans[kept - 1];
        last[1] = spans->spans[i];
        if (is_straight(spans, last->first, last[1].last)) {
            last->last = last[1].last;
        } else if (kept < start + 2 || !make_two_of_three(spans, last - 1)) {
            kept++;
        }
    }
    spans->count = kept;
}

static void settle(spans_t *spans, size_t start)
{
    enum { MOST_PASSES = 6 };
    bool moved = true;
    for (int pass = 0; moved && pass < MOST_PASSES; pass++) {
        moved = false;
        for (size_t i = spans->count - 1; i > start; i--) {
            moved |= settle_joint(spans, &spans->spans[i - 1], &spans->spans[i]);
        }
    }
}

void spans_cover(spans_t *spans, size_t first, size_t last)
{
    const size_t start = spans->count;
    for (size_t from = first; from < last;) {
        const size_t to = furthest_straight(spans, from, last);
        spans_add(spans, (span_t){ .first = from, .last = to });
        from = to;
    }
    if (spans->failed || spans->count == start) {
        return;
    }
    settle(spans, start);
    merge(spans, start);
    for (size_t i = start; i < spans->count; i++) {
        spans->spans[i].line = line_of(spans, spans->spans[i].first, spans->spans[i].last);
    }
}

static float length_of(const spans_t *spans, const span_t *span)
{
    return point_distance(spans->points[span->first].at, spans->points[span->last].at);
}

const span_t *spans_longest(const spans_t *spans)
{
    const span_t *longest = spans->spans;
    for (const span_t *span = longest + 1; span < spans->spans + spans->count; span++) {
        longest = length_of(spans, span) > length_of(spans, longest) ? span : longest;
    }
    return longest;
}

// How much of the corner between two lines may have been lost. The sharper it is, the more.
static float loss_px(const spans_t *spans, line_t a, line_t b)
{
    const float half_sine = sqrtf(fmaxf(0.03f, (1 + point_dot(a.along, b.along)) / 2));
    return spans->noise_px + 0.75f * spans->blunt_px / half_sine;
}

// Whether the spans' lines cross near enough to a place for a blunted corner to explain it.
static bool cross_near(const spans_t *spans, const span_t *before, const span_t *after,
                       point_t place, point_t *crossing)
{
    const line_t a = before->line, b = after->line;
    const float sine = point_cross(a.along, b.along);
    if (fabsf(sine) < 0.02f) {
        return false;
    }
    const float along = point_cross(point_sub(b.at, a.at), b.along) / sine;
    *crossing = point_add(a.at, point_scale(a.along, along));
    const float shorter_px = fminf(length_of(spans, before), length_of(spans, after));
    return point_distance(*crossing, place) <= fminf(loss_px(spans, a, b), 0.5f + shorter_px / 2);
}

// Whether the points between two spans only blunt the corner that those make. If so, `tip` is the
// one that is nearest to it.
static bool blunts_corner(const spans_t *spans, const span_t *before, const span_t *after,
                          size_t *tip)
{
    const path_point_t *points = spans->points;
    const float gap_px = point_distance(points[before->last].at, points[after->first].at);
    if (gap_px > 2.4f * spans->blunt_px ||
        point_dot(before->line.along, after->line.along) > 0.85f) {
        return false;
    }
    const point_t outward = point_sub(before->line.along, after->line.along);
    *tip = before->last;
    for (size_t i = before->last; i <= after->first; i++) {
        const point_t at = points[i].at;
        if (fminf(point_distance(at, line_nearest(before->line, at)),
                  point_distance(at, line_nearest(after->line, at))) > 0.7f * spans->blunt_px) {
            return false;
        }
        *tip = point_dot(point_sub(at, points[*tip].at), outward) > 0 ? i : *tip;
    }
    const float size_px = fmaxf(gap_px, point_distance(points[*tip].at, points[before->last].at));
    point_t crossing;
    return fminf(length_of(spans, before), length_of(spans, after)) >= 2 * size_px &&
           size_px <= 3 * loss_px(spans, before->line, after->line) &&
           cross_near(spans, before, after, points[*tip].at, &crossing);
}

// Makes one span of two that lie in line. A blunted corner at the far end may have parted them.
static bool join_in_line(const spans_t *spans, span_t *before, const span_t *after)
{
    const point_t from = line_nearest(before->line, spans->points[before->first].at);
    const point_t to = line_nearest(after->line, spans->points[after->last].at);
    const point_t joint = spans->points[before->last].at;
    const float most_px = fmaxf(spans->noise_px, 0.8f * spans->waver_px);
    if (before->is_held || after->is_held ||
        point_dot(before->line.along, after->line.along) < 0.99f ||
        point_segment_distance(line_nearest(before->line, joint), from, to) > most_px ||
        point_segment_distance(line_nearest(after->line, joint), from, to) > most_px) {
        return false;
    }
    const bool is_longer = length_of(spans, before) > length_of(spans, after);
    const line_t line = is_longer ? before->line : after->line;
    const point_t far = is_longer ? to : from;
    const bool suits_both = point_distance(far, line_nearest(line, far)) <= most_px;
    before->line = suits_both ? line : (line_t){ from, point_direction(from, to) };
    before->last = after->last;
    return true;
}

static void join_all_in_line(spans_t *spans)
{
    size_t kept = spans->count > 0;
    for (size_t i = 1; i < spans->count; i++) {
        if (!join_in_line(spans, &spans->spans[kept - 1], &spans->spans[i])) {
            spans->spans[kept++] = spans->spans[i];
        }
    }
    spans->count = kept;
}

static void restore_corners(spans_t *spans)
{
    enum { MOST_IN_A_CORNER = 8 };
    span_t *all = spans->spans;
    size_t kept = 0;
    for (size_t i = 0; i < spans->count;) {
        size_t next = i + 1, joint = all[i].last, tip;
        for (size_t k = i + 2; k < spans->count && k <= i + 1 + MOST_IN_A_CORNER; k++) {
            if (all[k - 1].is_held || (all[i].is_held && all[k].is_held)) {
                break;
            }
            if (blunts_corner(spans, &all[i], &all[k], &tip)) {
                next = k;
                joint = tip;
            }
        }
        all[kept] = all[i];
        all[kept++].last = joint;
        if (next < spans->count) {
            all[next].first = joint;
        }
        i = next;
    }
    spans->count = kept;
}

void spans_sharpen(spans_t *spans)
{
    restore_corners(spans);
    join_all_in_line(spans);
}

static span_t turned(span_t span, size_t turn)
{
    span.first += turn;
    span.last += turn;
    return span;
}

void spans_sharpen_ring(spans_t *spans)
{
    const size_t count = spans->count;
    if (count < 4) {
        return;
    }
    // The longest span is no part of a corner, so the ring is opened there, with it at both ends.
    const size_t turn = spans->spans[count - 1].last;
    const size_t longest = (size_t)(spans_longest(spans) - spans->spans);
    for (size_t i = 0; i <= longest; i++) {
        spans_add(spans, turned(spans->spans[i], turn));
    }
    if (spans->failed) {
        return;
    }
    for (size_t i = 0; i <= count; i++) {
        spans->spans[i] = turned(spans->spans[longest + i], turn);
    }
    spans->count = count + 1;
    restore_corners(spans);
    span_t *all = spans->spans;
    all[0].first = all[--spans->count].first - turn;
    join_all_in_line(spans);
    const span_t again = turned(all[0], turn);
    if (spans->count > 3 && join_in_line(spans, &all[spans->count - 1], &again)) {
        memmove(all, all + 1, --spans->count * sizeof *all);
    }
}

point_t spans_joint(const spans_t *spans, const span_t *before, const span_t *after)
{
    if (before->is_held) {
        return before->held.ends[1];
    }
    if (after->is_held) {
        return after->held.ends[0];
    }
    const point_t place = spans->points[before->last].at;
    point_t crossing;
    if (cross_near(spans, before, after, place, &crossing)) {
        return crossing;
    }
    return point_lerp(line_nearest(before->line, place), line_nearest(after->line, place), 0.5f);
}
