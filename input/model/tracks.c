#include "input/model/tracks.h"

#include <stdlib.h>

static const float SHARPEST_TURN_COSINE = 0.5f; // past this it is a corner, where tracks end
static const float ALONGSIDE_COSINE = 0.9f;     // past this, lines cross rather than run together
static const float HEADING_LENGTH = 0.008f;     // a track's heading is that of this much of it
static const float LEAST_STEP = 0.0005f;

enum { MOST_HEADING_POINTS = 8, STEPS_A_VISIT = 12 };

// Goes through the pieces that may come within a distance of a point.
typedef struct {
    line_grid_t *grid;
    int row, top, left, right;
    piece_range_t range;
} search_t;

static search_t search_near(line_grid_t *grid, point_t at, float distance)
{
    const float reach = distance + GRID_CELL_WIDTH / 2;
    return (search_t){ grid,
                       grid_cell(at.y - reach),
                       grid_cell(at.y + reach),
                       grid_cell(at.x - reach),
                       grid_cell(at.x + reach),
                       { 0, 0 } };
}

static bool search_next(search_t *search, uint32_t *piece)
{
    while (search->range.first == search->range.end) {
        if (search->row > search->top) {
            return false;
        }
        search->range = line_grid_row(search->grid, search->row++, search->left, search->right);
        search->grid->steps += (size_t)(search->range.end - search->range.first) * STEPS_A_VISIT;
    }
    *piece = search->range.first++;
    return true;
}

// The parts of a piece that a step of a track stands for.
static uint64_t parts_covered(const line_piece_t *piece, point_t from, point_t way, float length)
{
    const point_t a = point_sub(vertex_flat(piece->from), from);
    const point_t b = point_sub(vertex_flat(piece->to), from);
    const float a_along = point_dot(way, a), b_along = point_dot(way, b);
    const float a_aside = point_cross(way, a), b_aside = point_cross(way, b);
    const float own_length = point_distance(a, b);
    if (own_length > TRACK_HALF_WIDTH && fabsf(b_along - a_along) < ALONGSIDE_COSINE * own_length) {
        return 0;
    }
    interval_t span = interval_where((interval_t){ 0, 1 }, a_along, b_along);
    span = interval_where(span, length - a_along, length - b_along);
    span = interval_where(span, TRACK_HALF_WIDTH - a_aside, TRACK_HALF_WIDTH - b_aside);
    return interval_parts(
        interval_where(span, TRACK_HALF_WIDTH + a_aside, TRACK_HALF_WIDTH + b_aside));
}

static void use_up(tracks_t *tracks, uint32_t piece, uint64_t parts)
{
    piece_use_t *use = &tracks->uses[piece];
    if (use->parts_left & parts) {
        use->parts_left &= ~parts;
        use->track = use->track == NO_TRACK ? (uint32_t)tracks->count : use->track;
    }
}

static bool add_point(tracks_t *tracks, point_t point)
{
    if (!ARRAY_RESERVE(tracks->points, tracks->point_capacity, tracks->point_count + 1)) {
        return false;
    }
    tracks->points[tracks->point_count++] = point;
    return true;
}

// To the end of a run of a piece's parts.
typedef struct {
    point_t to;
    uint32_t piece;
    interval_t run;
} step_t;

static bool take_step(tracks_t *tracks, line_grid_t *grid, track_t *track, const step_t *step)
{
    const point_t from = tracks->points[tracks->point_count - 1];
    const point_t way = point_direction(from, step->to);
    const float length = point_distance(from, step->to);
    use_up(tracks, step->piece, interval_parts(step->run));
    search_t search =
        search_near(grid, point_lerp(from, step->to, 0.5f), length / 2 + TRACK_HALF_WIDTH);
    for (uint32_t i; search_next(&search, &i);) {
        if (tracks->uses[i].parts_left) {
            use_up(tracks, i, parts_covered(&grid->pieces[i], from, way, length));
        }
    }
    track->length += length;
    track->count++;
    return add_point(tracks, step->to);
}

static point_t heading_of(const tracks_t *tracks, const track_t *track)
{
    const point_t *tip = &tracks->points[tracks->point_count - 1];
    uint32_t back = 1;
    while (back + 1 < track->count && back < MOST_HEADING_POINTS &&
           point_distance(*(tip - back), *tip) < HEADING_LENGTH) {
        back++;
    }
    return point_direction(*(tip - back), *tip);
}

// The parts of a run from the point that is nearest to `tip` up to one of its ends. The rest of it
// is left for another track.
static interval_t run_from(const line_piece_t *piece, interval_t run, point_t tip, bool is_forwards)
{
    const point_t from = vertex_flat(piece->from), way = point_sub(vertex_flat(piece->to), from);
    const float share = point_dot(point_sub(tip, from), way) / point_dot(way, way);
    const float part = 1.0f / PIECE_PARTS;
    return is_forwards ? (interval_t){ clampf(share, run.low, run.high - part), run.high }
                       : (interval_t){ run.low, clampf(share, run.low + part, run.high) };
}

// The way on that is nearest and straightest.
static bool find_step(const tracks_t *tracks, line_grid_t *grid, const track_t *track, step_t *best)
{
    const point_t tip = tracks->points[tracks->point_count - 1];
    const point_t heading = heading_of(tracks, track);
    float best_score = -INFINITY;
    search_t search = search_near(grid, tip, TRACK_REACH);
    for (uint32_t i; search_next(&search, &i);) {
        const line_piece_t *piece = &grid->pieces[i];
        for (uint64_t parts = tracks->uses[i].parts_left; parts;) {
            const interval_t run = parts_take_run(&parts);
            const point_t a = piece_point(piece, run.low), b = piece_point(piece, run.high);
            const bool is_forwards = point_dot(point_sub(b, a), heading) > 0;
            const point_t to = is_forwards ? b : a;
            const float ahead = point_dot(point_sub(to, tip), heading);
            if (ahead < LEAST_STEP) {
                continue;
            }
            const float straightness = ahead / point_distance(tip, to);
            const float gap = point_segment_distance(tip, a, b);
            const float score = straightness - gap / TRACK_REACH;
            if (straightness >= SHARPEST_TURN_COSINE && gap <= TRACK_REACH && score > best_score) {
                best_score = score;
                *best = (step_t){ to, i, run_from(piece, run, tip, is_forwards) };
            }
        }
    }
    return best_score > -INFINITY;
}

static bool comes_round(const tracks_t *tracks, const track_t *track)
{
    const point_t start = tracks->points[track->first];
    return track->length > 3 * TRACK_REACH &&
           point_distance(start, tracks->points[tracks->point_count - 1]) <= TRACK_HALF_WIDTH;
}

static bool go_on(tracks_t *tracks, line_grid_t *grid, track_t *track)
{
    step_t step = { 0 };
    while (!comes_round(tracks, track) && line_grid_has_time(grid) &&
           find_step(tracks, grid, track, &step)) {
        if (!take_step(tracks, grid, track, &step)) {
            return false;
        }
    }
    return true;
}

static void reverse(point_t *points, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        const point_t point = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = point;
    }
}

// Goes both ways from the first run that is left of a piece.
static bool follow_from(tracks_t *tracks, line_grid_t *grid, uint32_t piece)
{
    uint64_t parts = tracks->uses[piece].parts_left;
    const interval_t run = parts_take_run(&parts);
    const point_t start = piece_point(&grid->pieces[piece], run.low);
    const step_t step = { piece_point(&grid->pieces[piece], run.high), piece, run };
    if (point_distance(start, step.to) < LEAST_STEP) {
        tracks->uses[piece].parts_left = parts;
        return true;
    }
    track_t track = { .first = (uint32_t)tracks->point_count, .count = 1 };
    if (!add_point(tracks, start) || !take_step(tracks, grid, &track, &step) ||
        !go_on(tracks, grid, &track)) {
        return false;
    }
    reverse(tracks->points + track.first, track.count);
    if (!go_on(tracks, grid, &track) ||
        !ARRAY_RESERVE(tracks->items, tracks->capacity, tracks->count + 1)) {
        return false;
    }
    if (comes_round(tracks, &track)) {
        tracks->points[tracks->point_count - 1] = tracks->points[track.first];
    }
    track.is_crumb = track.length < TRACK_REACH;
    tracks->items[tracks->count++] = track;
    return true;
}

bool tracks_follow(tracks_t *tracks, line_grid_t *grid)
{
    tracks->count = tracks->point_count = 0;
    if (!ARRAY_RESERVE(tracks->uses, tracks->use_capacity, grid->count)) {
        return false;
    }
    for (size_t i = 0; i < grid->count; i++) {
        tracks->uses[i] = (piece_use_t){ grid->pieces[i].visible, NO_TRACK };
    }
    for (uint32_t i = 0; i < grid->count && line_grid_has_time(grid); i++) {
        while (tracks->uses[i].parts_left) {
            if (!follow_from(tracks, grid, i)) {
                return false;
            }
        }
    }
    return true;
}

uint32_t tracks_nearest(const tracks_t *tracks, line_grid_t *grid, point_t at, float within,
                        uint32_t own)
{
    uint32_t nearest = NO_TRACK;
    float least = within;
    search_t search = search_near(grid, at, within);
    for (uint32_t i; line_grid_has_time(grid) && search_next(&search, &i);) {
        const uint32_t track = tracks->uses[i].track;
        if (track == NO_TRACK || track == own || tracks->items[track].is_crumb) {
            continue;
        }
        for (uint64_t parts = grid->pieces[i].visible; parts;) {
            const interval_t run = parts_take_run(&parts);
            const float distance =
                point_segment_distance(at, piece_point(&grid->pieces[i], run.low),
                                       piece_point(&grid->pieces[i], run.high));
            if (distance < least) {
                least = distance;
                nearest = track;
            }
        }
    }
    return nearest;
}

void tracks_free(tracks_t *tracks)
{
    free(tracks->items);
    free(tracks->points);
    free(tracks->uses);
    *tracks = (tracks_t){ 0 };
}
