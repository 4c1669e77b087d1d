#include "engine/pipeline.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool pipeline_init(pipeline_t *pipeline, const output_t *output, double seconds,
                   reporter_t reporter, problem_t *problem)
{
    const size_t most = rig_max_frame_samples(&output->rig);
    *pipeline = (pipeline_t){
        .output = output,
        .rig = output->rig,
        .reporter = reporter,
        .planned = calloc(most, sizeof(beam_sample_t)),
        .guarded = calloc(most, sizeof(beam_sample_t)),
        .samples_wanted =
            seconds > 0 ? (uint64_t)llround(seconds * output->rig.rate_hz) : UINT64_MAX,
    };
    return (pipeline->planned && pipeline->guarded &&
            planner_init(&pipeline->planner, &pipeline->rig)) ||
           FAIL(problem, "out of memory");
}

void pipeline_set_device(pipeline_t *pipeline, sink_t device, const char *spec,
                         interlock_t *interlock)
{
    pipeline->device = device;
    if (pipeline->rig.kind == RIG_LASER) {
        pipeline->interlock = interlock;
        pipeline->laser = interlock_add_laser(interlock, device, spec);
    }
}

void pipeline_blank(pipeline_t *pipeline)
{
    if (pipeline->interlock) {
        pipeline->device.ops->blank(pipeline->device.self);
    }
}

static void adjust(pipeline_t *pipeline, const rig_t *rig)
{
    pipeline->rig = *rig;
    planner_adjust(&pipeline->planner, rig);
    if (pipeline->device.ops && pipeline->device.ops->adjust) {
        pipeline->device.ops->adjust(pipeline->device.self, rig);
    }
}

// Cuts out an output's own part of the canvas.
static void frame_part(const output_t *output, const display_list_t *whole, display_list_t *part)
{
    display_list_clear(part);
    for (const segment_t *s = whole->segments; s < whole->segments + whole->count; s++) {
        point_t from = transform_point(output->framing, s->from);
        point_t to = transform_point(output->framing, s->to);
        const bool is_dot = point_equal(from, to);
        // A line that only touches the edge must not become a bright dot there.
        if (clip_to_box(&from, &to, point_scale(output->reach, -1), output->reach) &&
            (is_dot || !point_equal(from, to))) {
            display_list_add_line(part, from, to, s->pen);
        }
    }
}

static const display_list_t *list_of(const pipeline_t *pipeline, const picture_t *picture)
{
    return picture->samples ? NULL : pipeline->output->framing ? &pipeline->framed : &picture->list;
}

bool pipeline_plan(pipeline_t *pipeline, const picture_t *picture, plan_t *plan, problem_t *problem)
{
    if (picture->new_rig) {
        adjust(pipeline, picture->new_rig);
    }
    if (picture->samples) {
        assert(picture->sample_count <= rig_max_frame_samples(&pipeline->rig));
        memcpy(pipeline->planned, picture->samples,
               picture->sample_count * sizeof *pipeline->planned);
        *plan = (plan_t){ .samples = pipeline->planned, .count = picture->sample_count };
        return true;
    }
    if (pipeline->output->framing) {
        frame_part(pipeline->output, &picture->list, &pipeline->framed);
    }
    return planner_plan(&pipeline->planner, list_of(pipeline, picture), plan) ||
           FAIL(problem, "out of memory while planning %zu segments", picture->list.count);
}

static beam_frame_t guarded(pipeline_t *pipeline, guard_t *guard, bool armed, beam_frame_t frame)
{
    if (pipeline->rig.kind == RIG_LASER) {
        memcpy(pipeline->guarded, frame.samples, frame.count * sizeof *frame.samples);
        guard_apply(guard, &pipeline->rig, armed, pipeline->guarded, frame.count);
        frame.samples = pipeline->guarded;
    }
    return frame;
}

static bool send_to_device(pipeline_t *pipeline, const beam_frame_t *planned, problem_t *problem)
{
    const sink_t *device = &pipeline->device;
    if (pipeline->rig.kind != RIG_LASER) {
        return device->ops->write(device->self, planned, problem);
    }
    const bool may_light = interlock_begin_frame(pipeline->interlock, pipeline->laser);
    const beam_frame_t frame = guarded(pipeline, &pipeline->device_guard, may_light, *planned);
    const bool written = device->ops->write(device->self, &frame, problem);
    interlock_end_frame(pipeline->interlock);
    return written;
}

bool pipeline_send(pipeline_t *pipeline, const picture_t *picture, const plan_t *plan,
                   problem_t *problem)
{
    const uint64_t room = pipeline->samples_wanted - pipeline->samples_sent;
    const beam_frame_t planned = { .samples = plan->samples,
                                   .count = plan->count < room ? plan->count : (size_t)room,
                                   .list = list_of(pipeline, picture),
                                   .cut_short = plan->count > room };
    pipeline->samples_sent += planned.count;
    if (pipeline->device.ops && !send_to_device(pipeline, &planned, problem)) {
        return false;
    }
    const beam_frame_t frame =
        pipeline->sink_count ? guarded(pipeline, &pipeline->sink_guard, true, planned) : planned;
    for (const rider_t *rider = pipeline->sinks; rider < pipeline->sinks + pipeline->sink_count;
         rider++) {
        if (!(picture->repeat && rider->skips_repeats) &&
            !rider->sink.ops->write(rider->sink.self, &frame, problem)) {
            return false;
        }
    }
    return true;
}

bool pipeline_close_device(pipeline_t *pipeline, problem_t *problem)
{
    const sink_t device = pipeline->device;
    interlock_t *interlock = pipeline->interlock;
    pipeline->device = (sink_t){ 0 };
    pipeline->interlock = NULL;
    if (interlock) {
        return interlock_close_laser(interlock, pipeline->laser, problem);
    }
    return !device.ops || device.ops->close(device.self, problem);
}

bool pipeline_close(pipeline_t *pipeline, problem_t *problem)
{
    problem_t later;
    bool closed = pipeline_close_device(pipeline, problem);
    for (size_t i = 0; i < pipeline->sink_count; i++) {
        const sink_t *sink = &pipeline->sinks[i].sink;
        closed &= sink->ops->close(sink->self, closed ? problem : &later);
    }
    planner_free(&pipeline->planner);
    display_list_free(&pipeline->framed);
    free(pipeline->planned);
    free(pipeline->guarded);
    *pipeline = (pipeline_t){ 0 };
    return closed;
}
