#include "input/model/outline.h"

#include <stdlib.h>

#include "input/model/groups.h"

// A loose end is dark up to the first length, and at its full brightness from the second.
static const float CRUMB_LENGTH = 0.025f, FULL_LENGTH = 0.05f;

static const float STRAIGHTENING = 0.0005f; // how far a line may move to save a point
static const float TOUCHING = 1.5f * TRACK_HALF_WIDTH, MEETING = 2 * TRACK_HALF_WIDTH;
static const float ALONGSIDE_SLOPE = 0.5f;

// Longer spans are halved, so that the work is n log n for any shape.
enum { FREE_SPLIT_POINTS = 256 };

enum { CRUMB_ROUNDS = 2 };

// End 2t is the first point of track t, and end 2t + 1 is its last.
static track_t *track_of(const outline_t *outline, uint32_t end)
{
    return &outline->tracks.items[end / 2];
}

static point_t *point_from(const outline_t *outline, uint32_t end, uint32_t steps)
{
    const track_t *track = track_of(outline, end);
    return &outline->tracks.points[track->first + (end % 2 ? track->count - 1 - steps : steps)];
}

static bool is_closed(const outline_t *outline, uint32_t end)
{
    return point_equal(*point_from(outline, end, 0), *point_from(outline, end ^ 1, 0));
}

static bool is_loose(const outline_t *outline, uint32_t end)
{
    return outline->ends[end].touched == NO_TRACK && !is_closed(outline, end);
}

// Douglas and Peucker's splitting, of the points from `first` to `last` steps from an end.
static void draw_straightened(const outline_t *outline, uint32_t end, uint32_t first, uint32_t last,
                              pen_t pen, display_list_t *list)
{
    while (first < last) {
        const point_t from = *point_from(outline, end, first), to = *point_from(outline, end, last);
        uint32_t split = last;
        float worst = STRAIGHTENING;
        for (uint32_t i = first + 1; i < last; i++) {
            const float distance = point_segment_distance(*point_from(outline, end, i), from, to);
            if (distance > worst) {
                worst = distance;
                split = i;
            }
        }
        if (split == last) {
            if (!point_equal(from, to)) {
                display_list_add_line(list, from, to, pen);
            }
            return;
        }
        split = last - first > FREE_SPLIT_POINTS ? first + (last - first) / 2 : split;
        draw_straightened(outline, end, first, split, pen, list);
        first = split;
    }
}

static void draw_faded(const outline_t *outline, uint32_t end, uint32_t last, float length,
                       display_list_t *list)
{
    if (length > CRUMB_LENGTH) {
        const float brightness = (length - CRUMB_LENGTH) / (FULL_LENGTH - CRUMB_LENGTH);
        const pen_t pen = { .colour = colour_grey(fminf(brightness, 1)),
                            .priority = PRIORITY_NORMAL };
        draw_straightened(outline, end, 0, last, pen, list);
    }
}

// Notes whether the end `branch` meets the track of a loose end close to that.
static void note_branch(outline_t *outline, uint32_t loose, uint32_t branch)
{
    const point_t at = *point_from(outline, branch, 0);
    track_end_t *end = &outline->ends[loose];
    float length = 0, least = MEETING;
    for (uint32_t i = 0; i + 1 < track_of(outline, loose)->count && length < FULL_LENGTH; i++) {
        const point_t from = *point_from(outline, loose, i),
                      to = *point_from(outline, loose, i + 1);
        const float distance = point_segment_distance(at, from, to);
        const float tail_length = length + point_distance(from, at);
        const bool is_first = end->branch == branch || tail_length < end->tail_length;
        if (distance < least && tail_length < FULL_LENGTH && is_first) {
            least = distance;
            end->branch = branch;
            end->to_branch = i + 1;
            end->tail_length = tail_length;
        }
        length += point_distance(from, to);
    }
}

// Makes one stroke of the tracks of two ends, if both are free to.
static void join(outline_t *outline, uint32_t a, uint32_t b)
{
    track_end_t *ends = outline->ends;
    if (ends[a].partner == NO_TRACK && ends[b].partner == NO_TRACK && !ends[b].is_drawn &&
        !is_closed(outline, a) && !is_closed(outline, b)) {
        ends[a].partner = b;
        ends[b].partner = a;
        *point_from(outline, a, 0) = *point_from(outline, b, 0);
    }
}

// Where one shingle of a silhouette comes out from under the last, that one runs on a little. The
// tail is a crumb like any other, and the stroke goes on along the branch.
static void cut_tail(outline_t *outline, uint32_t loose, display_list_t *list)
{
    const track_end_t *end = &outline->ends[loose];
    track_t *track = track_of(outline, loose);
    if (end->branch == NO_TRACK || end->to_branch + 1 >= track->count) {
        return;
    }
    const point_t at = *point_from(outline, end->branch, 0);
    const point_t after = *point_from(outline, loose, end->to_branch);
    *point_from(outline, loose, end->to_branch) = at;
    draw_faded(outline, loose, end->to_branch, end->tail_length, list);
    *point_from(outline, loose, end->to_branch) = after;
    track->first += loose % 2 ? 0 : end->to_branch - 1;
    track->count -= end->to_branch - 1;
    *point_from(outline, loose, 0) = at;
    join(outline, loose, end->branch);
}

static void join_at_corner(outline_t *outline, uint32_t end)
{
    const uint32_t track = outline->ends[end].touched;
    for (uint32_t other = 2 * track; other <= 2 * track + 1; other++) {
        if (point_distance(*point_from(outline, end, 0), *point_from(outline, other, 0)) <
            MEETING) {
            join(outline, end, other);
        }
    }
}

static void draw_stroke(outline_t *outline, uint32_t end, display_list_t *list)
{
    const pen_t pen = { .colour = colour_grey(1), .priority = PRIORITY_NORMAL };
    while (end != NO_TRACK && !outline->ends[end].is_drawn) {
        draw_straightened(outline, end, 0, track_of(outline, end)->count - 1, pen, list);
        outline->ends[end].is_drawn = outline->ends[end ^ 1].is_drawn = true;
        end = outline->ends[end ^ 1].partner;
    }
}

static void find_touches(outline_t *outline, line_grid_t *grid)
{
    for (uint32_t end = 0; end < 2 * outline->tracks.count; end++) {
        track_end_t *own = &outline->ends[end];
        const bool is_known =
            own->touched != NO_TRACK && !outline->tracks.items[own->touched].is_crumb;
        if (!own->is_drawn && !is_known) {
            own->touched = tracks_nearest(&outline->tracks, grid, *point_from(outline, end, 0),
                                          TOUCHING, end / 2);
        }
    }
}

static void measure_groups(outline_t *outline)
{
    const tracks_t *tracks = &outline->tracks;
    for (uint32_t track = 0; track < tracks->count; track++) {
        outline->links[track] = 0;
        outline->extents[track] = box_empty();
    }
    for (uint32_t end = 0; end < 2 * tracks->count; end++) {
        if (!outline->ends[end].is_drawn && outline->ends[end].touched != NO_TRACK) {
            groups_join(outline->links, end / 2, outline->ends[end].touched);
        }
    }
    for (uint32_t track = 0; track < tracks->count; track++) {
        box_t *extent = &outline->extents[group_leader(outline->links, track)];
        for (uint32_t i = 0; i < tracks->items[track].count; i++) {
            box_include(extent, *point_from(outline, 2 * track, i));
        }
    }
}

static bool runs_alongside(const outline_t *outline, line_grid_t *grid, uint32_t end)
{
    const track_t *track = track_of(outline, end);
    const uint32_t half = (track->count - 1) / 2;
    const point_t middle =
        point_lerp(*point_from(outline, end, half), *point_from(outline, end ^ 1, half), 0.5f);
    const float within = fminf(TRACK_REACH, ALONGSIDE_SLOPE * track->length / 2);
    return tracks_nearest(&outline->tracks, grid, middle, within, end / 2) != NO_TRACK;
}

// A crumb is a short track that has a loose end or only doubles another, or any track in a small
// group of its own.
static void draw_crumbs(outline_t *outline, line_grid_t *grid, display_list_t *list)
{
    measure_groups(outline);
    for (uint32_t end = 0; end < 2 * outline->tracks.count; end += 2) {
        track_t *track = track_of(outline, end);
        if (outline->ends[end].is_drawn) {
            continue;
        }
        const box_t extent = outline->extents[group_leader(outline->links, end / 2)];
        float size = point_distance(extent.low, extent.high);
        if (is_loose(outline, end) || is_loose(outline, end + 1) || track->is_crumb ||
            (track->length < FULL_LENGTH && runs_alongside(outline, grid, end))) {
            size = fminf(size, track->length);
        }
        if (size < FULL_LENGTH) {
            draw_faded(outline, end, track->count - 1, size, list);
            track->is_crumb = outline->ends[end].is_drawn = outline->ends[end + 1].is_drawn = true;
        }
    }
}

static void cut_tails(outline_t *outline, display_list_t *list)
{
    const track_end_t *ends = outline->ends;
    const uint32_t end_count = 2 * (uint32_t)outline->tracks.count;
    for (uint32_t end = 0; end < end_count; end++) {
        const uint32_t track = ends[end].touched;
        if (ends[end].is_drawn || track == NO_TRACK) {
            continue;
        }
        for (uint32_t other = 2 * track; other <= 2 * track + 1; other++) {
            if (!ends[other].is_drawn && is_loose(outline, other)) {
                note_branch(outline, other, end);
            }
        }
    }
    for (uint32_t end = 0; end < end_count; end++) {
        cut_tail(outline, end, list);
    }
}

bool outline_draw(outline_t *outline, line_grid_t *grid, display_list_t *list)
{
    tracks_t *tracks = &outline->tracks;
    if (!tracks_follow(tracks, grid) ||
        !ARRAY_RESERVE(outline->ends, outline->end_capacity, 2 * tracks->count) ||
        !ARRAY_RESERVE(outline->links, outline->link_capacity, tracks->count) ||
        !ARRAY_RESERVE(outline->extents, outline->extent_capacity, tracks->count)) {
        return false;
    }
    track_end_t *ends = outline->ends;
    const uint32_t end_count = 2 * (uint32_t)tracks->count;
    for (uint32_t end = 0; end < end_count; end++) {
        ends[end] = (track_end_t){
            .partner = NO_TRACK, .touched = NO_TRACK, .branch = NO_TRACK, .tail_length = INFINITY
        };
    }
    // What held on only to a crumb may be one itself.
    for (int round = 0; round < CRUMB_ROUNDS; round++) {
        find_touches(outline, grid);
        draw_crumbs(outline, grid, list);
    }
    find_touches(outline, grid);
    cut_tails(outline, list);
    for (uint32_t end = 0; end < end_count; end++) {
        if (!ends[end].is_drawn && ends[end].touched != NO_TRACK) {
            join_at_corner(outline, end);
        }
    }
    // Open strokes from their ends, and then the rings.
    for (uint32_t end = 0; end < end_count; end++) {
        if (ends[end].partner == NO_TRACK) {
            draw_stroke(outline, end, list);
        }
    }
    for (uint32_t end = 0; end < end_count; end += 2) {
        draw_stroke(outline, end, list);
    }
    return true;
}

void outline_free(outline_t *outline)
{
    tracks_free(&outline->tracks);
    free(outline->ends);
    free(outline->links);
    free(outline->extents);
    *outline = (outline_t){ 0 };
}
