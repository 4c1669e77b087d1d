#include "engine/check/meter.h"

#include "vector/laser/wall.h"
#include "vector/model/picture_error.h"

static const float WALL_PIECE_LENGTH = 0.1f;

bool meter_init(meter_t *meter, const rig_t *rig, problem_t *problem)
{
    *meter = (meter_t){ 0 };
    if (!rig_model_init(&meter->model, rig)) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

void meter_free(meter_t *meter)
{
    rig_model_free(&meter->model);
    display_list_free(&meter->on_wall);
}

bool meter_follow(meter_t *meter, const beam_frame_t *frame, problem_t *problem)
{
    if (!rig_model_run(&meter->model, frame->samples, frame->count, &meter->path)) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

float meter_peak_speed_per_s(const meter_t *meter)
{
    const rig_t *rig = &meter->model.rig;
    const beam_path_t *path = &meter->path;
    float peak = 0;
    for (size_t i = 1; rig_traits(rig)->has_mirrors && i < path->count; i++) {
        const point_t step = point_sub(rig_to_device(rig, path->spots[i].at),
                                       rig_to_device(rig, path->spots[i - 1].at));
        peak = fmaxf(peak, fmaxf(fabsf(step.x), fabsf(step.y)) / path->step_s);
    }
    return peak;
}

// The model shows a laser's keystone, so the picture that was meant gets it too.
static const display_list_t *meant(meter_t *meter, const display_list_t *list)
{
    const rig_t *rig = &meter->model.rig;
    if (!rig_traits(rig)->has_mirrors) {
        return list;
    }
    const wall_t wall = wall_make(rig);
    display_list_clear(&meter->on_wall);
    for (size_t i = 0; i < list->count; i++) {
        segment_t s = list->segments[i];
        if (!clip_to_box(&s.from, &s.to, (point_t){ -1, -1 }, (point_t){ 1, 1 })) {
            continue;
        }
        const int pieces = 1 + (int)(point_distance(s.from, s.to) / WALL_PIECE_LENGTH);
        point_t from = rig_from_device(rig, wall_to_device(&wall, s.from));
        for (int piece = 1; piece <= pieces; piece++) {
            const point_t along = point_lerp(s.from, s.to, (float)piece / (float)pieces);
            const point_t to = rig_from_device(rig, wall_to_device(&wall, along));
            display_list_add_line(&meter->on_wall, from, to, s.pen);
            from = to;
        }
    }
    return &meter->on_wall;
}

bool meter_score(meter_t *meter, const display_list_t *list, double *error, problem_t *problem)
{
    picture_score_t score;
    if (!picture_score(meant(meter, list), &meter->path, &score)) {
        return FAIL(problem, "out of memory");
    }
    *error = score.error;
    return true;
}
