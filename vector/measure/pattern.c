#include "vector/measure/pattern.h"

#include <stdlib.h>

#include "vector/laser/guard.h"

#define ROW_END 0.7f // rows and columns run from one ring to the next
#define INNER_ROW 0.62f
#define TALLEST_STEP 0.14f
#define CODE_FIRST_X 0.91f
#define CODE_PITCH 0.05f
#define RING_TURNS 1.15f // slow mirrors close the ring too
#define DASH_SHARE 0.4f  // of the time from one dash to the next

#define CARD_BEAT 6.0f
#define CARD_HALF_WIDTH 0.9f // a card is linear, so any width would do
#define LEAST_BEAT 6.0f

// How long things take, in beats.
typedef struct {
    float ring, steps, dashes, rule, symbol;
    float move, move_per_root_length, settle;
} timing_t;

// The moves between parts ask less of the mirrors than scanners of half the pace can give. On a
// card they can be seen, so they are quick, and the steps are swept fast to spread their ringing.
static const timing_t MIRROR_TIMING = { 6.5f, 9, 8, 5, 1.5f, 0.4f, 2.2f, 0.6f };
static const timing_t CARD_TIMING = { 4.6f, 4, 8, 6, 1.2f, 0.3f, 0.8f, 0 };

// When a row steps, as shares of its length. The two differ, so that no view can be taken for
// another.
enum { ROW_STEPS = 5 };
static const float RHYTHMS[2][ROW_STEPS] = { { 0.1f, 0.345f, 0.475f, 0.73f, 0.845f },
                                             { 0.12f, 0.23f, 0.49f, 0.62f, 0.87f } };

typedef struct {
    measuring_pattern_t *pattern;
    const rig_t *rig;
    const timing_t *timing;
    point_t start, at;
    bool out_of_memory;
} builder_t;

void measuring_pattern_free(measuring_pattern_t *pattern)
{
    free(pattern->samples);
    *pattern = (measuring_pattern_t){ 0 };
}

const pattern_part_t *measuring_pattern_part(const measuring_pattern_t *pattern, part_kind_t kind)
{
    const pattern_part_t *part = pattern->parts;
    while (part->kind != kind) {
        part++;
    }
    return part;
}

static size_t samples_in(const builder_t *builder, float beats)
{
    return (size_t)ceilf(beats * builder->pattern->beat);
}

static void add(builder_t *builder, point_t at, bool lit)
{
    measuring_pattern_t *pattern = builder->pattern;
    if (!ARRAY_RESERVE(pattern->samples, pattern->capacity, pattern->count + 1)) {
        builder->out_of_memory = true;
        return;
    }
    const bool shines = lit || !rig_blanks(builder->rig);
    pattern->samples[pattern->count++] = (beam_sample_t){ at, colour_grey(shines ? 1 : 0) };
    builder->at = at;
}

static float eased(float share)
{
    share = clampf(share, 0, 1);
    return share * share * (3 - 2 * share);
}

static void add_move(builder_t *builder, point_t to)
{
    const timing_t *timing = builder->timing;
    const point_t from = builder->at;
    const float beats =
        timing->move + timing->move_per_root_length * sqrtf(point_distance(from, to));
    const size_t moving = samples_in(builder, beats);
    for (size_t i = 1; i <= moving + samples_in(builder, timing->settle); i++) {
        add(builder, point_lerp(from, to, eased((float)i / (float)moving)), false);
    }
}

static void begin_part(builder_t *builder, part_kind_t kind, point_t start)
{
    measuring_pattern_t *pattern = builder->pattern;
    if (pattern->count == 0) {
        builder->start = start;
    } else {
        add_move(builder, start);
    }
    pattern->parts[pattern->part_count] = (pattern_part_t){ kind, .first = pattern->count };
}

static void end_part(builder_t *builder)
{
    measuring_pattern_t *pattern = builder->pattern;
    pattern->parts[pattern->part_count].end = pattern->count;
    pattern->part_count++;
}

static point_t on_ring(point_t corner, float turns)
{
    const point_t outwards = { cosf(2 * PI_F * turns), sinf(2 * PI_F * turns) };
    return point_add(point_scale(corner, RING_PLACE), point_scale(outwards, RING_RADIUS));
}

// It goes anticlockwise. Turns count from its right.
static void add_ring(builder_t *builder, point_t corner, float first_turn)
{
    begin_part(builder, PART_RING, on_ring(corner, first_turn));
    const size_t count = samples_in(builder, builder->timing->ring);
    for (size_t i = 1; i <= count; i++) {
        add(builder, on_ring(corner, first_turn + RING_TURNS * (float)i / (float)count), true);
    }
    end_part(builder);
}

// A sweep that steps from side to side, by `step` at first.
typedef struct {
    point_t from, to, step;
    float beats;
    const float *rhythm;
    size_t step_count;
} step_row_t;

static void add_step_row(builder_t *builder, const step_row_t *row)
{
    begin_part(builder, PART_STEPS, point_add(row->from, point_scale(row->step, -0.5f)));
    const size_t count = samples_in(builder, row->beats);
    size_t taken = 0;
    for (size_t i = 1; i <= count; i++) {
        const float share = (float)i / (float)count;
        if (taken < row->step_count && share > row->rhythm[taken]) {
            taken++;
        }
        const point_t aside = point_scale(row->step, taken % 2 ? 0.5f : -0.5f);
        add(builder, point_add(point_lerp(row->from, row->to, share), aside), true);
    }
    end_part(builder);
}

static void add_steps(builder_t *builder, point_t from, point_t to, size_t rhythm)
{
    const bool has_mirrors = rig_traits(builder->rig)->has_mirrors;
    const float height =
        has_mirrors ? pattern_spec_value(&builder->pattern->spec, LEVEL_STEP) : TALLEST_STEP;
    const point_t step = from.y == to.y ? (point_t){ 0, height } : (point_t){ height, 0 };
    add_step_row(builder, &(step_row_t){ from, to, step, builder->timing->steps, RHYTHMS[rhythm],
                                         ROW_STEPS });
}

static void add_line(builder_t *builder, part_kind_t kind, point_t from, point_t to, float beats)
{
    begin_part(builder, kind, from);
    const size_t count = samples_in(builder, beats);
    for (size_t i = 0; i < count; i++) {
        const float dashes = DASHES_IN_ROW * ((float)i + 0.5f) / (float)count;
        const bool in_dash = fabsf(dashes - floorf(dashes) - 0.5f) < DASH_SHARE / 2;
        add(builder, point_lerp(from, to, (float)(i + 1) / (float)count),
            kind != PART_DASHES || in_dash);
    }
    end_part(builder);
}

static point_t code_point(float symbols, float value)
{
    return (point_t){ CODE_FIRST_X - CODE_PITCH * value,
                      ROW_END * (2 * symbols / CODE_SYMBOLS - 1) };
}

point_t measuring_pattern_code_point(size_t symbol, unsigned value)
{
    return code_point((float)symbol + 0.5f, (float)value);
}

static void add_code(builder_t *builder)
{
    const float changing = 0.45f; // of a symbol's time
    const pattern_code_t code = pattern_spec_encode(&builder->pattern->spec, builder->rig);
    begin_part(builder, PART_CODE, code_point(0, (float)code.symbols[0]));
    const size_t count = samples_in(builder, CODE_SYMBOLS * builder->timing->symbol);
    for (size_t i = 1; i <= count; i++) {
        const float symbols = CODE_SYMBOLS * (float)i / (float)count;
        const size_t border = (size_t)clampf(roundf(symbols), 1, CODE_SYMBOLS - 1);
        const float before = (float)code.symbols[border - 1], after = (float)code.symbols[border];
        const float share = eased((symbols - (float)border) / changing + 0.5f);
        add(builder, code_point(symbols, before + share * (after - before)), true);
    }
    end_part(builder);
}

// Takes the beam from rest to rest, as fast as the spec says.
static void add_flick_leg(builder_t *builder, point_t to)
{
    const pattern_spec_t *spec = &builder->pattern->spec;
    const float periods = pattern_spec_value(spec, LEVEL_PACE) / (float)builder->rig->rate_hz;
    const float per_width = periods / builder->pattern->half_width;
    const float top_speed = pattern_spec_value(spec, LEVEL_SPEED) * per_width;
    const float accel = pattern_spec_value(spec, LEVEL_ACCEL) * per_width * periods;
    // Each new sample jerks a moving mirror, which takes some of its acceleration.
    const float ripple_per_speed = 2 * PI_F * PI_F * periods * periods;

    const point_t from = builder->at;
    const float length = point_distance(from, to);
    float speed = 0;
    for (float left = length; left > 0 && !builder->out_of_memory;) {
        speed += fmaxf(accel - ripple_per_speed * speed, accel / 4);
        const float braking_speed = sqrtf(2 * accel * left + accel * accel / 4) - accel / 2;
        speed = fminf(fminf(speed, top_speed), fmaxf(braking_speed, accel / 2));
        left = fmaxf(left - speed, 0);
        add(builder, point_lerp(to, from, left / length), true);
    }
}

static void add_stay(builder_t *builder, float beats)
{
    for (size_t i = samples_in(builder, beats); i > 0; i--) {
        add(builder, builder->at, true);
    }
}

// One mirror goes out by `reach` and back, while the other sweeps.
static void add_flick(builder_t *builder, part_kind_t kind, point_t from, point_t reach,
                      point_t sweep)
{
    measuring_pattern_t *pattern = builder->pattern;
    begin_part(builder, kind, from);
    const size_t first = pattern->count;
    add_stay(builder, 0.4f);
    add_flick_leg(builder, point_add(from, reach));
    add_flick_leg(builder, from);
    add_stay(builder, 1.6f);
    for (size_t i = first; i < pattern->count; i++) {
        const float share = (float)(i + 1 - first) / (float)(pattern->count - first);
        pattern->samples[i].at = point_add(pattern->samples[i].at, point_scale(sweep, share));
    }
    builder->at = point_add(from, sweep);
    end_part(builder);
}

static void add_middle(builder_t *builder)
{
    if (rig_traits(builder->rig)->has_mirrors) {
        // Weak mirrors overshoot as they come back, so they do it away from the code and the
        // dashes.
        add_flick(builder, PART_FLICK_X, (point_t){ -0.42f, -0.66f }, (point_t){ 1.08f, 0 },
                  (point_t){ 0, 0.92f });
        add_flick(builder, PART_FLICK_Y, (point_t){ -0.3f, 0.4f }, (point_t){ 0, -1.08f },
                  (point_t){ 0.92f, 0 });
        return;
    }
    static const float ONE_STEP[] = { 0.4f }, PULSE[] = { 0.35f, 0.45f };
    const point_t step = { 0, 0.3f };
    add_step_row(builder,
                 &(step_row_t){ { -0.4f, -0.46f }, { 0.62f, -0.46f }, step, 2.6f, ONE_STEP, 1 });
    add_step_row(builder,
                 &(step_row_t){ { 0.62f, 0.17f }, { -0.4f, 0.17f }, step, 2.6f, PULSE, 2 });
}

// It goes round the edge and then inwards, so that the moves between parts are short.
static void add_parts(builder_t *builder)
{
    const timing_t *timing = builder->timing;
    const float end = ROW_END, outer = RING_PLACE, inner = INNER_ROW;
    add_steps(builder, (point_t){ -outer, -end }, (point_t){ -outer, end }, 1);
    add_ring(builder, (point_t){ -1, 1 }, 0.8f);
    add_steps(builder, (point_t){ -end, outer }, (point_t){ end, outer }, 0);
    add_ring(builder, (point_t){ 1, 1 }, 0.55f);
    add_line(builder, PART_RULE, (point_t){ RULE_X, end }, (point_t){ RULE_X, -end }, timing->rule);
    add_ring(builder, (point_t){ 1, -1 }, 0.3f);
    add_line(builder, PART_DASHES, (point_t){ end, -0.96f }, (point_t){ -end, -0.96f },
             timing->dashes);
    add_ring(builder, (point_t){ -1, -1 }, 0.92f);
    add_line(builder, PART_DASHES, (point_t){ -end, -0.82f }, (point_t){ end, -0.82f },
             timing->dashes);
    add_code(builder);
    add_steps(builder, (point_t){ 0.66f, inner }, (point_t){ -end, inner }, 1);
    add_steps(builder, (point_t){ -inner, 0.42f }, (point_t){ -inner, -end }, 0);
    add_middle(builder);
}

bool measuring_pattern_draw(measuring_pattern_t *pattern, const pattern_spec_t *spec,
                            const rig_t *rig)
{
    builder_t builder = { .pattern = pattern, .rig = rig, .timing = &CARD_TIMING };
    *pattern = (measuring_pattern_t){ .spec = *spec,
                                      .samples = pattern->samples,
                                      .capacity = pattern->capacity,
                                      .beat = CARD_BEAT,
                                      .half_width = CARD_HALF_WIDTH };
    if (rig_traits(rig)->has_mirrors) {
        const float period = (float)rig->rate_hz / pattern_spec_value(&pattern->spec, LEVEL_PACE);
        pattern->beat = fmaxf(period, LEAST_BEAT);
        pattern->half_width = pattern_spec_value(&pattern->spec, LEVEL_WIDTH);
        builder.timing = &MIRROR_TIMING;
        // It waits for the guard's dark start, so that a file of one repeat is whole.
        while ((float)pattern->count < GUARD_DARK_START_S * (float)rig->rate_hz &&
               !builder.out_of_memory) {
            add(&builder, builder.start, false);
        }
    }
    add_parts(&builder);
    add_move(&builder, builder.start);
    return !builder.out_of_memory;
}
