#include "vector/scope/card_trace.h"

#include <stdlib.h>

// Each round aims the goals at the ink nearest to the path as it stands, then takes some steps.
enum { ROUNDS = 2, STEPS_PER_ROUND = 3 };

// Weights, against 1 for straying across a line. A beam that is early or late along its line only
// makes it a little uneven, and less so the more slowly it goes.
static const float ALONG_SLOW = 0.1f, ALONG_FAST = 0.35f, ALONG_BLANKED = 0.7f;
static const float FAST_SPEED = 0.012f;
static const float LOOSE = 0.0005f, AWAY = 0.002f;

// Light that is further than this from the ink is lost anyway, so its goal loses weight. That lets
// a jump be quick at the cost of the path near it.
static const float JUMP_GRIP = 0.05f, LINE_GRIP = 0.02f;

// Near its ends, in samples, a line's beam may count as being on the line next to it.
static const float CORNER_SAMPLES = 1.5f;

// How much of each moment's light goes to the moments one and two away, so that Z does not ring.
static const float Z_NEAR = 0.25f, Z_FAR = 0.09f;

static const float GUESS_SMOOTHING = 0.5f;

static const uint32_t NO_MOVE = UINT32_MAX;

// What the timeline asks for at one instant.
struct card_moment {
    point_t at;
    uint32_t move;
    uint32_t lines[2]; // before and after, where the beam may as well be
    float due, light;  // brightness as timed, and as smoothed
};

bool card_tracer_init(card_tracer_t *tracer, const rig_t *rig)
{
    const size_t capacity = rig_max_frame_samples(rig);
    *tracer = (card_tracer_t){ 0 };
    tracer->moments =
        calloc(FIT_PHASES * (capacity + FIT_AHEAD + FIT_REACH), sizeof *tracer->moments);
    if (!tracer->moments) {
        return false;
    }
    return card_fit_init(&tracer->fit, capacity);
}

void card_tracer_free(card_tracer_t *tracer)
{
    free(tracer->timeline.moves);
    free(tracer->moments);
    card_fit_free(&tracer->fit);
    *tracer = (card_tracer_t){ 0 };
}

// The line next to move `index` in one direction. From a line, it does not look across a jump.
static uint32_t line_beside(const timeline_t *timeline, size_t index, int direction)
{
    enum { MAX_MOVES_BETWEEN = 3 };
    const bool on_line = timeline->moves[index].kind == MOVE_LINE;
    for (int i = 0; i < MAX_MOVES_BETWEEN; i++) {
        index += (size_t)direction;
        if (index >= timeline->count || (on_line && timeline->moves[index].kind == MOVE_JUMP)) {
            break;
        }
        if (timeline->moves[index].kind == MOVE_LINE) {
            return (uint32_t)index;
        }
    }
    return NO_MOVE;
}

// Reads the timeline at each moment. A moment's light is all that falls in its share of the time.
static void read_timeline(card_tracer_t *tracer, size_t count)
{
    const timeline_t *timeline = &tracer->timeline;
    card_moment_t *moments = tracer->moments;
    for (size_t m = 0; m < count; m++) {
        moments[m].due = 0;
    }
    double start = 0;
    for (size_t i = 0, m = 0; i < timeline->count; i++) {
        const card_move_t *move = &timeline->moves[i];
        const double end = start + FIT_PHASES * (double)move->duration;
        const uint32_t before = line_beside(timeline, i, -1), after = line_beside(timeline, i, 1);
        const double near = move->kind == MOVE_LINE ? FIT_PHASES * CORNER_SAMPLES : INFINITY;
        for (; m < count && (double)m < end; m++) {
            moments[m].at = move_position(move, (float)(((double)m - start) / (end - start)));
            moments[m].move = (uint32_t)i;
            moments[m].lines[0] = (double)m - start < near ? before : NO_MOVE;
            moments[m].lines[1] = end - (double)m < near ? after : NO_MOVE;
        }
        for (size_t k = (size_t)(start + 0.5); k < count && (double)k - 0.5 < end; k++) {
            const double from = start > (double)k - 0.5 ? start : (double)k - 0.5;
            const double to = end < (double)k + 0.5 ? end : (double)k + 0.5;
            moments[k].due += move->brightness * (float)(to - from);
        }
        start = end;
    }
}

static void smooth_light(card_moment_t *moments, size_t count, bool blanks)
{
    for (size_t m = 0; m < count; m++) {
        const float near = moments[m + 1].due + (m > 0 ? moments[m - 1].due : 0);
        const float far = moments[m + 2].due + (m > 1 ? moments[m - 2].due : 0);
        const float own = (1 - 2 * (Z_NEAR + Z_FAR)) * moments[m].due;
        moments[m].light = blanks ? clampf(own + Z_NEAR * near + Z_FAR * far, 0, 1) : 1;
    }
}

// The first guess is the timeline itself, with this share of what lies to either side.
static void guess(card_tracer_t *tracer, size_t count, float smoothing)
{
    const plane_t samples = tracer->fit.samples;
    for (size_t n = 0; n < count; n++) {
        const card_moment_t *moment = &tracer->moments[FIT_PHASES * n];
        const point_t around = point_lerp(moment[n > 0 ? -1 : 0].at, moment[1].at, 0.5f);
        const point_t at = point_lerp(moment->at, around, smoothing);
        samples.x[n] = at.x;
        samples.y[n] = at.y;
    }
    for (ptrdiff_t n = -FIT_PAST; n < 0 && !tracer->started; n++) {
        samples.x[n] = tracer->at.x;
        samples.y[n] = tracer->at.y;
    }
}

// The point of some ink that is nearest to the beam.
typedef struct {
    point_t at;
    point_t heading; // of its line; zero at an end, from where every way leads off the ink
    float distance_squared;
} nearest_ink_t;

static inline void try_move(nearest_ink_t *best, const card_move_t *move, point_t beam)
{
    const float along = point_dot(point_sub(beam, move->from), move->heading);
    const float within = clampf(along, 0, move->length);
    const point_t at = point_add(move->from, point_scale(move->heading, within));
    const float distance_squared = point_dot(point_sub(beam, at), point_sub(beam, at));
    if (distance_squared < best->distance_squared) {
        *best = (nearest_ink_t){ at, along == within ? move->heading : (point_t){ 0 },
                                 distance_squared };
    }
}

typedef struct {
    point_t at, heading;
    float across, along;
} goal_t;

static goal_t choose_goal(const card_move_t *moves, const card_moment_t *moment, point_t beam,
                          float along_weight)
{
    const card_move_t *move = &moves[moment->move];
    if (move->kind == MOVE_AWAY) {
        return (goal_t){ moment->at, .across = AWAY };
    }
    nearest_ink_t ink = { .distance_squared = INFINITY };
    if (move->kind == MOVE_LINE) {
        try_move(&ink, move, beam);
    }
    for (size_t i = 0; i < COUNT_OF(moment->lines); i++) {
        if (moment->lines[i] != NO_MOVE) {
            try_move(&ink, &moves[moment->lines[i]], beam);
        }
    }
    const float grip = move->kind == MOVE_JUMP ? JUMP_GRIP : LINE_GRIP;
    const float held = grip * grip / (grip * grip + ink.distance_squared);
    const float weight = moment->light * held * (move->kind == MOVE_JUMP ? held : 1);
    if (weight < LOOSE) {
        return (goal_t){ moment->at, .across = LOOSE };
    }
    const float early = point_dot(point_sub(moment->at, ink.at), ink.heading);
    const float slide = move->kind == MOVE_JUMP ? 0 : early;
    return (goal_t){ point_add(ink.at, point_scale(ink.heading, slide)), ink.heading, weight,
                     weight * along_weight };
}

static void aim(card_tracer_t *tracer, size_t count, float along_weight)
{
    for (size_t phase = 0; phase < FIT_PHASES; phase++) {
        const plane_t path = tracer->fit.path[phase];
        const goals_t goals = tracer->fit.goals[phase];
        for (size_t n = 0; n < count; n++) {
            const goal_t goal =
                choose_goal(tracer->timeline.moves, &tracer->moments[FIT_PHASES * n + phase],
                            (point_t){ path.x[n], path.y[n] }, along_weight);
            const point_t slack = point_scale(goal.heading, goal.along - goal.across);
            goals.at.x[n] = goal.at.x;
            goals.at.y[n] = goal.at.y;
            goals.weights.xx[n] = goal.across + slack.x * goal.heading.x;
            goals.weights.xy[n] = slack.x * goal.heading.y;
            goals.weights.yy[n] = goal.across + slack.y * goal.heading.y;
        }
    }
}

static void fit_to_lines(card_tracer_t *tracer, size_t count, bool blanks)
{
    const float pace = tracer->timeline.speed / FAST_SPEED;
    const float fast = blanks ? ALONG_BLANKED : ALONG_FAST;
    const float along_weight = ALONG_SLOW + fast * pace * pace / (1 + pace * pace);
    for (int round = 0; round < ROUNDS; round++) {
        card_fit_follow(&tracer->fit, count);
        aim(tracer, count, along_weight);
        card_fit_improve(&tracer->fit, count, STEPS_PER_ROUND);
    }
}

bool card_trace(card_tracer_t *tracer, const rig_t *rig, const route_t *route, centring_t centring,
                size_t count)
{
    const point_t end = route->points[route->count - 1].at;
    if (!tracer->started) {
        tracer->at = end;
    }
    const timeline_desc_t desc = { .from = tracer->at,
                                   .count = count,
                                   .ahead = FIT_AHEAD + FIT_REACH + 1,
                                   .blanks = rig_blanks(rig),
                                   .holds = rig->scope.filter == FILTER_NONE,
                                   .centring = centring };
    if (!timeline_build(&tracer->timeline, route, &desc)) {
        return false;
    }
    const size_t fitted = count + FIT_AHEAD;
    read_timeline(tracer, FIT_PHASES * (fitted + FIT_REACH));
    smooth_light(tracer->moments, FIT_PHASES * fitted, desc.blanks);
    // A card that holds its samples rests at each, so each has to lie on the ink itself.
    guess(tracer, fitted + FIT_REACH, desc.holds ? 0 : GUESS_SMOOTHING);
    if (!desc.holds) {
        fit_to_lines(tracer, fitted, desc.blanks);
    }
    tracer->at = end;
    tracer->started = true;
    return true;
}

void card_tracer_play(card_tracer_t *tracer, beam_sample_t *samples, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        samples[n] = (beam_sample_t){ plane_get(tracer->fit.samples, (ptrdiff_t)n),
                                      colour_grey(tracer->moments[FIT_PHASES * n].light) };
    }
    card_fit_advance(&tracer->fit, count);
}
