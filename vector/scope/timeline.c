#include "vector/scope/timeline.h"

#include "base/array.h"

// A band-limited jump takes a time that grows with the logarithm of its length, since its ringing
// has to die down to the size of the spot. Pauses grow with the speed of the beam.
typedef struct {
    float jump_samples, jump_length;
    float end_pause, corner_pause;
    float pause_speed; // at which pauses are half as long as they can get
} card_pace_t;

static const card_pace_t BARE = { 0.7f, 0.035f, 0.05f, 0.18f, 0.01f };
static const card_pace_t HELD = { 0, 1, 0, 0, 1 };
static const card_pace_t BLANKED = { 0.9f, 0.015f, 1.1f, 0.3f, 0.02f };

// However crowded the frame is, jumps and pauses leave this share of it to the lines.
static const float LEAST_FOR_LINES = 0.4f;

// Brightness from speed goes no lower: a faster line would ring like a jump.
static const float DIMMEST = 0.05f;

// A lap has up to six sides. Each is a pause at its corner, and then two halves.
enum { CORNERS = 4, SIDE_MOVES = 3, LAP_MOVES = 6 * SIDE_MOVES + 3, CENTRING_ROUNDS = 24 };
static const float LAP_SIDE_SAMPLES = 6, LAP_PAUSE_SAMPLES = 1;
static const float MOST_CENTRING = 0.6f; // of the frame

static const card_pace_t *pace_of(const timeline_desc_t *desc)
{
    if (desc->blanks) {
        return &BLANKED;
    }
    return desc->holds ? &HELD : &BARE;
}

static card_move_t make_move(card_move_kind_t kind, point_t from, point_t to, float duration)
{
    return (card_move_t){
        kind, from, to, point_direction(from, to), point_distance(from, to), .duration = duration
    };
}

static card_move_t make_jump(const card_pace_t *pace, point_t from, point_t to)
{
    const float samples = pace->jump_samples * log1pf(point_distance(from, to) / pace->jump_length);
    return make_move(MOVE_JUMP, from, to, samples);
}

static void add(timeline_t *timeline, card_move_t move)
{
    timeline->moves[timeline->count++] = move;
}

// Corners count anticlockwise from the top right.
static point_t corner(unsigned index, float reach)
{
    const point_t signs[CORNERS] = { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } };
    return point_scale(signs[index % CORNERS], reach);
}

static unsigned nearest_corner(point_t p)
{
    if (p.y >= 0) {
        return p.x < 0 ? 1 : 0;
    }
    return p.x >= 0 ? 3 : 2;
}

// The lap runs along every side whether it is needed or not, so the jumps that can be seen stay
// put. It goes on, the shorter way, to the corner `last`.
static void add_lap(timeline_t *timeline, unsigned first, unsigned last, float reach)
{
    const unsigned step = (last + 1) % CORNERS == first ? CORNERS - 1 : 1;
    for (unsigned side = 0, c = first;; side++, c += step) {
        const point_t from = corner(c, reach), to = corner(c + step, reach);
        add(timeline, make_move(MOVE_AWAY, from, from, LAP_PAUSE_SAMPLES));
        if (side >= CORNERS && c % CORNERS == last) {
            return;
        }
        const point_t middle = point_lerp(from, to, 0.5f);
        add(timeline, make_move(MOVE_AWAY, from, middle, LAP_SIDE_SAMPLES / 2));
        add(timeline, make_move(MOVE_AWAY, middle, to, LAP_SIDE_SAMPLES / 2));
    }
}

// A line's duration is its ink for now: it becomes time once the speed is known.
static float line_ink(const route_t *route, size_t index, bool blanks)
{
    const float brightness = colour_brightness(route->points[index].colour);
    const float length = route_move_length(route, index) * route_slowness(&route->points[index]);
    return length * (blanks ? 1 : fmaxf(brightness, DIMMEST));
}

static void add_pause(timeline_t *timeline, point_t at, float duration)
{
    if (duration > 0.01f) {
        add(timeline, make_move(MOVE_PAUSE, at, at, duration));
    }
}

static void add_strokes(timeline_t *timeline, const route_t *route, const timeline_desc_t *desc)
{
    const card_pace_t *pace = pace_of(desc);
    float ink = 0;
    for (size_t i = 1; i < route->count; i++) {
        ink += line_ink(route, i, desc->blanks);
    }
    const float speed_share = ink / (ink + pace->pause_speed * (float)desc->count);
    for (size_t i = 1; i < route->count; i++) {
        const route_point_t *to = &route->points[i];
        if (!colour_is_lit(to->colour)) {
            add(timeline, make_jump(pace, to[-1].at, to->at));
            continue;
        }
        card_move_t line =
            make_move(MOVE_LINE, to[-1].at, to->at, line_ink(route, i, desc->blanks));
        // Z takes back the light that a slower line would gain.
        line.brightness = colour_brightness(to->colour) / fmaxf(route_slowness(to), 1);
        const card_move_t *before = &timeline->moves[timeline->count - 1];
        const float bend = 1 - point_dot(before->heading, line.heading);
        add_pause(timeline, line.from,
                  before->kind == MOVE_LINE ? speed_share * pace->corner_pause * bend
                                            : pace->end_pause);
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
} time_sum_t;

static time_sum_t sum_time(const timeline_t *timeline, bool lines)
{
    double duration = 0, x = 0, y = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        const card_move_t *move = &timeline->moves[i];
        if ((move->kind == MOVE_LINE) == lines) {
            duration += move->duration;
            x += move->duration * (move->from.x + move->to.x) / 2;
            y += move->duration * (move->from.y + move->to.y) / 2;
        }
    }
    return (time_sum_t){ (float)duration, { (float)x, (float)y } };
}

// A pull is a time multiplied by a place, with the lap's sides at 1. The two half-sides whose
// centres lie to either side of it share it. Resting at a corner would take less time, but could
// burn the phosphor. This is the time for the half from `middle` to `corner_at`.
static float time_on_half(point_t pull, point_t middle, point_t corner_at)
{
    const float out = point_dot(pull, middle);
    const float along = point_dot(pull, point_sub(corner_at, middle));
    return fmaxf(fminf(out / 2 + along, (4 * out - 2 * along) / 3), 0);
}

// The sum of time_on_half over all eight halves.
static float time_on_lap(point_t pull)
{
    const float x = fabsf(pull.x), y = fabsf(pull.y);
    return fmaxf(fmaxf(x, y), 2 * (x + y) / 3);
}

// Slows parts of the lap until the frame's mean is right. Returns the time added.
static float add_centring(timeline_t *timeline, const timeline_desc_t *desc, time_sum_t lines,
                          time_sum_t others)
{
    const float count = (float)desc->count, spare = count - others.duration;
    const float per_reach = 1 / desc->centring.reach;
    const point_t wanted = point_sub(point_scale(desc->centring.mean, count), others.moment);
    const point_t centre = point_scale(lines.moment, 1 / lines.duration);
    point_t pull = { 0 };
    float time = 0;
    for (int round = 0; round < CENTRING_ROUNDS; round++) {
        const point_t missing = point_sub(wanted, point_scale(centre, spare - time));
        pull = point_scale(missing, per_reach);
        // Whole steps would swing to and fro for a picture in a corner.
        time = (time + fminf(time_on_lap(pull), MOST_CENTRING * spare)) / 2;
    }
    const float needed = time_on_lap(pull);
    if (needed == 0) {
        return 0;
    }
    pull = point_scale(pull, time / needed);
    for (size_t side = 0; side < CORNERS; side++) {
        // The opening jump and the side's pause come first.
        card_move_t *halves = &timeline->moves[2 + SIDE_MOVES * side];
        const point_t middle = point_scale(halves[0].to, per_reach);
        halves[0].duration += time_on_half(pull, middle, point_scale(halves[0].from, per_reach));
        halves[1].duration += time_on_half(pull, middle, point_scale(halves[1].to, per_reach));
    }
    return time;
}

static void scale_durations(timeline_t *timeline, bool lines, float factor)
{
    for (size_t i = 0; i < timeline->count; i++) {
        if ((timeline->moves[i].kind == MOVE_LINE) == lines) {
            timeline->moves[i].duration *= factor;
        }
    }
}

static void share_time(timeline_t *timeline, const timeline_desc_t *desc)
{
    const float count = (float)desc->count, most = (1 - LEAST_FOR_LINES) * count;
    const time_sum_t lines = sum_time(timeline, true);
    time_sum_t others = sum_time(timeline, false);
    if (others.duration > most) {
        scale_durations(timeline, false, most / others.duration);
        others = sum_time(timeline, false);
    }
    float spare = count - others.duration;
    if (desc->centring.reach > 0) {
        spare -= add_centring(timeline, desc, lines, others);
    }
    timeline->speed = lines.duration / spare;
    scale_durations(timeline, true, spare / lines.duration);
}

// Goes on from the frame's end as the same frame would.
static bool add_repeat(timeline_t *timeline, const timeline_desc_t *desc, card_move_t closing)
{
    timeline->frame_moves = timeline->count;
    float time = 0;
    for (size_t i = 0; time <= desc->ahead; i = (i + 1) % timeline->frame_moves) {
        if (!ARRAY_RESERVE(timeline->moves, timeline->capacity, timeline->count + 1)) {
            return false;
        }
        add(timeline, i == 0 ? closing : timeline->moves[i]);
        time += timeline->moves[timeline->count - 1].duration;
    }
    return true;
}

bool timeline_build(timeline_t *timeline, const route_t *route, const timeline_desc_t *desc)
{
    if (!ARRAY_RESERVE(timeline->moves, timeline->capacity, 3 * route->count + LAP_MOVES)) {
        return false;
    }
    const card_pace_t *pace = pace_of(desc);
    const point_t start = route->points[0].at, end = route->points[route->count - 1].at;
    const float reach = desc->centring.reach;
    const unsigned first = nearest_corner(desc->from);
    const point_t opening = reach > 0 ? corner(first, reach) : start;
    timeline->count = 0;
    add(timeline, make_jump(pace, desc->from, opening));
    if (reach > 0) {
        const unsigned last = nearest_corner(start);
        add_lap(timeline, first, last, reach);
        add(timeline, make_jump(pace, corner(last, reach), start));
    }
    add_strokes(timeline, route, desc);
    share_time(timeline, desc);
    return add_repeat(timeline, desc, make_jump(pace, end, opening));
}

static span_t span_between(double start, double end)
{
    return (span_t){ (ptrdiff_t)ceil(start), (ptrdiff_t)end };
}

span_t timeline_lap(const timeline_t *timeline)
{
    const double start = timeline->moves[0].duration;
    double end = start;
    for (size_t i = 1; timeline->moves[i].kind == MOVE_AWAY; i++) {
        end += timeline->moves[i].duration;
    }
    return span_shrunk(span_between(start, end), 0);
}

span_t timeline_longest_run(const timeline_t *timeline)
{
    span_t longest = { 0 };
    double start = 0, time = 0;
    for (size_t i = 0; i < timeline->frame_moves; i++) {
        time += timeline->moves[i].duration;
        if (timeline->moves[i].kind == MOVE_JUMP) {
            start = time;
        }
        const span_t run = span_between(start, time);
        longest = span_length(run) > span_length(longest) ? run : longest;
    }
    return longest;
}
