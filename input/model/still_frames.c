#include "input/model/still_frames.h"

// A box shows three of its sides from here.
static const float USUAL_YAW_DEG = -30, USUAL_PITCH_DEG = 20;

style_t still_frames_style(const style_t *style, double time_s)
{
    style_t still = *style;
    if (!style_has(style, STYLE_VIEW)) {
        still.yaw_deg = USUAL_YAW_DEG;
        still.pitch_deg = USUAL_PITCH_DEG;
    }
    still.yaw_deg += (float)fmod(style->turn_deg_per_s * time_s, 360);
    still.turn_deg_per_s = 0;
    still.given |= 1U << STYLE_VIEW;
    return still;
}

void still_frames_place(still_frames_t *frames, model_t *model)
{
    const double *centre = model->centre;
    if (!frames->has_origin) {
        *frames = (still_frames_t){
            true, { centre[0], centre[1], centre[2] }, model->lines, model->lines
        };
    }
    frames->finest = model->lines < frames->finest ? model->lines : frames->finest;
    frames->coarsest = model->lines > frames->coarsest ? model->lines : frames->coarsest;

    const camera_t camera = model_camera(model, (model_pose_t){ 0 });
    const vertex_t moved = { (float)(centre[0] - frames->origin[0]),
                             (float)(centre[1] - frames->origin[1]),
                             (float)(centre[2] - frames->origin[2]) };
    const point_t place = { vertex_dot(moved, camera.right), vertex_dot(moved, camera.up) };
    const float scale = model->radius / camera.scale;
    const transform_t to_file =
        transform_make(point_sub(place, point_scale(camera.shift, scale)), scale, 0);
    display_list_transform(&model->start, 0, &to_file, colour_grey(1));
}
