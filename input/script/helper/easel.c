#include "input/script/helper/easel.h"

// A show can shrink a picture twentyfold, and no further.
static const double FURTHEST = 100;

static vector_t turn(const basis_t *basis, vector_t start, vector_t v)
{
    return along(along(along(start, basis->x_axis, v.x), basis->y_axis, v.y), basis->z_axis, v.z);
}

vector_t basis_apply(const basis_t *basis, vector_t v)
{
    return turn(basis, basis->origin, v);
}

basis_t basis_after(const basis_t *second, const basis_t *first)
{
    const vector_t zero = { 0 };
    return (basis_t){ turn(second, zero, first->x_axis), turn(second, zero, first->y_axis),
                      turn(second, zero, first->z_axis), basis_apply(second, first->origin) };
}

basis_t basis_turned(vector_t axis, double angle_rad)
{
    const double c = cos(angle_rad), s = sin(angle_rad);
    return (basis_t){
        .x_axis = along((vector_t){ c, s * axis.z, -s * axis.y }, axis, (1 - c) * axis.x),
        .y_axis = along((vector_t){ -s * axis.z, c, s * axis.x }, axis, (1 - c) * axis.y),
        .z_axis = along((vector_t){ s * axis.y, -s * axis.x, c }, axis, (1 - c) * axis.z),
    };
}

void easel_look(easel_t *easel, const viewpoint_t *viewpoint)
{
    basis_t view = BASIS_PLAIN;
    view.origin = along(view.origin, viewpoint->position, -1);
    const basis_t turns[] = { basis_turned((vector_t){ 0, 1, 0 }, -viewpoint->yaw_rad),
                              basis_turned((vector_t){ 1, 0, 0 }, -viewpoint->pitch_rad),
                              basis_turned((vector_t){ 0, 0, 1 }, -viewpoint->roll_rad) };
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        view = basis_after(&turns[i], &view);
    }
    easel->lens = (lens_t){ view, 1 / tan(viewpoint->field_of_view_rad / 2), viewpoint->near };
    solids_clear(&easel->solids);
}

void easel_clear(easel_t *easel)
{
    display_list_clear(&easel->list);
    easel->pen = (pen_t){ .colour = colour_grey(1), .priority = PRIORITY_NORMAL };
    easel->transforms = (transforms_t){ BASIS_PLAIN, BASIS_PLAIN };
    easel->depth = 0;
    easel->clips = false;
    easel_look(easel, &VIEWPOINT_USUAL);
}

// Keeps the part of a line on which dot(normal, v) + offset is not negative. False if that is
// nothing, or only the point at which a line touches, which would be a bright dot.
static bool keep_side(vector_t *from, vector_t *to, vector_t normal, double offset)
{
    const double start = dot_product(normal, *from) + offset;
    const double end = dot_product(normal, *to) + offset;
    if (start >= 0 && end >= 0) {
        return true;
    }
    if (start <= 0 && end <= 0) {
        return false;
    }
    // Measured from the end that stays, since the other may be too far away to keep its digits.
    if (start < 0) {
        *from = along(*to, along(*from, *to, -1), end / (end - start));
    } else {
        *to = along(*from, along(*to, *from, -1), start / (start - end));
    }
    return true;
}

// Keeps what lies within `offset` + `spread` * -z of the z axis, along both x and y.
static bool keep_within(vector_t *from, vector_t *to, double offset, double spread)
{
    static const point_t SIDES[] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        if (!keep_side(from, to, (vector_t){ SIDES[i].x, SIDES[i].y, -spread }, offset)) {
            return false;
        }
    }
    return true;
}

static bool keep_between(vector_t *from, vector_t *to, vector_t low, vector_t high)
{
    return keep_side(from, to, (vector_t){ 1, 0, 0 }, -low.x) &&
           keep_side(from, to, (vector_t){ -1, 0, 0 }, high.x) &&
           keep_side(from, to, (vector_t){ 0, 1, 0 }, -low.y) &&
           keep_side(from, to, (vector_t){ 0, -1, 0 }, high.y);
}

static double reach_of(vector_t from, vector_t to)
{
    return fabs(from.x) + fabs(from.y) + fabs(from.z) + fabs(to.x) + fabs(to.y) + fabs(to.z);
}

static point_t flatten(vector_t v)
{
    return (point_t){ (float)fmax(-FURTHEST, fmin(v.x, FURTHEST)),
                      (float)fmax(-FURTHEST, fmin(v.y, FURTHEST)) };
}

bool easel_line(easel_t *easel, vector_t from, vector_t to, pen_t pen)
{
    from = basis_apply(&easel->transforms.flat, from);
    to = basis_apply(&easel->transforms.flat, to);
    const double reach = reach_of(from, to);
    if (easel->clips && isfinite(reach) &&
        !keep_between(&from, &to, easel->clip_low, easel->clip_high)) {
        return true;
    }
    if (reach <= FURTHEST) {
        display_list_add_line(&easel->list, (point_t){ (float)from.x, (float)from.y },
                              (point_t){ (float)to.x, (float)to.y }, pen);
    } else if (isfinite(reach) && keep_within(&from, &to, FURTHEST, 0)) {
        display_list_add_line(&easel->list, flatten(from), flatten(to), pen);
    }
    return isfinite(reach);
}

static vector_t before_lens(const easel_t *easel, vector_t v)
{
    return basis_apply(&easel->lens.from_world, basis_apply(&easel->transforms.solid, v));
}

static vector_t through_lens(const lens_t *lens, vector_t v)
{
    const double scale = lens->focal_length / -v.z;
    return (vector_t){ v.x * scale, v.y * scale, 0 };
}

bool easel_solid_line(easel_t *easel, vector_t from, vector_t to, pen_t pen)
{
    const lens_t *lens = &easel->lens;
    from = before_lens(easel, from);
    to = before_lens(easel, to);
    if (!isfinite(reach_of(from, to))) {
        return false;
    }
    if (!keep_side(&from, &to, (vector_t){ 0, 0, -1 }, -lens->near) ||
        !keep_within(&from, &to, 0, 1 / lens->focal_length)) {
        return true;
    }
    stretch_t seen[MAX_SOLIDS + 1];
    const size_t count = solids_leave(&easel->solids, from, to, seen);
    bool is_finite = true;
    for (size_t i = 0; i < count; i++) {
        // Each end is measured from itself, so that one that is not cut still meets the next line.
        const vector_t start = along(from, along(to, from, -1), seen[i].start);
        const vector_t end = along(to, along(from, to, -1), 1 - seen[i].end);
        is_finite &= easel_line(easel, through_lens(lens, start), through_lens(lens, end), pen);
    }
    return is_finite;
}

bool easel_add_solid(easel_t *easel, vector_t *corners, size_t corner_count)
{
    for (size_t i = 0; i < corner_count; i++) {
        corners[i] = before_lens(easel, corners[i]);
    }
    return solids_add(&easel->solids, corners, corner_count);
}

bool easel_project(const easel_t *easel, vector_t point, vector_t *seen)
{
    point = before_lens(easel, point);
    if (!(-point.z >= easel->lens.near)) {
        return false;
    }
    *seen = through_lens(&easel->lens, point);
    seen->z = -point.z;
    return true;
}
