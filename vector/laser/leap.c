#include "vector/laser/leap.h"

#include "vector/simd.h"

// Where each kind of result starts. The first three have one for each step, as a share of the
// limit.
enum {
    ASKED_SPEED = 0,
    ASKED_ACCEL = LEAP_MOST_STEPS,
    STRAIN = 2 * LEAP_MOST_STEPS,
    END_STATE = 3 * LEAP_MOST_STEPS,
};

static leap_response_t response_to(mirror_t mirror, const galvo_t *galvo, size_t steps)
{
    const galvo_t unlimited = galvo_unlimited(galvo);
    leap_response_t response = { 0 };
    for (size_t i = 0; i < steps; i++) {
        const asked_t asked = mirror_step(&mirror, &unlimited, 0);
        response.results[ASKED_SPEED + i] = asked.speed_per_s / galvo->max_speed_per_s;
        response.results[ASKED_ACCEL + i] = asked.accel_per_s2 / galvo->max_accel_per_s2;
        response.results[STRAIN + i] = mirror.accel_per_s2 / galvo->max_accel_per_s2;
    }
    response.results[END_STATE] = mirror.goal;
    response.results[END_STATE + 1] = mirror.position;
    response.results[END_STATE + 2] = mirror.speed_per_s;
    response.results[END_STATE + 3] = mirror.accel_per_s2;
    return response;
}

leap_t leap_make(const galvo_t *galvo)
{
    const size_t steps =
        galvo->steps_per_sample < LEAP_MOST_STEPS ? galvo->steps_per_sample : LEAP_MOST_STEPS;
    return (leap_t){ .galvo = *galvo,
                     .steps = steps,
                     .responses = { response_to((mirror_t){ .goal = 1 }, galvo, steps),
                                    response_to((mirror_t){ .position = 1 }, galvo, steps),
                                    response_to((mirror_t){ .speed_per_s = 1 }, galvo, steps),
                                    response_to((mirror_t){ .accel_per_s2 = 1 }, galvo, steps) } };
}

// Four of the results of a leap from a state whose places are measured from the command.
static inline float4_t results_from(const leap_response_t *of, mirror_t state, size_t first)
{
    const float4_t by_place = state.goal * float4_load(&of[0].results[first]) +
                              state.position * float4_load(&of[1].results[first]);
    const float4_t by_motion = state.speed_per_s * float4_load(&of[2].results[first]) +
                               state.accel_per_s2 * float4_load(&of[3].results[first]);
    return by_place + by_motion;
}

// Adds the heat of its steps to `heat`. Returns false, and changes nothing, if it meets a limit.
static bool try_leap(const leap_t *leap, mirror_t *mirror, float command, float *heat)
{
    const mirror_t state = { mirror->goal - command, mirror->position - command,
                             mirror->speed_per_s, mirror->accel_per_s2 };
    mask4_t excesses = { 0 };
    for (size_t i = 0; i < STRAIN; i += 4) {
        const float4_t asked = results_from(leap->responses, state, i);
        excesses |= asked * asked > 1;
    }
    if (mask4_any(excesses)) {
        return false;
    }
    float squares = 0;
    for (size_t i = STRAIN; i < END_STATE; i += 4) {
        const float4_t strain = results_from(leap->responses, state, i), square = strain * strain;
        squares = squares + square[0] + square[1] + square[2] + square[3];
    }
    const float4_t end = results_from(leap->responses, state, END_STATE);
    *mirror = (mirror_t){ command + end[0], command + end[1], end[2], end[3] };
    *heat += squares;
    return true;
}

float leap_through_sample(const leap_t *leap, mirror_t *mirror, float command)
{
    const galvo_t *galvo = &leap->galvo;
    float heat = 0;
    size_t left = galvo->steps_per_sample;
    while (left >= leap->steps && try_leap(leap, mirror, command, &heat)) {
        left -= leap->steps;
    }
    for (; left > 0; left--) {
        mirror_step(mirror, galvo, command);
        const float strain = mirror->accel_per_s2 / galvo->max_accel_per_s2;
        heat += strain * strain;
    }
    mirror_settle(mirror, command);
    return heat / (float)galvo->steps_per_sample;
}
