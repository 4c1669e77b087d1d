#include "vector/laser/zone_cut.h"

#include "vector/laser/wall.h"
#include "vector/laser/zone_spans.h"

#define SHORTEST_REMNANT 0.002f // of a line that is cut; a shorter one is not worth its jump

typedef struct {
    wall_t wall;
    display_list_t *allowed;
    float whole_ink, cut_ink;
    point_t cut_at;
} cutter_t;

static point_t point_along(const segment_t *segment, float share)
{
    return share == 1 ? segment->to : point_lerp(segment->from, segment->to, share);
}

static void keep_part(cutter_t *cutter, const segment_t *segment, float from_share, float to_share)
{
    const point_t from = point_along(segment, from_share), to = point_along(segment, to_share);
    if (to_share - from_share == 1 || point_distance(from, to) >= SHORTEST_REMNANT) {
        display_list_add_line(cutter->allowed, from, to, segment->pen);
    }
}

// The segment is tested in the pieces that the wall leaves straight, and kept in as few as can be.
static void cut_segment(cutter_t *cutter, const segment_t *segment)
{
    const laser_rig_t *laser = &cutter->wall.rig->laser;
    const float margin = laser->keep_out_margin + ZONE_CUT_BERTH;
    const float length = point_distance(segment->from, segment->to);
    const float ink = length > 0 ? length : DOT_INK_LENGTH;
    const size_t pieces = wall_straight_pieces(&cutter->wall, length);
    cutter->whole_ink += ink;

    float clear_from = 0;
    point_t from = wall_to_device(&cutter->wall, segment->from);
    for (size_t piece = 0; piece < pieces; piece++) {
        const point_t end = point_along(segment, (float)(piece + 1) / (float)pieces);
        const point_t to = wall_to_device(&cutter->wall, end);
        zone_spans_t spans;
        zone_spans_find(laser, from, to, margin, &spans);
        for (const line_span_t *span = spans.items; span < spans.items + spans.count; span++) {
            keep_part(cutter, segment, clear_from, ((float)piece + span->from) / (float)pieces);
            clear_from = ((float)piece + span->to) / (float)pieces;
            cutter->cut_ink += ink * (span->to - span->from) / (float)pieces;
            cutter->cut_at = point_lerp(from, to, (span->from + span->to) / 2);
        }
        from = to;
    }
    keep_part(cutter, segment, clear_from, 1);
}

bool zone_cut(const rig_t *rig, const display_list_t *placed, display_list_t *allowed,
              kept_out_t *kept_out)
{
    if (rig->laser.keep_out_count == 0) {
        return false;
    }
    cutter_t cutter = { .wall = wall_make(rig), .allowed = allowed };
    display_list_clear(allowed);
    for (size_t i = 0; i < placed->count; i++) {
        cut_segment(&cutter, &placed->segments[i]);
    }
    if (cutter.cut_ink == 0) {
        return false;
    }
    *kept_out = (kept_out_t){ fminf(cutter.cut_ink / cutter.whole_ink, 1), cutter.cut_at };
    return true;
}
