#include "vector/morph/follower.h"

#include <stdlib.h>

#define NONE UINT32_MAX

// A list is the last one in motion if no segment has gone further than this, nor changed its shape
// by more than that share of its length and a little more.
static const float MOST_TRAVEL = 0.2f, MOST_RESHAPING = 0.5f, LITTLE = 0.02f;

// In any other list, a segment is surely the same if its shape has changed by less than this share.
static const float SAME_SHAPE = 0.1f;

// A piece that is shorter than this on its other side may vanish with its segment.
static const float UNMISSED_INK = 0.02f;

// No piece has less of a segment that it moves to.
static const float NARROWEST = 0.02f;

// A segment that has fewer pieces than this to spare gives up a part of one instead.
enum { FEWEST_GIVEN = 4 };

// A picture is paired afresh if more than this share of its ink has just been added.
static const float MOSTLY_NEW = 0.5f;

// What an old segment has become.
struct follower_heir {
    uint32_t segment;
    float error;
};

struct follower_segment {
    uint32_t forebear; // the likest old segment of which it is the heir, or NONE
    uint32_t first_piece, piece_count;
    bool changed; // its pieces no longer cover it exactly
};

struct follower_tile {
    float middle;
    uint32_t piece;
};

// One picture's work.
typedef struct {
    follower_t *follower;
    pieces_t *pieces;
    const display_list_t *pictures, *before, *now;
    side_t side, other;
} following_t;

void follower_free(follower_t *follower)
{
    for (side_t side = 0; side < SIDES; side++) {
        free(follower->segments[side]);
        free(follower->rows[side].items);
    }
    free(follower->heirs);
    free(follower->tiles);
    free(follower->next_pieces);
    free(follower->tree);
    *follower = (follower_t){ 0 };
}

static bool is_same_list(const display_list_t *before, const display_list_t *now)
{
    if (before->count != now->count) {
        return false;
    }
    for (size_t i = 0; i < now->count; i++) {
        const segment_t *a = &before->segments[i], *b = &now->segments[i];
        const float slack = MOST_RESHAPING * point_length(segment_span(a)) + LITTLE;
        if (point_distance(a->from, b->from) > MOST_TRAVEL ||
            point_distance(segment_span(a), segment_span(b)) > slack) {
            return false;
        }
    }
    return true;
}

static float reshaping(const segment_t *a, const segment_t *b)
{
    const point_t first = segment_span(a), second = segment_span(b);
    return point_length(point_dot(first, second) < 0 ? point_add(first, second)
                                                     : point_sub(first, second));
}

static bool has_same_shape(const segment_t *a, const segment_t *b)
{
    return reshaping(a, b) <= SAME_SHAPE * point_length(segment_span(a));
}

static float travel_between(const segment_t *a, const segment_t *b)
{
    return point_distance(segment_middle(a), segment_middle(b));
}

static follower_heir_t heir_at(const following_t *job, const segment_t *old, uint32_t index)
{
    const segment_t *segment = &job->now->segments[index];
    return (follower_heir_t){ index, travel_between(old, segment) + reshaping(old, segment) };
}

// Indexes the segments of the picture, or only those with pieces. Returns how many they are.
static size_t index_segments(const following_t *job, bool all)
{
    size_t count = 0;
    for (uint32_t i = 0; i < job->now->count; i++) {
        if (all || job->follower->segments[job->side][i].piece_count > 0) {
            job->follower->tree[count++] =
                (tree_point_t){ segment_middle(&job->now->segments[i]), i };
        }
    }
    nearest_index(job->follower->tree, count);
    return count;
}

static follower_heir_t likest_nearby(const following_t *job, const segment_t *old)
{
    const nearest_t near = nearest_find(job->follower->tree, job->now->count, segment_middle(old));
    follower_heir_t best = heir_at(job, old, near.owners[0]);
    for (size_t i = 1; i < near.count; i++) {
        const follower_heir_t heir = heir_at(job, old, near.owners[i]);
        best = heir.error < best.error ? heir : best;
    }
    return best;
}

// Most of a list keeps its order, so the segment after the last sure heir is tried first.
static void find_heirs(const following_t *job)
{
    follower_heir_t *heirs = job->follower->heirs;
    const segment_t *now = job->now->segments;
    uint32_t next = 0;
    float last_travel = LITTLE;
    bool indexed = false;
    for (uint32_t i = 0; i < job->before->count; i++) {
        const segment_t *old = &job->before->segments[i];
        if (next < job->now->count && has_same_shape(old, &now[next]) &&
            travel_between(old, &now[next]) < fminf(last_travel + LITTLE, MOST_TRAVEL)) {
            heirs[i] = (follower_heir_t){ next, 0 };
        } else {
            if (!indexed) {
                indexed = index_segments(job, true) > 0;
            }
            heirs[i] = likest_nearby(job, old);
        }
        const segment_t *heir = &now[heirs[i].segment];
        if (has_same_shape(old, heir) && travel_between(old, heir) < MOST_TRAVEL) {
            next = heirs[i].segment + 1;
            last_travel = travel_between(old, heir);
        }
        uint32_t *forebear = &job->follower->segments[job->side][heirs[i].segment].forebear;
        if (*forebear == NONE || heirs[i].error < heirs[*forebear].error) {
            *forebear = i;
        }
    }
}

static float share_nearest(const segment_t *segment, point_t p)
{
    const point_t span = segment_span(segment);
    return clampf(point_dot(point_sub(p, segment->from), span) / point_dot(span, span), 0, 1);
}

// The part of a segment that is nearest to a piece of one that has gone.
static span_t span_nearest(const following_t *job, span_t old, uint32_t heir)
{
    const segment_t was = span_segment(job->before, old), *segment = &job->now->segments[heir];
    const float middle = share_nearest(segment, segment_middle(&was));
    const float width = clampf(span_ink(job->before, old) / segment_ink(segment), NARROWEST, 1);
    const float half = copysignf(width / 2, point_dot(segment_span(&was), segment_span(segment)));
    return (span_t){ heir, middle - half, middle + half };
}

// Moves a piece to its segment's heir. Returns false if it should go instead.
static bool hand_down(const following_t *job, piece_t *piece, bool too_many)
{
    span_t *span = &piece->spans[job->side];
    const uint32_t heir = job->follower->heirs[span->segment].segment;
    follower_segment_t *own = &job->follower->segments[job->side][heir];
    if (own->forebear == span->segment) {
        const bool opposed = point_dot(segment_span(&job->before->segments[span->segment]),
                                       segment_span(&job->now->segments[heir])) < 0;
        *span = opposed ? (span_t){ heir, 1 - span->start, 1 - span->end }
                        : (span_t){ heir, span->start, span->end };
        return true;
    }
    const span_t far = piece->spans[job->other];
    follower_segment_t *partner = &job->follower->segments[job->other][far.segment];
    if (partner->piece_count > 1 &&
        (too_many || span_ink(&job->pictures[job->other], far) < UNMISSED_INK)) {
        partner->piece_count--;
        partner->changed = true;
        return false;
    }
    *span = span_nearest(job, *span, heir);
    own->changed = true;
    return true;
}

// Lists the pieces of each segment on one side, through `next_pieces`.
static bool list_pieces(const following_t *job, side_t side)
{
    follower_t *follower = job->follower;
    if (!ARRAY_RESERVE(follower->next_pieces, follower->next_capacity, job->pieces->count)) {
        return false;
    }
    for (size_t i = 0; i < job->pictures[side].count; i++) {
        follower->segments[side][i].first_piece = NONE;
        follower->segments[side][i].piece_count = 0;
    }
    for (uint32_t i = (uint32_t)job->pieces->count; i-- > 0;) {
        follower_segment_t *segment =
            &follower->segments[side][job->pieces->items[i].spans[side].segment];
        follower->next_pieces[i] = segment->first_piece;
        segment->first_piece = i;
        segment->piece_count++;
    }
    return true;
}

// Keeps the pieces that still have a segment on this side.
static void close_up(const following_t *job)
{
    pieces_t *pieces = job->pieces;
    size_t count = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        if (pieces->items[i].spans[job->side].segment != NONE) {
            pieces->items[count++] = pieces->items[i];
        }
    }
    pieces->count = count;
}

static void hand_all_down(const following_t *job)
{
    pieces_t *pieces = job->pieces;
    const bool too_many = pieces->count > job->now->count + job->pictures[job->other].count;
    for (piece_t *piece = pieces->items; piece < pieces->items + pieces->count; piece++) {
        if (!hand_down(job, piece, too_many)) {
            piece->spans[job->side].segment = NONE;
        }
    }
    close_up(job);
}

// Cuts a share off the other side of a segment's pieces, at the end that is nearest to a place on
// this side. A line that has gained a corner there stays in one piece.
static span_t cut_nearest(const following_t *job, const follower_segment_t *segment, point_t place,
                          float share)
{
    span_t *kept = &job->pieces->items[segment->first_piece].spans[job->other];
    float *end = &kept->end, least = INFINITY;
    for (uint32_t i = segment->first_piece; i != NONE; i = job->follower->next_pieces[i]) {
        span_t *spans = job->pieces->items[i].spans;
        const segment_t own = span_segment(job->now, spans[job->side]);
        const float to_start = point_distance(own.from, place),
                    to_end = point_distance(own.to, place);
        if (fminf(to_start, to_end) < least) {
            least = fminf(to_start, to_end);
            kept = &spans[job->other];
            end = to_start < to_end ? &kept->start : &kept->end;
        }
    }
    const float far = end == &kept->end ? kept->start : kept->end;
    const span_t given = { kept->segment, *end + share * (far - *end), *end };
    *end = given.start;
    return given;
}

// Fills the other side's row with what a segment gives up to new neighbours that begin at `start`
// and have so much ink: their share of its pieces, or else a part of one. It keeps at least half.
static bool give_up_pieces(const following_t *job, uint32_t giver, point_t start, float ink)
{
    follower_t *follower = job->follower;
    follower_segment_t *segment = &follower->segments[job->side][giver];
    span_row_t *row = &follower->rows[job->other];
    const float share = fminf(ink / (ink + segment_ink(&job->now->segments[giver])), 0.5f);
    const uint32_t count = (uint32_t)(share * (float)segment->piece_count);
    row->count = 0;
    if (count < FEWEST_GIVEN) {
        return span_row_add(row, cut_nearest(job, segment, start, share));
    }
    while (row->count < count) {
        piece_t *piece = &job->pieces->items[segment->first_piece];
        if (!span_row_add(row, piece->spans[job->other])) {
            return false;
        }
        piece->spans[job->side].segment = NONE;
        segment->first_piece = follower->next_pieces[segment->first_piece];
        segment->piece_count--;
        segment->changed = true;
    }
    return true;
}

// Gives pieces to the new segments that are drawn in one go from `*index` on, and moves past them.
static bool cover_run(const following_t *job, size_t indexed, uint32_t *index)
{
    follower_t *follower = job->follower;
    const segment_t *now = job->now->segments;
    const point_t start = now[*index].from;
    const bool goes_on = *index > 0 && point_equal(now[*index - 1].to, start) &&
                         follower->segments[job->side][*index - 1].piece_count > 0;
    const uint32_t giver =
        goes_on ? *index - 1 : nearest_find(follower->tree, indexed, start).owners[0];
    span_row_t *row = &follower->rows[job->side];
    row->count = 0;
    float ink = 0;
    do {
        ink += segment_ink(&now[*index]);
        if (!span_row_add(row, (span_t){ *index, 0, 1 })) {
            return false;
        }
        ++*index;
    } while (*index < job->now->count && follower->segments[job->side][*index].piece_count == 0 &&
             point_equal(now[*index - 1].to, now[*index].from));
    return give_up_pieces(job, giver, start, ink) &&
           pieces_zip(job->pieces, job->pictures, follower->rows);
}

static bool cover_new_segments(const following_t *job)
{
    const follower_segment_t *segments = job->follower->segments[job->side];
    size_t indexed = 0;
    for (uint32_t i = 0; i < job->now->count;) {
        if (segments[i].piece_count > 0) {
            i++;
            continue;
        }
        if (indexed == 0) {
            indexed = index_segments(job, false);
        }
        if (!cover_run(job, indexed, &i)) {
            return false;
        }
    }
    close_up(job);
    return true;
}

static int by_middle(const void *left, const void *right)
{
    const follower_tile_t *a = left, *b = right;
    if (a->middle != b->middle) {
        return a->middle < b->middle ? -1 : 1;
    }
    return (a->piece > b->piece) - (a->piece < b->piece);
}

static float width_of(const span_t *span)
{
    return fmaxf(fabsf(span->end - span->start), 1e-6f);
}

// Lays a segment's pieces end to end along it, in the order and proportions that they have.
static void tile(const following_t *job, side_t side, const follower_segment_t *segment)
{
    follower_tile_t *tiles = job->follower->tiles;
    size_t count = 0;
    float whole = 0, start = 0;
    for (uint32_t i = segment->first_piece; i != NONE; i = job->follower->next_pieces[i]) {
        const span_t *span = &job->pieces->items[i].spans[side];
        tiles[count++] = (follower_tile_t){ (span->start + span->end) / 2, i };
        whole += width_of(span);
    }
    qsort(tiles, count, sizeof *tiles, by_middle);
    for (size_t i = 0; i < count; i++) {
        span_t *span = &job->pieces->items[tiles[i].piece].spans[side];
        const float end = i + 1 < count ? fminf(start + width_of(span) / whole, 1) : 1;
        *span = span->end < span->start ? (span_t){ span->segment, end, start }
                                        : (span_t){ span->segment, start, end };
        start = end;
    }
}

static bool tile_changed(const following_t *job, side_t side)
{
    follower_t *follower = job->follower;
    if (!list_pieces(job, side) ||
        !ARRAY_RESERVE(follower->tiles, follower->tile_capacity, job->pieces->count)) {
        return false;
    }
    for (size_t i = 0; i < job->pictures[side].count; i++) {
        if (follower->segments[side][i].changed) {
            tile(job, side, &follower->segments[side][i]);
        }
    }
    return true;
}

static bool is_mostly_new(const following_t *job)
{
    double whole = 0, bare = 0;
    for (size_t i = 0; i < job->now->count; i++) {
        const float ink = segment_ink(&job->now->segments[i]);
        whole += ink;
        bare += job->follower->segments[job->side][i].piece_count == 0 ? ink : 0;
    }
    double before = 0;
    for (size_t i = 0; i < job->before->count; i++) {
        before += segment_ink(&job->before->segments[i]);
    }
    return bare > MOSTLY_NEW * whole && before < MOSTLY_NEW * whole;
}

static bool prepare(const following_t *job)
{
    follower_t *follower = job->follower;
    for (side_t side = 0; side < SIDES; side++) {
        const size_t count = job->pictures[side].count;
        if (!ARRAY_RESERVE(follower->segments[side], follower->segment_capacities[side], count)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            follower->segments[side][i] = (follower_segment_t){ .forebear = NONE };
        }
    }
    return ARRAY_RESERVE(follower->heirs, follower->heir_capacity, job->before->count) &&
           ARRAY_RESERVE(follower->tree, follower->tree_capacity, job->now->count) &&
           list_pieces(job, job->other);
}

bool follower_follow(follower_t *follower, pieces_t *pieces, const display_list_t pictures[SIDES],
                     side_t side, const display_list_t *before)
{
    const following_t job = { follower,        pieces, pictures,        before,
                              &pictures[side], side,   other_side(side) };
    if (is_same_list(before, job.now)) {
        return true;
    }
    if (!prepare(&job)) {
        return false;
    }
    find_heirs(&job);
    hand_all_down(&job);
    if (!tile_changed(&job, job.other) || !list_pieces(&job, side)) {
        return false;
    }
    if (is_mostly_new(&job)) {
        pieces->count = 0;
        return true;
    }
    return cover_new_segments(&job) && tile_changed(&job, side);
}
