#include "engine/pipeline.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool pipeline_init(pipeline_t *pipeline, const output_t *output, double seconds,
                   reporter_t reporter, problem_t *problem)
{
    const size_t most = rig_max_frame_samples(&output->rig);
    *pipeline = (pipeline_t){ .output = output,
                              .rig = output->rig,
                              .reporter = reporter,
                              .planned = calloc(most, sizeof(beam_sample_t)),
                              .guarded = calloc(most, sizeof(beam_sample_t)),
                              .samples_wanted = UINT64_MAX };
    if (seconds > 0) {
        pipeline->samples_wanted = (uint64_t)llround(seconds * output->rig.rate_hz);
    }
    if (!pipeline->planned || !pipeline->guarded ||
        !planner_init(&pipeline->planner, &pipeline->rig)) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

void pipeline_free(pipeline_t *pipeline)
{
    planner_free(&pipeline->planner);
    display_list_free(&pipeline->part);
    free(pipeline->planned);
    free(pipeline->guarded);
    *pipeline = (pipeline_t){ 0 };
}

static bool is_guarded(const pipeline_t *pipeline)
{
    return rig_traits(&pipeline->rig)->hazardous;
}

void pipeline_set_device(pipeline_t *pipeline, sink_t device, const char *name,
                         interlock_t *interlock)
{
    pipeline->device = device;
    pipeline->device_name = name;
    if (is_guarded(pipeline)) {
        pipeline->interlock = interlock;
        pipeline->laser = interlock_add_laser(interlock, device, name);
    }
}

device_summary_t pipeline_device_summary(const pipeline_t *pipeline)
{
    const device_status_t status = pipeline->device.ops->status(pipeline->device.self);
    const char *label = pipeline->output->label;
    const char *state = status.connected ? "connected" : "away";
    return (device_summary_t){ .output = label ? label : "",
                               .sink = pipeline->device_name,
                               .state = pipeline_is_full(pipeline) ? "failed" : state,
                               .underruns = status.underruns };
}

void pipeline_close_device(pipeline_t *pipeline, failures_t *failures)
{
    problem_t problem;
    bool closed = true;
    if (pipeline->interlock) {
        closed = interlock_close_laser(pipeline->interlock, pipeline->laser, &problem);
    } else if (pipeline->device.ops) {
        closed = pipeline->device.ops->close(pipeline->device.self, &problem);
    }
    if (!closed) {
        failures_add(failures, &problem);
    }
    pipeline->device = (sink_t){ 0 };
    pipeline->interlock = NULL;
}

void pipeline_blank(pipeline_t *pipeline)
{
    if (pipeline->interlock) {
        pipeline->device.ops->blank(pipeline->device.self);
    }
}

void pipeline_blank_unless_armed(pipeline_t *pipeline)
{
    if (pipeline->interlock) {
        if (!interlock_begin_frame(pipeline->interlock, pipeline->laser)) {
            pipeline_blank(pipeline);
        }
        interlock_end_frame(pipeline->interlock);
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

static void emulate(const pipeline_t *pipeline, const rig_t *rig)
{
    for (size_t i = 0; i < pipeline->unpaced_count; i++) {
        const sink_t *sink = &pipeline->unpaced[i].sink;
        if (sink->ops->emulate) {
            sink->ops->emulate(sink->self, rig);
        }
    }
}

void pipeline_cut_out_part(const output_t *output, const display_list_t *whole,
                           display_list_t *part)
{
    display_list_clear(part);
    display_list_append(part, whole);
    display_list_transform(part, 0, output->from_canvas, colour_grey(1));
    display_list_clip(part, point_scale(output->reach, -1), output->reach);
}

static const display_list_t *list_of(const pipeline_t *pipeline, const picture_t *picture)
{
    if (picture->samples) {
        return picture->list.count > 0 ? &picture->list : NULL;
    }
    return pipeline->output->from_canvas ? &pipeline->part : &picture->list;
}

bool pipeline_plan(pipeline_t *pipeline, const picture_t *picture, plan_t *plan, problem_t *problem)
{
    if (picture->new_rig) {
        adjust(pipeline, picture->new_rig);
    }
    if (picture->learnt_rig) {
        emulate(pipeline, picture->learnt_rig);
    }
    if (picture->samples) {
        assert(picture->sample_count <= rig_max_frame_samples(&pipeline->rig));
        memcpy(pipeline->planned, picture->samples, picture->sample_count * sizeof(beam_sample_t));
        *plan = (plan_t){ .samples = pipeline->planned, .count = picture->sample_count };
        return true;
    }
    if (pipeline->output->from_canvas) {
        pipeline_cut_out_part(pipeline->output, &picture->list, &pipeline->part);
    }
    if (!planner_plan(&pipeline->planner, list_of(pipeline, picture), plan)) {
        return FAIL(problem, "out of memory while planning %zu segments", picture->list.count);
    }
    return true;
}

static beam_frame_t apply_guard(pipeline_t *pipeline, guard_t *guard, bool armed,
                                const plan_t *plan, beam_frame_t frame)
{
    if (is_guarded(pipeline)) {
        memcpy(pipeline->guarded, frame.samples, frame.count * sizeof *frame.samples);
        guard_apply(guard, &pipeline->rig, armed, pipeline->guarded, frame.count);
        guard_count_kept_out(guard, armed ? plan->kept_out_samples : 0, plan->kept_out_at);
        frame.samples = pipeline->guarded;
    }
    return frame;
}

static bool send_to_device(pipeline_t *pipeline, const plan_t *plan, beam_frame_t planned,
                           beam_frame_t *sent, problem_t *problem)
{
    const sink_t *device = &pipeline->device;
    if (!is_guarded(pipeline)) {
        *sent = planned;
        return device->ops->write(device->self, sent, problem);
    }
    const bool may_light = interlock_begin_frame(pipeline->interlock, pipeline->laser);
    *sent = apply_guard(pipeline, &pipeline->device_guard, may_light, plan, planned);
    const bool written = device->ops->write(device->self, sent, problem);
    interlock_end_frame(pipeline->interlock);
    return written;
}

static bool feeds_only_a_device(const pipeline_t *pipeline)
{
    return pipeline->device.ops && pipeline->unpaced_count == 0;
}

// Never early, so that every output sees a cut in the same refresh.
static uint64_t next_steady_start(const pipeline_t *pipeline)
{
    const double rounding = 1e-4;
    const double exact =
        (double)(pipeline->refreshes + 1) * pipeline->rig.rate_hz / pipeline->steady_hz;
    return (uint64_t)fmax(ceil(exact - rounding), (double)pipeline->samples_sent + 1);
}

// Takes the plan's time from what is left of the run.
static beam_frame_t spend_time(pipeline_t *pipeline, const plan_t *plan)
{
    const uint64_t room = pipeline->samples_wanted - pipeline->samples_sent;
    beam_frame_t frame = { .samples = plan->samples, .count = plan->count };
    if (pipeline->steady_hz > 0) {
        const uint64_t span = next_steady_start(pipeline) - pipeline->samples_sent;
        frame.stand_in = (size_t)(span < room ? span : room);
    } else if (plan->count > room) {
        frame.count = (size_t)room;
        frame.cut_short = true;
    }
    pipeline->samples_sent += beam_frame_span(&frame);
    pipeline->refreshes++;
    pipeline->last_refresh_s = (double)plan->count / pipeline->rig.rate_hz;
    pipeline->last_load = plan->load;
    return frame;
}

bool pipeline_send(pipeline_t *pipeline, const picture_t *picture, const plan_t *plan,
                   beam_frame_t *sent, problem_t *problem)
{
    beam_frame_t planned = spend_time(pipeline, plan);
    planned.list = list_of(pipeline, picture);
    planned.is_empty = planned.list && planned.list->count == 0;
    planned.phosphor = picture->phosphor;
    if (pipeline->device.ops && !send_to_device(pipeline, plan, planned, sent, problem)) {
        return false;
    }
    if (feeds_only_a_device(pipeline)) {
        return true;
    }
    *sent = apply_guard(pipeline, &pipeline->unpaced_guard, true, plan, planned);
    for (size_t i = 0; i < pipeline->unpaced_count; i++) {
        const sink_t *sink = &pipeline->unpaced[i].sink;
        if (picture->repeat && pipeline->unpaced[i].skips_repeats) {
            continue;
        }
        sent->pane = pipeline->unpaced[i].pane;
        if (!sink->ops->write(sink->self, sent, problem)) {
            return false;
        }
    }
    return true;
}

const guard_t *pipeline_guard(const pipeline_t *pipeline)
{
    return feeds_only_a_device(pipeline) ? &pipeline->device_guard : &pipeline->unpaced_guard;
}
