#include "input/model/model.h"

#include "input/animation.h"
#include "vector/box.h"

// A drag across the whole screen is half a turn.
static const float DRAG_RAD_A_UNIT = PI_F / 2;

// The fit has changed once the model has been dragged this far.
static const float LOOSENING_RAD = 0.4f;

enum { STEPS_A_REDUCED_SEGMENT = 250 };

void model_free(model_t *model)
{
    wireframe_free(&model->wireframe);
    solid_free(&model->solid);
    display_list_free(&model->start);
    *model = (model_t){ 0 };
}

size_t model_bytes(const model_t *model)
{
    const solid_t *solid = &model->solid;
    return model->wireframe.count * sizeof(wireframe_edge_t) +
           solid->vertex_count * sizeof(vertex_t) + solid->triangle_count * sizeof(triangle_t) +
           solid->edge_count * sizeof(solid_edge_t) + model->start.count * sizeof(segment_t);
}

double model_turns_at(const model_t *model, double time_s)
{
    return model->turn_s != 0 ? fmod(time_s / fabs(model->turn_s), 1) : 0;
}

void model_drag(const model_t *model, model_pose_t *pose, point_t by)
{
    // It stops at the poles, past which dragging sideways would work backwards.
    const float pole_rad = fmaxf(PI_F / 2, fabsf(model->tilt_rad));
    const point_t to_rad = point_add(pose->dragged_rad, point_scale(by, DRAG_RAD_A_UNIT));
    pose->dragged_rad = (point_t){
        fmodf(to_rad.x, 2 * PI_F),
        clampf(to_rad.y, model->tilt_rad - pole_rad, model->tilt_rad + pole_rad),
    };
    pose->loosened = fminf(1, pose->loosened + point_length(by) * DRAG_RAD_A_UNIT / LOOSENING_RAD);
}

// The scale at which the model stays on the screen at any angle.
static float loose_scale(const model_t *model)
{
    const float sine = model->is_parallel ? 0 : model->reach / CAMERA_DISTANCE;
    return model->reach > 0 ? FITTED_EXTENT * sqrtf(1 - sine * sine) / model->reach : 1;
}

camera_t model_camera(const model_t *model, model_pose_t pose)
{
    const float turned_rad = 2 * PI_F * (model->turn_s < 0 ? -pose.turns : pose.turns);
    camera_t camera = camera_at(model->round_rad - turned_rad - pose.dragged_rad.x,
                                model->tilt_rad - pose.dragged_rad.y, model->is_parallel);
    camera.scale = model->fit.x_axis.x * (1 - pose.loosened) + loose_scale(model) * pose.loosened;
    camera.shift = point_scale(model->fit.origin, 1 - pose.loosened);
    return camera;
}

static void shrink_onto_screen(display_list_t *list)
{
    box_t bounds = { { 0, 0 }, { 0, 0 } };
    for (size_t i = 0; i < list->count; i++) {
        box_include(&bounds, list->segments[i].from);
        box_include(&bounds, list->segments[i].to);
    }
    const float reach =
        fmaxf(fmaxf(-bounds.low.x, -bounds.low.y), fmaxf(bounds.high.x, bounds.high.y));
    if (reach > FITTED_EXTENT) {
        const transform_t smaller = transform_make((point_t){ 0, 0 }, FITTED_EXTENT / reach, 0);
        display_list_transform(list, 0, &smaller, colour_grey(1));
    }
}

static reduction_t on_screen(reduction_t reduction, const camera_t *camera)
{
    reduction.moved_by *= camera->scale;
    return reduction;
}

// Cuts the list down to what can be planned in time, and adds that to the losses so far.
static reduction_t bound(const model_t *model, reduction_t so_far, model_scratch_t *scratch)
{
    if (scratch->list.count <= model->most_segments) {
        return so_far;
    }
    reduction_t more;
    problem_t problem;
    scratch->grid.steps += scratch->list.count * STEPS_A_REDUCED_SEGMENT;
    if (!line_grid_has_time(&scratch->grid)) {
        return so_far;
    }
    if (!reduce_frame(&scratch->reducer, &scratch->list, model->most_segments, &more, &problem)) {
        scratch->list.overflowed = true;
    }
    more.before += so_far.before - so_far.after;
    more.dropped += so_far.dropped;
    more.share_dropped += so_far.share_dropped * (1 - more.share_dropped);
    more.moved_by += so_far.moved_by;
    return more;
}

// False if that took too many steps.
static bool render_solid(const model_t *model, const camera_t *camera, model_scratch_t *scratch,
                         reduction_t *reduction)
{
    const solid_view_t view = {
        .has_every_edge = model->lines == LINES_VISIBLE && !model->has_net,
        .most_steps = model->most_steps,
    };
    solid_draw(&model->solid, &view, camera, scratch);
    *reduction = bound(model, on_screen(model->solid_reduction, camera), scratch);
    return line_grid_has_time(&scratch->grid);
}

reduction_t model_render(const model_t *model, model_pose_t pose, model_scratch_t *scratch)
{
    const camera_t camera = model_camera(model, pose);
    reduction_t reduction;
    if (model->lines == LINES_ALL || !render_solid(model, &camera, scratch, &reduction)) {
        display_list_clear(&scratch->list);
        wireframe_draw(&model->wireframe, &camera, &scratch->list);
        reduction = on_screen(model->wireframe_reduction, &camera);
    }
    if (pose.loosened > 0) {
        shrink_onto_screen(&scratch->list);
    }
    return reduction;
}

reduction_t model_draw(const model_t *model, model_pose_t pose, model_scratch_t *scratch,
                       display_list_t *list)
{
    if (model->turn_s == 0 && pose.loosened == 0) {
        display_list_append(list, &model->start);
        return model->start_reduction;
    }
    const reduction_t reduction = model_render(model, pose, scratch);
    display_list_append(list, &scratch->list);
    list->overflowed |= scratch->list.overflowed;
    return reduction;
}
