#include "engine/calibrate/zone_pen.h"

#include "vector/laser/keep_out.h"
#include "vector/laser/wall.h"

enum { ARC_SIDES = 12, PIECES_PER_SEGMENT = 10 };

// Beyond the margin, since the guard gives a moving beam a wider berth. In device units.
static const float BERTH = 0.03f;

// So that an outline is not taken for too near to its own zone, even across an arc's side.
static const float OUTLINE_WIDENING = 1.06f;

// Of the picture's size.
static const float PIECE_SHARE = 0.02f;

// A keystone and a pincushion keep the picture well within this many of its sizes from the middle.
static const float PICTURE_REACH = 2;

static const pen_t WHITE = { .colour = { 1, 1, 1 }, .priority = PRIORITY_VITAL };

static float clearance(const rig_t *rig)
{
    return rig->laser.keep_out_margin + BERTH;
}

static bool is_on_picture(const wall_t *wall, point_t on_device)
{
    const float edge = 1 + PIECE_SHARE;
    const point_t at = wall_from_device(wall, on_device);
    return fabsf(at.x) <= edge && fabsf(at.y) <= edge;
}

static bool may_draw(const wall_t *wall, point_t from, point_t to)
{
    return is_on_picture(wall, from) && is_on_picture(wall, to) &&
           !keep_out_touches(&wall->rig->laser, from, to, clearance(wall->rig));
}

static point_t to_picture(const wall_t *wall, point_t on_device)
{
    return within_full_scale(wall_from_device(wall, on_device));
}

// Tests the line in short pieces, and joins a few at a time, since a pincushion bends it.
static void add_device_line(display_list_t *list, const wall_t *wall, point_t from, point_t to)
{
    const rig_t *rig = wall->rig;
    const point_t middle = rig_to_device(rig, (point_t){ 0, 0 });
    const point_t reach = { PICTURE_REACH * rig->size, PICTURE_REACH * rig->size };
    if (!clip_to_box(&from, &to, point_sub(middle, reach), point_add(middle, reach))) {
        return;
    }
    const int count = (int)ceilf(point_distance(from, to) / (PIECE_SHARE * rig->size));
    point_t start = from;
    int joined = 0;
    for (int i = 1; i <= count; i++) {
        const point_t end = i == count ? to : point_lerp(from, to, (float)i / (float)count);
        if (!may_draw(wall, start, end)) {
            joined = 0;
        } else if (joined % PIECES_PER_SEGMENT > 0 && !list->overflowed) {
            list->segments[list->count - 1].to = to_picture(wall, end);
            joined++;
        } else {
            display_list_add_line(list, to_picture(wall, start), to_picture(wall, end), WHITE);
            joined++;
        }
        start = end;
    }
}

void zone_pen_line(display_list_t *list, const rig_t *rig, point_t from, point_t to)
{
    const wall_t wall = wall_make(rig);
    add_device_line(list, &wall, wall_to_device(&wall, from), wall_to_device(&wall, to));
}

static point_t beside(point_t at, float angle_rad, float distance)
{
    return point_add(at, (point_t){ distance * cosf(angle_rad), distance * sinf(angle_rad) });
}

// Goes along one hand of the outline, and round each corner that turns away from that hand.
static void add_offset(display_list_t *list, const wall_t *wall, const keep_out_t *zone, float hand)
{
    const float distance = OUTLINE_WIDENING * clearance(wall->rig);
    const size_t count = zone->corner_count;
    for (size_t i = 0; i < count; i++) {
        const point_t from = zone->corners[i], to = zone->corners[(i + 1) % count];
        const point_t along = point_sub(to, from);
        const point_t next = point_sub(zone->corners[(i + 2) % count], to);
        const float normal_rad = atan2f(along.y, along.x) + hand * PI_F / 2;
        point_t pen = beside(to, normal_rad, distance);
        add_device_line(list, wall, beside(from, normal_rad, distance), pen);

        const float turn_rad = atan2f(point_cross(along, next), point_dot(along, next));
        const int sides = (int)ceilf(-hand * turn_rad / (2 * PI_F) * ARC_SIDES);
        for (int side = 1; side <= sides; side++) {
            const point_t end =
                beside(to, normal_rad + turn_rad * (float)side / (float)sides, distance);
            add_device_line(list, wall, pen, end);
            pen = end;
        }
    }
}

void zone_pen_outlines(display_list_t *list, const rig_t *rig)
{
    const wall_t wall = wall_make(rig);
    for (size_t i = 0; i < rig->laser.keep_out_count; i++) {
        // A zone may go round either way. What falls inside it is left out.
        add_offset(list, &wall, &rig->laser.keep_out[i], 1);
        add_offset(list, &wall, &rig->laser.keep_out[i], -1);
    }
}

static bool is_clear(const wall_t *wall, point_t from, point_t to)
{
    return !keep_out_touches(&wall->rig->laser, wall_to_device(wall, from),
                             wall_to_device(wall, to), clearance(wall->rig));
}

bool zone_pen_reaches(const rig_t *rig, point_t at)
{
    const wall_t wall = wall_make(rig);
    return is_clear(&wall, at, at);
}

void zone_pen_erase(display_list_t *list, size_t first, const rig_t *rig)
{
    const wall_t wall = wall_make(rig);
    size_t kept = first;
    for (size_t i = first; i < list->count; i++) {
        if (is_clear(&wall, list->segments[i].from, list->segments[i].to)) {
            list->segments[kept] = list->segments[i];
            kept++;
        }
    }
    list->count = kept;
}
