#include "input/gpla_scene.h"

// No product of a few such numbers overflows a double.
static const double LARGEST_NUMBER = 1e30;

static const double LEAST_DEPTH = 1e-9;

enum { VIEW_PLANES = 5 };

void gpla_scene_free(gpla_scene_t *scene)
{
    animation_free(&scene->animation);
    display_list_free(&scene->frame);
}

bool gpla_check_number(double value, problem_t *problem)
{
    if (isnan(value) || fabs(value) > LARGEST_NUMBER) {
        return FAIL(problem, "%g is not a number from -%g to %g", value, LARGEST_NUMBER,
                    LARGEST_NUMBER);
    }
    return true;
}

static double apply_row(const double row[4], const double xyz[3])
{
    return row[0] * xyz[0] + row[1] * xyz[1] + row[2] * xyz[2] + row[3];
}

// The camera looks along -Z.
static seen_point_t see(const gpla_scene_t *scene, const double xyz[3])
{
    return (seen_point_t){ .x = -scene->focal_length * apply_row(&scene->matrix[0], xyz),
                           .y = -scene->focal_length * apply_row(&scene->matrix[4], xyz),
                           .depth = -apply_row(&scene->matrix[8], xyz) };
}

// Negative outside. The planes go through the camera and the edges of the screen, and the last is
// the camera's own.
static double margin_within(seen_point_t p, size_t plane)
{
    const double margins[VIEW_PLANES] = { p.depth - p.x, p.depth + p.x, p.depth - p.y,
                                          p.depth + p.y, p.depth - LEAST_DEPTH };
    return margins[plane];
}

static seen_point_t part_way(seen_point_t from, seen_point_t to, double share)
{
    return (seen_point_t){ from.x + share * (to.x - from.x), from.y + share * (to.y - from.y),
                           from.depth + share * (to.depth - from.depth) };
}

// Cuts before the division by depth, which would throw an end behind the camera to the wrong side.
// Returns whether anything is left.
static bool cut_to_view(seen_point_t *from, seen_point_t *to, bool *was_cut)
{
    for (size_t plane = 0; plane < VIEW_PLANES; plane++) {
        const double at_from = margin_within(*from, plane), at_to = margin_within(*to, plane);
        *was_cut |= at_from < 0 || at_to < 0;
        if (at_from < 0 && at_to < 0) {
            return false;
        }
        if (at_from < 0) {
            *from = part_way(*to, *from, at_to / (at_to - at_from));
        } else if (at_to < 0) {
            *to = part_way(*from, *to, at_from / (at_from - at_to));
        }
    }
    return true;
}

// Rounding may have left it a little outside a plane.
static point_t project(seen_point_t p)
{
    const double depth = fmax(p.depth, fmax(LEAST_DEPTH, fmax(fabs(p.x), fabs(p.y))));
    return (point_t){ (float)(p.x / depth), (float)(p.y / depth) };
}

static bool add_line(gpla_scene_t *scene, seen_point_t from, seen_point_t to, problem_t *problem)
{
    bool was_cut = false;
    const bool is_seen = cut_to_view(&from, &to, &was_cut);
    if (was_cut) {
        findings_add(&scene->findings, FINDING_OUT_OF_VIEW, 0);
    }
    if (!is_seen) {
        return true;
    }
    if (scene->frame.count == GPLA_MAX_FRAME_SEGMENTS) {
        return FAIL(problem, "a frame may have at most %d segments; simplify the line art",
                    GPLA_MAX_FRAME_SEGMENTS);
    }
    display_list_add_line(&scene->frame, project(from), project(to),
                          (pen_t){ .colour = colour_grey(1) });
    if (scene->frame.overflowed) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

bool gpla_scene_add_vertex(gpla_scene_t *scene, const double xyz[3], problem_t *problem)
{
    const seen_point_t from = scene->last;
    scene->last = see(scene, xyz);
    scene->stroke_vertices++;
    if (scene->stroke_vertices == 1) {
        return true;
    }
    return add_line(scene, from, scene->last, problem);
}

bool gpla_scene_end_stroke(gpla_scene_t *scene, problem_t *problem)
{
    const bool is_dot = scene->stroke_vertices == 1;
    scene->stroke_vertices = 0;
    if (!is_dot) {
        return true;
    }
    return add_line(scene, scene->last, scene->last, problem);
}

bool gpla_scene_end_frame(gpla_scene_t *scene, problem_t *problem)
{
    const bool added = animation_add_frame(&scene->animation, &scene->frame, problem);
    display_list_clear(&scene->frame);
    return added;
}
