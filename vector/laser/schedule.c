#include "vector/laser/schedule.h"

#include <stdlib.h>

#include "base/array.h"
#include "vector/laser/pace.h"

#define SLACK 0.85f         // along a straight line; see fit_add_target
#define END_WEIGHT 0.5f     // of a stroke's two ends, against 1 for a place within it
#define LANDING_JERK 0.003f // the price of jerk just before a stroke
#define LEAST_JERK 1.5e-4f  // and everywhere else
#define CLIPPED_INK 0.06f   // the share of the light that the fastest samples may fall short by

// A sample starts to fade when it misses by a distance in this range, and at twice that is dark.
#define LEAST_FADE_MISS 0.02f
#define MOST_FADE_MISS 0.08f

// A move with this much more ink than length is a dot or a speck, whose light goes by time alone.
#define SPECK_RATIO 4

enum { POWER_SEARCH_STEPS = 12 };

void schedule_free(schedule_t *schedule)
{
    free(schedule->slots);
    *schedule = (schedule_t){ 0 };
}

static float ink_after(const galvo_move_t *move)
{
    return move->ink_before + move->ink;
}

// Walks from `move` to the move of its stroke that holds `ink`.
static const galvo_move_t *move_at(const galvo_move_t *move, const galvo_move_t *last, float ink)
{
    while (ink < move->ink_before) {
        move--;
    }
    while (move < last && ink >= ink_after(move)) {
        move++;
    }
    return move;
}

static point_t point_at(const galvo_move_t *move, float ink)
{
    return point_lerp(move->from, move->to, clampf((ink - move->ink_before) / move->ink, 0, 1));
}

static void fill_stroke(schedule_slot_t *slots, size_t count, const galvo_move_t *move,
                        const galvo_move_t *last, float duration_s)
{
    float ink = 0, passed_s = 0;
    for (size_t i = 0; i < count; i++) {
        slots[i].move = move;
        slots[i].last_move = last;
        slots[i].from_ink = ink;
        const float end_s = duration_s * (float)(i + 1) / (float)count;
        for (; move < last && passed_s + move->duration_s < end_s; move++) {
            passed_s += move->duration_s;
        }
        const float reached = move->ink_before + move->ink * pace_progress(move, end_s - passed_s);
        ink = i + 1 == count ? ink_after(last) : clampf(reached, ink, INFINITY);
        slots[i].to_ink = ink;
    }
}

static size_t nearest_at_least(float value, size_t least)
{
    const size_t nearest = (size_t)lroundf(value);
    return nearest > least ? nearest : least;
}

bool schedule_make(schedule_t *schedule, const galvo_route_t *route, size_t count)
{
    if (!ARRAY_RESERVE(schedule->slots, schedule->capacity, count)) {
        return false;
    }
    schedule->count = count;
    for (size_t i = 0; i < count; i++) {
        schedule->slots[i] = (schedule_slot_t){ .heat_price = 1 };
    }

    float duration_s = 0;
    for (size_t i = 0; i < route->count; i++) {
        duration_s += move_played_s(&route->moves[i]);
    }

    // Each jump and stroke takes its share of what is left, so rounding never adds up.
    const galvo_move_t *end = route->moves + route->count;
    size_t used = 0;
    for (const galvo_move_t *jump = route->moves, *last; jump < end; jump = last + 1) {
        float stroke_s = 0, played_s = 0;
        for (last = jump; last + 1 < end && !move_is_jump(last + 1); last++) {
            stroke_s += last[1].duration_s;
            played_s += move_played_s(last + 1);
        }
        const size_t left = count - SCHEDULE_TAIL - used;
        if (left < 2) {
            break;
        }
        const float both_s = move_played_s(jump) + played_s;
        const float per_s = (float)left / (last + 1 == end ? both_s : fmaxf(duration_s, both_s));
        const size_t both = nearest_at_least(both_s * per_s, 2);
        size_t lit = nearest_at_least(played_s * per_s, 1);
        lit = lit < both ? lit : both - 1;
        used += both;
        fill_stroke(schedule->slots + used - lit, lit, jump + 1, last, stroke_s);
        duration_s -= both_s;
    }
    return true;
}

static const galvo_move_t *middle_move(const schedule_slot_t *slot)
{
    return move_at(slot->move, slot->last_move, (slot->from_ink + slot->to_ink) / 2);
}

static const galvo_move_t *ending_move(const schedule_slot_t *slot)
{
    return slot[1].move ? slot[1].move : slot->last_move;
}

// Headings that disagree make a shorter slack, so that the beam cannot slide out of a corner.
static point_t slack_between(const galvo_move_t *a, const galvo_move_t *b)
{
    return point_scale(point_add(a->heading, b->heading), SLACK / 2);
}

// Scanners that are not quite the model are still settling when a stroke begins. A soft landing,
// over the time for which they remember, leaves them less to settle.
static void charge_effort(const schedule_t *schedule, galvo_fit_t *fit, point_t heat_price)
{
    const float memory = expf(-1 / fit->memory_samples);
    float landing = 0;
    for (size_t i = schedule->count; i-- > 0;) {
        const schedule_slot_t *slot = &schedule->slots[i];
        const bool lit = i > 0 && slot[-1].move;
        landing = lit ? LANDING_JERK : clampf(landing * memory, LEAST_JERK, LANDING_JERK);
        fit_add_effort(fit, i, point_scale(heat_price, slot->heat_price),
                       lit ? LEAST_JERK : landing);
        fit_hold_command(fit, i, slot->edge);
    }
}

void schedule_aim(const schedule_t *schedule, galvo_fit_t *fit, point_t heat_price)
{
    charge_effort(schedule, fit, heat_price);
    const point_t taut = { 0, 0 };
    for (size_t i = 1; i + 1 < schedule->count; i++) {
        const schedule_slot_t *slot = &schedule->slots[i];
        if (!slot->move) {
            continue;
        }
        const galvo_move_t *middle = middle_move(slot);
        const galvo_move_t *ending = ending_move(slot);
        const point_t start = point_at(slot->move, slot->from_ink);
        if (slot[-1].move) {
            fit_add_target(fit, i, PHASE_START, start, slack_between(middle_move(slot - 1), middle),
                           1);
        } else {
            fit_add_target(fit, i, PHASE_START, start, taut, END_WEIGHT);
        }
        fit_add_target(fit, i, PHASE_MIDDLE, point_at(middle, (slot->from_ink + slot->to_ink) / 2),
                       slack_between(slot->move, ending), 1);
        if (!slot[1].move) {
            fit_add_target(fit, i + 1, PHASE_START, ending->to, taut, END_WEIGHT);
        }
    }
}

void schedule_slide(schedule_t *schedule)
{
    for (size_t i = 2; i < schedule->count; i++) {
        schedule_slot_t *slot = &schedule->slots[i], *before = slot - 1;
        if (!slot->move || !before->move) {
            continue;
        }
        const galvo_move_t *move = slot->move;
        const point_t miss = point_sub(before->reached, point_at(move, slot->from_ink));
        const bool slides = move->ink < SPECK_RATIO * move->length;
        const float ahead = slides ? point_dot(miss, move->heading) / move->length : 0;
        slot->from_ink = clampf(slot->from_ink + ahead * move->ink, before->from_ink, slot->to_ink);
        before->to_ink = slot->from_ink;
        slot->move = move_at(move, slot->last_move, slot->from_ink);
    }
}

// The ink that a sample at full power lays down: as little as leaves few samples short of theirs.
static float ink_at_full_power(const schedule_t *schedule)
{
    float total = 0, low = 0, high = 0;
    for (size_t i = 0; i < schedule->count; i++) {
        const float ink = schedule->slots[i].to_ink - schedule->slots[i].from_ink;
        total += ink;
        high = ink > high ? ink : high;
    }
    for (int step = 0; step < POWER_SEARCH_STEPS; step++) {
        const float middle = (low + high) / 2;
        float clipped = 0;
        for (size_t i = 0; i < schedule->count; i++) {
            const schedule_slot_t *slot = &schedule->slots[i];
            clipped += clampf(slot->to_ink - slot->from_ink - middle, 0, INFINITY);
        }
        if (clipped > CLIPPED_INK * total) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return high;
}

// The mean colour of the moves that a slot covers.
static colour_t slot_colour(const schedule_slot_t *slot)
{
    colour_t sum = { 0 };
    for (const galvo_move_t *move = slot->move;
         move <= slot->last_move && move->ink_before < slot->to_ink; move++) {
        const float covered = clampf(ink_after(move), slot->from_ink, slot->to_ink) -
                              clampf(move->ink_before, slot->from_ink, slot->to_ink);
        const colour_t part = colour_scale(move->colour, covered / (slot->to_ink - slot->from_ink));
        sum = (colour_t){ sum.r + part.r, sum.g + part.g, sum.b + part.b };
    }
    return sum;
}

// How far the mirrors are from where a lit slot should start or end.
static float slot_miss(const schedule_slot_t *slot)
{
    const float start = point_distance(slot[-1].reached, point_at(slot->move, slot->from_ink));
    const float end = point_distance(slot->reached, point_at(ending_move(slot), slot->to_ink));
    return start > end ? start : end;
}

// An overloaded picture misses everywhere, and is better blurred than gone.
static float fade_from(const schedule_t *schedule)
{
    float sum = 0, lit = 0;
    for (size_t i = 1; i + 1 < schedule->count; i++) {
        if (schedule->slots[i].move) {
            sum += slot_miss(&schedule->slots[i]);
            lit++;
        }
    }
    return clampf(1.5f * sum / lit, LEAST_FADE_MISS, MOST_FADE_MISS);
}

void schedule_paint(const schedule_t *schedule, beam_sample_t *samples)
{
    const float full = ink_at_full_power(schedule), fade = fade_from(schedule);
    for (size_t i = 1; i + 1 < schedule->count; i++) {
        const schedule_slot_t *slot = &schedule->slots[i];
        const float ink = slot->to_ink - slot->from_ink;
        if (slot->move && ink > 0) {
            const float trust = clampf(2 - slot_miss(slot) / fade, 0, 1);
            samples[i].colour = colour_scale(slot_colour(slot), trust * clampf(ink / full, 0, 1));
        }
    }
}
