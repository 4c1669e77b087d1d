#include "vector/laser/galvo_trace.h"

#include "vector/laser/commands.h"
#include "vector/laser/delays.h"
#include "vector/laser/diodes.h"
#include "vector/laser/guard.h"
#include "vector/laser/pace.h"

// Cruising speeds, as shares of the top speed.
#define COMFORTABLE_SPEED 0.28f
#define LEAST_SPEED 0.7f

// Shares of the time that the pace asks for.
#define LEAST_SQUEEZE 0.75f // corners are still corners
#define MOST_SQUEEZE 0.62f  // figures can still be told apart

// However much it is squeezed, a stroke takes one dark sample and one lit.
#define LEAST_STROKE_SAMPLES 2.0f

// What a turn and the coasting part of a jump cost, against their time from rest to rest.
#define TURN_COST 0.4f
#define LENGTH_COST 0.3f

void galvo_tracer_free(galvo_tracer_t *tracer)
{
    galvo_route_free(&tracer->route);
    schedule_free(&tracer->schedule);
    fit_free(&tracer->fit);
}

// In samples, so that the costs can be weighed against a frame.
route_costs_t galvo_route_costs(const rig_t *rig)
{
    const galvo_pace_t pace = pace_make(rig);
    const float rate_hz = (float)rig->rate_hz;
    const float kick = pace.corner_kick / pace.accel * rate_hz;
    return (route_costs_t){
        .per_jump = kick,
        .per_root_length = sqrtf(6 * rig->size / pace.jump_accel) * rate_hz,
        .per_length = LENGTH_COST * rig->size / pace.top_speed * rate_hz,
        .per_turn = TURN_COST * kick,
    };
}

// About how many samples a frame needs after its last stroke.
static size_t tail_samples(const rig_t *rig)
{
    const point_t late_s = delays_light_late_s(rig);
    const float span_s = fmaxf(fmaxf(late_s.x, late_s.y), 0) - fminf(fminf(late_s.x, late_s.y), 0);
    return SCHEDULE_TAIL + (size_t)ceilf(span_s * (float)rig->rate_hz);
}

demand_t galvo_demand(const rig_t *rig, const route_t *route)
{
    const float rate_hz = (float)rig->rate_hz;
    const size_t tail = tail_samples(rig);
    const float stroke_s = LEAST_STROKE_SAMPLES / rate_hz;
    const float comfortable_s = pace_estimate_s(rig, route, COMFORTABLE_SPEED, stroke_s);
    const float least_s =
        fminf(LEAST_SQUEEZE * pace_estimate_s(rig, route, LEAST_SPEED, stroke_s / LEAST_SQUEEZE),
              comfortable_s);
    const size_t comfortable = tail + (size_t)(comfortable_s * rate_hz);
    return (demand_t){ .comfortable = comfortable,
                       .least = tail + (size_t)(least_s * rate_hz),
                       .ample = comfortable };
}

// A dot takes as long as a line with its ink.
static float plain_length(const galvo_move_t *move)
{
    return fmaxf(move->length, move->ink);
}

// Constant speed along lines and jumps alike, with no thought for the mirrors.
static void trace_plainly(const galvo_route_t *route, beam_sample_t *samples, size_t count)
{
    float whole = 0;
    for (size_t i = 0; i < route->count; i++) {
        whole += plain_length(&route->moves[i]);
    }
    const galvo_move_t *move = route->moves, *last = move + route->count - 1;
    float passed = 0;
    for (size_t i = 0; i < count; i++) {
        const float along = whole * (float)(i + 1) / (float)count;
        while (move < last && passed + plain_length(move) < along) {
            passed += plain_length(move);
            move++;
        }
        const float share = clampf((along - passed) / plain_length(move), 0, 1);
        samples[i] = (beam_sample_t){ point_lerp(move->from, move->to, share), move->colour };
    }
}

// The first picture waits for the guard's dark start, or a file of one frame would lack a piece.
static size_t wait_for_guard(galvo_tracer_t *tracer, const rig_t *rig, size_t count)
{
    const size_t dark = (size_t)ceilf(GUARD_DARK_START_S * (float)rig->rate_hz);
    const size_t left = dark > tracer->warm_samples ? dark - tracer->warm_samples : 0;
    const size_t wait = left < count ? left : count;
    tracer->warm_samples += wait;
    return wait;
}

// Times the route. One that is far too long would only blur, so its parts take turns: it flickers.
static float pace_what_fits(galvo_tracer_t *tracer, const rig_t *rig, float available_s)
{
    galvo_route_t *route = &tracer->route;
    const float duration_s = pace_route(route, rig, available_s);
    if (available_s >= MOST_SQUEEZE * duration_s) {
        return duration_s;
    }
    const size_t parts = (size_t)ceilf(duration_s / available_s);
    const float part_s = duration_s / (float)parts, part = (float)(tracer->turn % parts);
    tracer->turn++;
    galvo_route_cut(route, part * part_s, (part + 1) * part_s);
    return pace_route(route, rig, available_s);
}

static bool trace_for_mirrors(galvo_tracer_t *tracer, const rig_t *rig, beam_sample_t *samples,
                              size_t count)
{
    const float rate_hz = (float)rig->rate_hz;
    const size_t wait = wait_for_guard(tracer, rig, count);
    const point_t start = tracer->servo.command;
    tracer->model = servo_model_make(rig);
    fit_tune(&tracer->fit, rig);
    const knot_blends_t *blends = tracer->fit.blends;
    const delays_t delays = delays_make(blends[AXIS_X].wait_samples, blends[AXIS_Y].wait_samples);
    const size_t dark = wait + delays_span(delays) + SCHEDULE_TAIL;
    size_t drawn = 0;
    commands_rest(tracer, rig, samples, wait);
    if (count >= dark + 2) {
        const size_t room = count - dark;
        const float duration_s = pace_what_fits(tracer, rig, (float)room / rate_hz);
        // A short route leaves time over, of which rounding may need a sample for each move.
        const size_t wanted = (size_t)(duration_s * rate_hz) + tracer->route.count;
        if (wanted > 0) {
            drawn = SCHEDULE_TAIL + (wanted < room ? wanted : room);
        }
    }
    if (drawn > 0) {
        if (!schedule_make(&tracer->schedule, &tracer->route, drawn) ||
            !fit_reserve(&tracer->fit, drawn)) {
            return false;
        }
        commands_refine(tracer, rig, samples + wait, count);
        schedule_paint(&tracer->schedule, samples + wait);
    }
    commands_rest(tracer, rig, samples + wait + drawn, count - wait - drawn);
    delays_apply(delays, start, samples, count);
    return true;
}

bool galvo_trace(galvo_tracer_t *tracer, const rig_t *rig, const route_t *route,
                 beam_sample_t *samples, size_t count)
{
    const point_t start = tracer->servo.command;
    if (!galvo_route_make(&tracer->route, rig, route, start)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        samples[i] = (beam_sample_t){ .at = start };
    }
    if (rig->corrections) {
        if (!trace_for_mirrors(tracer, rig, samples, count)) {
            return false;
        }
    } else if (tracer->route.count > 0 && count > 0) {
        trace_plainly(&tracer->route, samples, count);
        samples[count - 1].colour = colour_grey(0);
        const point_t end = samples[count - 1].at;
        tracer->servo = (servo_t){ mirror_at_rest(end.x), mirror_at_rest(end.y), end };
    }
    diodes_drive(&rig->laser, samples, count);
    return true;
}
