#include "vector/laser/knot_blends.h"

#include <string.h>

enum { GOAL, POSITION, SPEED, ACCEL, ORDER };

// Commands are high differences of the knots, for which a mirror_t has too few digits.
typedef struct {
    double state[ORDER];
} free_mirror_t;

// mirror_step without the limits.
static void free_step(free_mirror_t *mirror, const galvo_t *galvo, double command)
{
    double *state = mirror->state;
    state[GOAL] = command + galvo->input_kept * (state[GOAL] - command);
    const double wanted = galvo->position_gain_per_s * (state[GOAL] - state[POSITION]);
    const double drive = galvo->speed_gain_per_s * (wanted - state[SPEED]);
    state[ACCEL] = drive + galvo->coil_kept * (state[ACCEL] - drive);
    state[SPEED] += galvo->step_s * state[ACCEL];
    state[POSITION] += galvo->step_s * state[SPEED];
}

static void hold(free_mirror_t *mirror, const galvo_t *galvo, double command, size_t steps)
{
    for (size_t i = 0; i < steps; i++) {
        free_step(mirror, galvo, command);
    }
}

// A bump's commands are the coefficients of the characteristic polynomial of one sample's motion.
// The method of Faddeev and LeVerrier finds them.
static void find_commands(knot_blends_t *blends, const galvo_t *galvo)
{
    free_mirror_t columns[ORDER] = { 0 };
    double coefficients[COMMAND_KNOTS] = { 1 }, sum = 1;
    for (size_t power = 1; power <= ORDER; power++) {
        double trace = 0;
        for (size_t i = 0; i < ORDER; i++) {
            columns[i].state[i] += coefficients[power - 1];
            hold(&columns[i], galvo, 0, galvo->steps_per_sample);
            trace += columns[i].state[i];
        }
        coefficients[power] = -trace / (double)power;
        sum += coefficients[power];
    }
    for (size_t i = 0; i < COMMAND_KNOTS; i++) {
        blends->command[i] = coefficients[ORDER - i] / sum;
        blends->command_centre += blends->command[i] * ((double)i - 1);
    }
}

// The bumps of knots -1 to 3 at the start of sample 0.
static void start_bumps(const knot_blends_t *blends, const galvo_t *galvo,
                        free_mirror_t bumps[COMMAND_KNOTS])
{
    bumps[COMMAND_KNOTS - 1] = (free_mirror_t){ 0 };
    for (size_t i = COMMAND_KNOTS - 1; i > 0; i--) {
        bumps[i - 1] = bumps[i];
        hold(&bumps[i - 1], galvo, blends->command[i], galvo->steps_per_sample);
    }
}

void blend_add_knot(double blend[BLEND_KNOTS], int knot, double share)
{
    const double k = knot;
    blend[0] -= share * (k - 1) * (k - 2) * (k - 3) / 6;
    blend[1] += share * k * (k - 2) * (k - 3) / 2;
    blend[2] -= share * k * (k - 1) * (k - 3) / 2;
    blend[3] += share * k * (k - 1) * (k - 2) / 6;
}

static void find_heat(knot_blends_t *blends, const galvo_t *galvo)
{
    free_mirror_t bumps[COMMAND_KNOTS];
    start_bumps(blends, galvo, bumps);
    for (size_t step = 0; step < galvo->steps_per_sample; step++) {
        double strain[BLEND_KNOTS] = { 0 };
        for (int i = 0; i < COMMAND_KNOTS; i++) {
            free_step(&bumps[i], galvo, blends->command[i]);
            blend_add_knot(strain, i - 1, bumps[i].state[ACCEL] / galvo->max_accel_per_s2);
        }
        for (size_t i = 0; i < BLEND_KNOTS; i++) {
            for (size_t j = 0; j < BLEND_KNOTS; j++) {
                blends->heat[i][j] += strain[i] * strain[j] / (double)galvo->steps_per_sample;
            }
        }
    }
}

// The position `samples` after the start of sample 0.
static void find_position(const knot_blends_t *blends, const galvo_t *galvo, double samples,
                          double blend[BLEND_KNOTS])
{
    const double whole = floor(samples);
    const double steps = (samples - whole) * (double)galvo->steps_per_sample;
    const double unused_s = (ceil(steps) - steps) * galvo->step_s;
    free_mirror_t bumps[COMMAND_KNOTS];
    start_bumps(blends, galvo, bumps);
    memset(blend, 0, BLEND_KNOTS * sizeof *blend);
    for (int i = 0; i < COMMAND_KNOTS; i++) {
        hold(&bumps[i], galvo, blends->command[i], (size_t)ceil(steps));
        const double *state = bumps[i].state;
        blend_add_knot(blend, i - 1 + (int)whole, state[POSITION] - unused_s * state[SPEED]);
    }
}

// Splits the light's lateness so that the moments which matter lie amid the blend's knots.
static void split_lateness(knot_blends_t *blends, const galvo_t *galvo, float light_late_s)
{
    const double late = light_late_s / (galvo->step_s * (double)galvo->steps_per_sample);
    double between[BLEND_KNOTS];
    find_position(blends, galvo, 0.25, between);
    const double centre = between[1] + 2 * between[2] + 3 * between[3];
    blends->wait_samples = (int)floor(late + centre - 1);
    blends->light_samples = (float)(late - blends->wait_samples);
}

knot_blends_t knot_blends_make(const galvo_t *galvo, float light_late_s)
{
    knot_blends_t blends = { 0 };
    find_commands(&blends, galvo);
    find_heat(&blends, galvo);
    split_lateness(&blends, galvo, light_late_s);
    find_position(&blends, galvo, blends.light_samples, blends.position[PHASE_START]);
    find_position(&blends, galvo, blends.light_samples + 0.5, blends.position[PHASE_MIDDLE]);
    return blends;
}
