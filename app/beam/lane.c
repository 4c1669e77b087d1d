#include "app/beam/lane.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool lane_init(lane_t *lane, const station_t *station, double seconds, reporter_t reporter,
               problem_t *problem)
{
    const size_t most = rig_max_frame_samples(&station->rig);
    *lane = (lane_t){
        .station = station,
        .rig = station->rig,
        .reporter = reporter,
        .planned = calloc(most, sizeof(beam_sample_t)),
        .guarded = calloc(most, sizeof(beam_sample_t)),
        .samples_wanted =
            seconds > 0 ? (uint64_t)llround(seconds * station->rig.rate_hz) : UINT64_MAX,
    };
    return (lane->planned && lane->guarded && planner_init(&lane->planner, &lane->rig)) ||
           FAIL(problem, "out of memory");
}

void lane_set_device(lane_t *lane, sink_t device, const char *spec, interlock_t *interlock)
{
    lane->device = device;
    if (lane->rig.kind == RIG_LASER) {
        lane->interlock = interlock;
        lane->laser = interlock_add_laser(interlock, device, spec);
    }
}

void lane_blank(lane_t *lane)
{
    if (lane->interlock) {
        lane->device.ops->blank(lane->device.self);
    }
}

static void adjust(lane_t *lane, const rig_t *rig)
{
    lane->rig = *rig;
    planner_adjust(&lane->planner, rig);
    if (lane->device.ops && lane->device.ops->adjust) {
        lane->device.ops->adjust(lane->device.self, rig);
    }
}

// Cuts out a station's own part of the canvas.
static void frame_part(const station_t *station, const display_list_t *whole, display_list_t *part)
{
    display_list_clear(part);
    for (const segment_t *s = whole->segments; s < whole->segments + whole->count; s++) {
        point_t from = transform_point(station->framing, s->from);
        point_t to = transform_point(station->framing, s->to);
        const bool is_dot = point_equal(from, to);
        // A line that only touches the edge must not become a bright dot there.
        if (clip_to_box(&from, &to, point_scale(station->reach, -1), station->reach) &&
            (is_dot || !point_equal(from, to))) {
            display_list_add_line(part, from, to, s->pen);
        }
    }
}

static const display_list_t *list_of(const lane_t *lane, const picture_t *picture)
{
    return picture->samples ? NULL : lane->station->framing ? &lane->framed : &picture->list;
}

bool lane_plan(lane_t *lane, const picture_t *picture, plan_t *plan, problem_t *problem)
{
    if (picture->new_rig) {
        adjust(lane, picture->new_rig);
    }
    if (picture->samples) {
        assert(picture->sample_count <= rig_max_frame_samples(&lane->rig));
        memcpy(lane->planned, picture->samples, picture->sample_count * sizeof *lane->planned);
        *plan = (plan_t){ .samples = lane->planned, .count = picture->sample_count };
        return true;
    }
    if (lane->station->framing) {
        frame_part(lane->station, &picture->list, &lane->framed);
    }
    return planner_plan(&lane->planner, list_of(lane, picture), plan) ||
           FAIL(problem, "out of memory while planning %zu segments", picture->list.count);
}

static beam_frame_t guarded(lane_t *lane, guard_t *guard, bool armed, beam_frame_t frame)
{
    if (lane->rig.kind == RIG_LASER) {
        memcpy(lane->guarded, frame.samples, frame.count * sizeof *frame.samples);
        guard_apply(guard, &lane->rig, armed, lane->guarded, frame.count);
        frame.samples = lane->guarded;
    }
    return frame;
}

static bool send_to_device(lane_t *lane, const beam_frame_t *planned, problem_t *problem)
{
    const sink_t *device = &lane->device;
    if (lane->rig.kind != RIG_LASER) {
        return device->ops->write(device->self, planned, problem);
    }
    const bool may_light = interlock_begin_frame(lane->interlock, lane->laser);
    const beam_frame_t frame = guarded(lane, &lane->device_guard, may_light, *planned);
    const bool written = device->ops->write(device->self, &frame, problem);
    interlock_end_frame(lane->interlock);
    return written;
}

bool lane_send(lane_t *lane, const picture_t *picture, const plan_t *plan, problem_t *problem)
{
    const uint64_t room = lane->samples_wanted - lane->samples_sent;
    const beam_frame_t planned = { .samples = plan->samples,
                                   .count = plan->count < room ? plan->count : (size_t)room,
                                   .list = list_of(lane, picture),
                                   .cut_short = plan->count > room };
    lane->samples_sent += planned.count;
    if (lane->device.ops && !send_to_device(lane, &planned, problem)) {
        return false;
    }
    const beam_frame_t frame =
        lane->rider_count ? guarded(lane, &lane->rider_guard, true, planned) : planned;
    for (const rider_t *rider = lane->riders; rider < lane->riders + lane->rider_count; rider++) {
        if (!(picture->repeat && rider->skips_repeats) &&
            !rider->sink.ops->write(rider->sink.self, &frame, problem)) {
            return false;
        }
    }
    return true;
}

bool lane_close_device(lane_t *lane, problem_t *problem)
{
    const sink_t device = lane->device;
    interlock_t *interlock = lane->interlock;
    lane->device = (sink_t){ 0 };
    lane->interlock = NULL;
    if (interlock) {
        return interlock_close_laser(interlock, lane->laser, problem);
    }
    return !device.ops || device.ops->close(device.self, problem);
}

bool lane_close(lane_t *lane, problem_t *problem)
{
    problem_t later;
    bool closed = lane_close_device(lane, problem);
    for (size_t i = 0; i < lane->rider_count; i++) {
        const sink_t *sink = &lane->riders[i].sink;
        closed &= sink->ops->close(sink->self, closed ? problem : &later);
    }
    planner_free(&lane->planner);
    display_list_free(&lane->framed);
    free(lane->planned);
    free(lane->guarded);
    *lane = (lane_t){ 0 };
    return closed;
}
