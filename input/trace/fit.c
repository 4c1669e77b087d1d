#include "input/trace/fit.h"

// A held piece may change its colour by this much before it follows.
enum { INK_SLACK = 14 };

// A ring is laid out this many times over: up to one turn before its seam, and four after.
enum { RING_TURNS = 5 };

// Where an open path stops, and its last line.
typedef struct path_end {
    point_t rough;
    line_t line;
    float weight, reach_px;
    size_t piece;
    int which;
    bool is_held;
} path_end_t;

void fitter_free(fitter_t *fitter)
{
    pieces_free(&fitter->pieces);
    pieces_free(&fitter->last);
    spans_free(&fitter->spans);
    spans_free(&fitter->matches);
    free(fitter->ring);
    free(fitter->ends);
    *fitter = (fitter_t){ 0 };
}

// How far noise takes the points off a smooth curve. Corners are too few to count.
static float roughness_px(const path_point_t *points, size_t count)
{
    enum { BINS = 24, BINS_PER_PX = 64, REACH = 2, LEAST_COUNT = 40 };
    if (count < LEAST_COUNT) {
        return 0;
    }
    size_t bins[BINS] = { 0 };
    for (size_t i = 2 * REACH; i + 2 * REACH < count; i++) {
        const point_t near = point_add(points[i - REACH].at, points[i + REACH].at);
        const point_t far = point_add(points[i - 2 * REACH].at, points[i + 2 * REACH].at);
        const point_t smooth = point_scale(point_sub(point_scale(near, 4), far), 1.0f / 6);
        const point_t along = point_direction(points[i - REACH].at, points[i + REACH].at);
        const float off_px = fabsf(point_cross(along, point_sub(points[i].at, smooth)));
        bins[int_min((int)(off_px * BINS_PER_PX), BINS - 1)]++;
    }
    int median = 0;
    for (size_t seen = bins[0]; 2 * seen < count - 4 * REACH; seen += bins[median]) {
        median++;
    }
    return 5 * (float)median / BINS_PER_PX;
}

static float slack_px(const spans_t *spans)
{
    // Noise moves a soft edge further than a sharp one.
    return fminf(0.06f + spans->noise_px / 2 + 0.08f * spans->blunt_px, 0.7f);
}

// The first place in a ring at which a piece of the last frame starts, or else 0.
static size_t first_held(const fitter_t *fitter, size_t count)
{
    piece_t piece;
    for (size_t i = 0; fitter->last.count > 0 && i < count; i++) {
        if (pieces_match(&fitter->last, &fitter->ring[i], count, slack_px(&fitter->spans), &piece) >
            0) {
            return i;
        }
    }
    return 0;
}

// Lists the pieces of the last frame that still lie along the points.
static void find_matches(fitter_t *fitter, size_t count)
{
    const spans_t *spans = &fitter->spans;
    fitter->matches.count = 0;
    for (size_t i = 0; fitter->last.count > 0 && i + 1 < count;) {
        span_t span = { .first = i, .is_held = true };
        span.last = i + pieces_match(&fitter->last, &spans->points[i], count - i, slack_px(spans),
                                     &span.held);
        // One that was fitted to a poor picture gives way when a better one comes.
        if (span.last == i || span.held.noise_px > 2 * spans->waver_px + 0.2f) {
            i++;
            continue;
        }
        const point_t *ends = span.held.ends;
        span.line = (line_t){ ends[0], point_direction(ends[0], ends[1]) };
        spans_add(&fitter->matches, span);
        i = span.last;
    }
}

static bool leads_to(const span_t *before, const span_t *after)
{
    return before->last == after->first && point_equal(before->held.ends[1], after->held.ends[0]);
}

// Covers the points with pieces of the last frame where it can, and with new spans elsewhere.
static void cover(fitter_t *fitter, const path_point_t *points, size_t count, bool is_ring)
{
    spans_t *spans = &fitter->spans;
    if (!spans_begin(spans, points, count)) {
        spans->failed = true;
        return;
    }
    find_matches(fitter, count);
    const span_t *matches = fitter->matches.spans;
    const size_t total = fitter->matches.count;
    bool holds_start = total > 0 && matches[0].first == 0;
    bool holds_end = total > 0 && matches[total - 1].last == count - 1;
    if (is_ring) {
        holds_start = holds_start && holds_end &&
                      point_equal(matches[total - 1].held.ends[1], matches[0].held.ends[0]);
        holds_end = holds_start;
    }
    size_t covered = 0;
    for (size_t i = 0; i < total; i++) {
        // A piece is kept only if both its neighbours match too, or scraps would gather beside it.
        if ((i == 0 ? holds_start : leads_to(&matches[i - 1], &matches[i])) &&
            (i + 1 == total ? holds_end : leads_to(&matches[i], &matches[i + 1]))) {
            spans_cover(spans, covered, matches[i].first);
            spans_add(spans, matches[i]);
            covered = matches[i].last;
        }
    }
    spans_cover(spans, covered, count - 1);
    spans->failed |= fitter->matches.failed;
}

// The first held span, or else the longest. There must be some.
static const span_t *surest_span(const spans_t *spans)
{
    for (size_t i = 0; i < spans->count; i++) {
        if (spans->spans[i].is_held) {
            return &spans->spans[i];
        }
    }
    return spans_longest(spans);
}

static void cover_ring(fitter_t *fitter, size_t count)
{
    spans_t *spans = &fitter->spans;
    const size_t seam = first_held(fitter, count);
    cover(fitter, &fitter->ring[seam], count + 1, true);
    if (spans->failed || spans->count < 2 || spans->spans[0].is_held) {
        return;
    }
    // The seam was put anywhere, so move it to where a span has to end.
    const span_t *surest = surest_span(spans);
    const size_t joint = surest->is_held || surest->last == count ? surest->first : surest->last;
    cover(fitter, &fitter->ring[(seam + joint) % count], count + 1, true);
}

static piece_t *add_piece(fitter_t *fitter, point_t from, point_t to, rgba_t ink)
{
    pieces_t *pieces = &fitter->pieces;
    if (!ARRAY_RESERVE(pieces->pieces, pieces->capacity, pieces->count + 1)) {
        fitter->spans.failed = true;
        return NULL;
    }
    pieces->pieces[pieces->count] =
        (piece_t){ .ends = { from, to }, .ink = ink, .anchors = { from, to } };
    return &pieces->pieces[pieces->count++];
}

static void add_span(fitter_t *fitter, const span_t *span, point_t from, point_t to)
{
    const path_point_t *points = &fitter->spans.points[span->first];
    const size_t count = span->last + 1 - span->first;
    // The ink that most of the points have, if there is one.
    rgba_t ink = points[0].ink;
    for (size_t i = 0, lead = 0; i < count; i++) {
        ink = lead == 0 ? points[i].ink : ink;
        lead = rgba_equal(ink, points[i].ink) ? lead + 1 : lead - 1;
    }
    piece_t *piece = add_piece(fitter, from, to, ink);
    if (piece && span->is_held) {
        *piece = span->held;
        piece->ends[0] = from;
        piece->ink = rgba_gap(ink, piece->ink) > INK_SLACK ? ink : piece->ink;
    } else if (piece) {
        piece_anchor(piece, points, count);
        piece->noise_px = fitter->spans.waver_px;
    }
}

static void fit_ring(fitter_t *fitter, const path_point_t *points, size_t count)
{
    spans_t *spans = &fitter->spans;
    if (!ARRAY_RESERVE(fitter->ring, fitter->ring_capacity, RING_TURNS * count)) {
        spans->failed = true;
        return;
    }
    for (size_t turn = 0; turn < RING_TURNS; turn++) {
        memcpy(fitter->ring + turn * count, points, count * sizeof *points);
    }
    cover_ring(fitter, count);
    spans_sharpen_ring(spans);
    const size_t total = spans->count;
    if (spans->failed || total == 0) {
        return;
    }
    // It starts at the top, so that a ring which is held comes out in the same order.
    const span_t *all = spans->spans;
    size_t start = 0;
    point_t from = { 0, INFINITY };
    for (size_t i = 0; i < total; i++) {
        const point_t joint = spans_joint(spans, &all[(i + total - 1) % total], &all[i]);
        if (joint.y < from.y || (joint.y == from.y && joint.x < from.x)) {
            from = joint;
            start = i;
        }
    }
    // Two spans would be the same line, there and back.
    for (size_t i = start; i < start + (total == 2 ? 1 : total); i++) {
        const point_t to = spans_joint(spans, &all[i % total], &all[(i + 1) % total]);
        add_span(fitter, &all[i % total], from, to);
        from = to;
    }
}

// Notes an end of the piece that was added last.
static void add_end(fitter_t *fitter, const path_t *path, const span_t *span, int which)
{
    if (fitter->spans.failed ||
        !ARRAY_RESERVE(fitter->ends, fitter->end_capacity, fitter->end_count + 1)) {
        fitter->spans.failed = true;
        return;
    }
    const float length = (float)(span->last - span->first);
    fitter->ends[fitter->end_count++] = (path_end_t){
        .rough = path->ends[which],
        .line = span->line,
        .weight = length / (length + 4 * path->blunt_px),
        .reach_px = 2 * path->blunt_px,
        .piece = fitter->pieces.count - 1,
        .which = which,
        .is_held = span->is_held,
    };
}

static void fit_open(fitter_t *fitter, const path_t *path, const path_point_t *points)
{
    spans_t *spans = &fitter->spans;
    cover(fitter, points, path->count, false);
    spans_sharpen(spans);
    if (spans->count == 0) {
        const line_t line = { path->ends[0], point_direction(path->ends[0], path->ends[1]) };
        spans_add(spans, (span_t){ .line = line });
    }
    point_t from = { 0 };
    for (size_t i = 0; i < spans->count && !spans->failed; i++) {
        const span_t *span = &spans->spans[i];
        if (i == 0) {
            from = span->is_held ? span->held.ends[0] : line_nearest(span->line, path->ends[0]);
        }
        const bool is_last = i + 1 == spans->count;
        const point_t to =
            is_last ? line_nearest(span->line, path->ends[1]) : spans_joint(spans, span, span + 1);
        add_span(fitter, span, from, to);
        if (i == 0) {
            add_end(fitter, path, span, 0);
        }
        if (is_last) {
            add_end(fitter, path, span, 1);
        }
        from = to;
    }
}

static int by_place(const void *first, const void *second)
{
    const path_end_t *a = first, *b = second;
    if (a->rough.y != b->rough.y) {
        return a->rough.y < b->rough.y ? -1 : 1;
    }
    if (a->rough.x != b->rough.x) {
        return a->rough.x < b->rough.x ? -1 : 1;
    }
    if (a->piece != b->piece) {
        return a->piece < b->piece ? -1 : 1;
    }
    return a->which - b->which;
}

// The point that is nearest to all the lines that end at a junction.
static point_t junction_of(const fitter_t *fitter, const path_end_t *ends, size_t count)
{
    // A slight pull to the rough place settles lines that are nearly parallel.
    const float pull = 0.01f;
    const point_t rough = ends[0].rough;
    float xx = pull, xy = 0, yy = pull, reach_px = 0;
    point_t sum = { 0, 0 };
    for (const path_end_t *end = ends; end < ends + count; end++) {
        const point_t own = fitter->pieces.pieces[end->piece].ends[end->which];
        if (end->is_held || count == 1) {
            return own;
        }
        const point_t normal = { -end->line.along.y, end->line.along.x };
        xx += end->weight * normal.x * normal.x;
        xy += end->weight * normal.x * normal.y;
        yy += end->weight * normal.y * normal.y;
        const float off_px = point_dot(normal, point_sub(own, rough));
        sum = point_add(sum, point_scale(normal, end->weight * off_px));
        reach_px = fmaxf(reach_px, end->reach_px);
    }
    const point_t move = point_scale((point_t){ yy * sum.x - xy * sum.y, xx * sum.y - xy * sum.x },
                                     1 / (xx * yy - xy * xy));
    return point_add(rough, point_scale(move, reach_px / fmaxf(point_length(move), reach_px)));
}

static void close_junctions(fitter_t *fitter)
{
    path_end_t *ends = fitter->ends;
    if (fitter->end_count > 0) {
        qsort(ends, fitter->end_count, sizeof *ends, by_place);
    }
    for (size_t first = 0, next = 0; first < fitter->end_count; first = next) {
        while (next < fitter->end_count && point_equal(ends[next].rough, ends[first].rough)) {
            next++;
        }
        const point_t junction = junction_of(fitter, &ends[first], next - first);
        for (size_t i = first; i < next; i++) {
            fitter->pieces.pieces[ends[i].piece].ends[ends[i].which] = junction;
        }
    }
}

static void fit_exact(fitter_t *fitter, const path_point_t *points, size_t count)
{
    if (count == 1) {
        add_piece(fitter, points[0].at, points[0].at, points[0].ink);
    }
    for (size_t i = 0; i + 1 < count; i++) {
        add_piece(fitter, points[i].at, points[i + 1].at, points[i].ink);
    }
}

bool fitter_fit(fitter_t *fitter, const paths_t *paths, float tolerance_px, bool holds)
{
    const pieces_t spare = fitter->last;
    fitter->last = fitter->pieces;
    fitter->pieces = spare;
    fitter->pieces.count = fitter->end_count = 0;
    fitter->last.count = holds ? fitter->last.count : 0;
    spans_t *spans = &fitter->spans;
    fitter->matches.failed = false;
    spans->failed = !pieces_index(&fitter->last);
    spans->tolerance_px = tolerance_px;
    for (size_t i = 0; i < paths->count && !spans->failed; i++) {
        const path_t *path = &paths->paths[i];
        const path_point_t *points = &paths->points[path->first];
        if (path->kind == PATH_EXACT) {
            fit_exact(fitter, points, path->count);
            continue;
        }
        // Fine detail looks like roughness, so there is a limit.
        const float roughest_px =
            fmaxf(fmaxf(1.6f * path->noise_px, path->waver_px), fminf(2 * tolerance_px, 0.65f));
        spans->noise_px = clampf(roughness_px(points, path->count), path->noise_px, roughest_px);
        spans->waver_px = fmaxf(tolerance_px, path->waver_px);
        spans->blunt_px = fmaxf(path->blunt_px, 1.5f * tolerance_px) + spans->noise_px;
        if (path->kind == PATH_CLOSED) {
            fit_ring(fitter, points, path->count);
        } else {
            fit_open(fitter, path, points);
        }
    }
    if (!spans->failed) {
        close_junctions(fitter);
    }
    return !spans->failed;
}
