#include "vector/plan/timeline.h"

#include "vector/array.h"

// A band-limited jump takes a time that grows with the logarithm of its length, since its ringing
// has to die down to the size of the spot. Pauses grow with the speed of the beam.
typedef struct {
    float jump_samples, jump_length;
    float end_pause, corner_pause;
    float pause_speed; // at which pauses are half as long as they can get
} pace_t;

static const pace_t BARE = { 0.7f, 0.04f, 0.1f, 0.2f, 0.01f };
static const pace_t BLANKED = { 0.9f, 0.015f, 1.1f, 0.3f, 0.02f };

// However crowded the frame is, jumps and pauses leave this share of it to the lines.
static const float LEAST_FOR_LINES = 0.4f;

// Brightness from speed goes no lower: a faster line would ring like a jump.
static const float DIMMEST = 0.05f;

enum { CORNERS = 4, LAP_STINTS = 4 * CORNERS, BALLAST_ROUNDS = 24 };
static const float LAP_SIDE_SAMPLES = 6, LAP_PAUSE_SAMPLES = 1;
static const float MOST_BALLAST = 0.6f; // of the frame

static stint_t make_stint(stint_kind_t kind, point_t from, point_t to, float duration)
{
    return (stint_t){
        kind, from, to, point_direction(from, to), point_distance(from, to), .duration = duration
    };
}

static stint_t make_jump(const pace_t *pace, point_t from, point_t to)
{
    const float samples = pace->jump_samples * log1pf(point_distance(from, to) / pace->jump_length);
    return make_stint(STINT_JUMP, from, to, samples);
}

static void add(timeline_t *timeline, stint_t stint)
{
    timeline->stints[timeline->count++] = stint;
}

// Corners count anticlockwise from the top right.
static point_t corner(unsigned index, float reach)
{
    const point_t signs[CORNERS] = { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } };
    return point_scale(signs[index % CORNERS], reach);
}

static unsigned nearest_corner(point_t p)
{
    return p.y >= 0 ? p.x < 0 : 2u + (p.x >= 0);
}

// The lap passes every corner whether it is needed or not, so the jumps that can be seen stay put.
// Corner c is then the stint 1 + 2 * (c - first), counted round. Returns where the lap ends.
static point_t add_lap(timeline_t *timeline, unsigned first, unsigned last, float reach)
{
    for (unsigned c = first;; c++) {
        const point_t at = corner(c, reach);
        add(timeline, make_stint(STINT_AWAY, at, at, LAP_PAUSE_SAMPLES));
        if (c + 1 >= first + CORNERS && c % CORNERS == last) {
            return at;
        }
        add(timeline, make_stint(STINT_AWAY, at, corner(c + 1, reach), LAP_SIDE_SAMPLES));
    }
}

// A line's duration is its ink for now: it becomes time once the speed is known.
static float line_ink(const route_t *route, size_t index, bool blanks)
{
    const float brightness = colour_brightness(route->points[index].colour);
    return route_move_length(route, index) * (blanks ? 1 : fmaxf(brightness, DIMMEST));
}

static void add_pause(timeline_t *timeline, point_t at, float duration)
{
    if (duration > 0.01f) {
        add(timeline, make_stint(STINT_PAUSE, at, at, duration));
    }
}

static void add_strokes(timeline_t *timeline, const route_t *route, const timing_t *timing)
{
    const pace_t *pace = timing->blanks ? &BLANKED : &BARE;
    float ink = 0;
    for (size_t i = 1; i < route->count; i++) {
        ink += line_ink(route, i, timing->blanks);
    }
    const float haste = ink / (ink + pace->pause_speed * (float)timing->count);
    for (size_t i = 1; i < route->count; i++) {
        const waypoint_t *to = &route->points[i];
        if (!colour_is_lit(to->colour)) {
            add(timeline, make_jump(pace, to[-1].at, to->at));
            continue;
        }
        stint_t line =
            make_stint(STINT_LINE, to[-1].at, to->at, line_ink(route, i, timing->blanks));
        line.brightness = colour_brightness(to->colour);
        const stint_t *before = &timeline->stints[timeline->count - 1];
        const float bend = 1 - point_dot(before->heading, line.heading);
        add_pause(timeline, line.from,
                  before->kind == STINT_LINE ? haste * pace->corner_pause * bend : pace->end_pause);
        add(timeline, line);
        if (i + 1 == route->count || !colour_is_lit(to[1].colour)) {
            add_pause(timeline, line.to, pace->end_pause);
        }
    }
}

// A time, and the integral of the beam's position over it.
typedef struct {
    float duration;
    point_t moment;
} mass_t;

static mass_t weigh(const timeline_t *timeline, bool lines)
{
    double duration = 0, x = 0, y = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        const stint_t *stint = &timeline->stints[i];
        if ((stint->kind == STINT_LINE) == lines) {
            duration += stint->duration;
            x += stint->duration * (stint->from.x + stint->to.x) / 2;
            y += stint->duration * (stint->from.y + stint->to.y) / 2;
        }
    }
    return (mass_t){ (float)duration, { (float)x, (float)y } };
}

// Lengthens the stays at the lap's corners until the frame's mean is right. Returns the time added.
static float add_ballast(timeline_t *timeline, const timing_t *timing, mass_t lines, mass_t others)
{
    const float count = (float)timing->count, spare = count - others.duration;
    const point_t wanted = point_sub(point_scale(timing->ballast.mean, count), others.moment);
    const point_t centre = point_scale(lines.moment, 1 / lines.duration);
    point_t pull = { 0 }; // in samples at the edge of the square
    float time = 0;
    for (int round = 0; round < BALLAST_ROUNDS; round++) {
        const point_t missing = point_sub(wanted, point_scale(centre, spare - time));
        pull = point_scale(missing, 1 / timing->ballast.reach);
        time = fminf(fmaxf(fabsf(pull.x), fabsf(pull.y)), MOST_BALLAST * spare);
    }
    // Each diagonal takes its part of the pull at one of its two corners.
    const float needed = fmaxf(fabsf(pull.x), fabsf(pull.y));
    for (size_t c = 0; c < CORNERS && needed > 0; c++) {
        stint_t *stay = &timeline->stints[1 + 2 * c];
        const float part = point_dot(pull, stay->from) / (2 * timing->ballast.reach);
        stay->duration += fmaxf(part, 0) * time / needed;
    }
    return time;
}

static void scale_durations(timeline_t *timeline, bool lines, float factor)
{
    for (size_t i = 0; i < timeline->count; i++) {
        timeline->stints[i].duration *=
            (timeline->stints[i].kind == STINT_LINE) == lines ? factor : 1;
    }
}

static void share_time(timeline_t *timeline, const timing_t *timing)
{
    const float count = (float)timing->count, most = (1 - LEAST_FOR_LINES) * count;
    const mass_t lines = weigh(timeline, true);
    mass_t others = weigh(timeline, false);
    if (others.duration > most) {
        scale_durations(timeline, false, most / others.duration);
        others = weigh(timeline, false);
    }
    float spare = count - others.duration;
    if (timing->ballast.reach > 0) {
        spare -= add_ballast(timeline, timing, lines, others);
    }
    timeline->speed = lines.duration / spare;
    scale_durations(timeline, true, spare / lines.duration);
}

// Goes on from the frame's end as the same frame would.
static bool add_repeat(timeline_t *timeline, const timing_t *timing, stint_t closing)
{
    const size_t frame_stints = timeline->count;
    float time = 0;
    for (size_t i = 0; time <= timing->ahead; i = (i + 1) % frame_stints) {
        if (!ARRAY_RESERVE(timeline->stints, timeline->capacity, timeline->count + 1)) {
            return false;
        }
        add(timeline, i == 0 ? closing : timeline->stints[i]);
        time += timeline->stints[timeline->count - 1].duration;
    }
    return true;
}

bool timeline_build(timeline_t *timeline, const route_t *route, const timing_t *timing)
{
    if (!ARRAY_RESERVE(timeline->stints, timeline->capacity, 3 * route->count + LAP_STINTS)) {
        return false;
    }
    const pace_t *pace = timing->blanks ? &BLANKED : &BARE;
    const point_t start = route->points[0].at, end = route->points[route->count - 1].at;
    const float reach = timing->ballast.reach;
    const unsigned first = nearest_corner(timing->from);
    const point_t opening = reach > 0 ? corner(first, reach) : start;
    timeline->count = 0;
    add(timeline, make_jump(pace, timing->from, opening));
    if (reach > 0) {
        const point_t back = add_lap(timeline, first, nearest_corner(start), reach);
        add(timeline, make_jump(pace, back, start));
    }
    add_strokes(timeline, route, timing);
    share_time(timeline, timing);
    return add_repeat(timeline, timing, make_jump(pace, end, opening));
}
