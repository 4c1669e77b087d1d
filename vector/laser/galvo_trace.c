#include "vector/laser/galvo_trace.h"

#include "vector/laser/diodes.h"

void galvo_tracer_free(galvo_tracer_t *tracer)
{
    course_free(&tracer->course);
}

route_costs_t galvo_route_costs(const rig_t *rig)
{
    (void)rig;
    return (route_costs_t){
        .per_jump = 1.5f, .per_root_length = 14, .per_length = 2, .per_turn = 1.2f
    };
}

galvo_budget_t galvo_budget(const rig_t *rig, const route_t *route)
{
    float periods = 1;
    for (size_t i = 1; i < route->count; i++) {
        const float length =
            rig->size * point_distance(route->points[i - 1].at, route->points[i].at);
        periods +=
            colour_is_lit(route->points[i].colour) ? 0.05f + 2 * length : 1.5f * sqrtf(length);
    }
    const float samples = periods * (float)rig->rate_hz / rig->laser.scanner.natural_hz;
    return (galvo_budget_t){ (size_t)samples, (size_t)(0.6f * samples) };
}

// Constant speed along lines and jumps alike, with no thought for the mirrors.
static void trace_plainly(const course_t *course, beam_sample_t *samples, size_t count)
{
    float whole = 0;
    for (size_t i = 0; i < course->count; i++) {
        whole += fmaxf(course->legs[i].length, course->legs[i].ink);
    }
    const leg_t *leg = course->legs, *last = leg + course->count - 1;
    float passed = 0;
    for (size_t i = 0; i < count; i++) {
        const float along = whole * (float)(i + 1) / (float)count;
        while (leg < last && passed + fmaxf(leg->length, leg->ink) < along) {
            passed += fmaxf(leg->length, leg->ink);
            leg++;
        }
        const float share = clampf((along - passed) / fmaxf(leg->length, leg->ink), 0, 1);
        samples[i] = (beam_sample_t){ point_lerp(leg->from, leg->to, share), leg->colour };
    }
}

bool galvo_trace(galvo_tracer_t *tracer, const rig_t *rig, const route_t *route,
                 beam_sample_t *samples, size_t count)
{
    if (!course_lay(&tracer->course, rig, route, tracer->servo.command)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        samples[i] = (beam_sample_t){ .at = tracer->servo.command };
    }
    if (tracer->course.count > 0 && count > 0) {
        trace_plainly(&tracer->course, samples, count);
        samples[count - 1].colour = colour_grey(0);
        tracer->servo.command = samples[count - 1].at;
    }
    diodes_drive(&rig->laser, samples, count);
    return true;
}
