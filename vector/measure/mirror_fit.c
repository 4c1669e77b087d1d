// mirror_fit.c: fits a projector: first its steps, then its light, and then its flicks.
#include "vector/laser/galvo_model.h"
#include "vector/measure/response_fit.h"

#define USUAL_DAMPING 0.7f
#define USUAL_LAG_PERIODS 0.025f
#define ABOVE_PEAK 1.03f // a mirror only ever creeps up on its limit
#define UNLIMITED 100.0f // times what the flicks ask

#define SEEN_MISMATCH 0.06f // how much better a flick must fit with a limit than without

enum { FLICKS = PART_BIT(PART_FLICK_X) | PART_BIT(PART_FLICK_Y), SCAN_LEVELS = 8 };

// Until the light's lag is known, the ends of lines could be anywhere near their place.
static const probe_choice_t GENTLE_PARTS = { ALL_PARTS & ~FLICKS, 0.7f };
static const probe_choice_t EVERYTHING = { ALL_PARTS, 0.15f };

// The scanners that the pattern was drawn for, with the limits that its flicks reach.
static scanner_t asked_for(const measuring_pattern_t *pattern)
{
    const float hz = pattern_spec_value(&pattern->spec, LEVEL_PACE);
    return (scanner_t){
        .natural_hz = hz,
        .damping = USUAL_DAMPING,
        .max_speed_per_s = hz * pattern_spec_value(&pattern->spec, LEVEL_SPEED),
        .max_accel_per_s2 = hz * hz * pattern_spec_value(&pattern->spec, LEVEL_ACCEL),
    };
}

static guesses_t guess(const rig_t *rig, const measuring_pattern_t *pattern)
{
    (void)rig;
    static const float PACES[] = { 0.45f, 0.7f, 1.05f, 1.6f };
    guesses_t guesses = { .count = COUNT_OF(PACES) };
    for (size_t i = 0; i < guesses.count; i++) {
        scanner_t scanner = asked_for(pattern);
        scanner.natural_hz *= PACES[i];
        scanner.input_lag_us = scanner.coil_lag_us = USUAL_LAG_PERIODS * 1e6f / scanner.natural_hz;
        scanner.max_speed_per_s *= UNLIMITED;
        scanner.max_accel_per_s2 *= UNLIMITED;
        guesses.items[i] = (response_t){ .x = scanner, .y = scanner };
    }
    return guesses;
}

static void add(unknowns_t *unknowns, unknown_t unknown)
{
    unknowns->items[unknowns->count++] = unknown;
}

// `axis` is the scanner's offset in the response. Its bounds follow the scanner as it stands.
static void add_dynamics(unknowns_t *unknowns, size_t axis, const scanner_t *scanner)
{
    const float hz = scanner->natural_hz, lag_us = USUAL_LAG_PERIODS * 1e6f / hz;
    add(unknowns, (unknown_t){ axis + offsetof(scanner_t, natural_hz), 200, 10000, hz, 0.2f * hz });
    add(unknowns,
        (unknown_t){ axis + offsetof(scanner_t, damping), 0.3f, 2, USUAL_DAMPING, 0.15f });
    add(unknowns, (unknown_t){ axis + offsetof(scanner_t, input_lag_us), 0, 200, lag_us, lag_us });
    add(unknowns, (unknown_t){ axis + offsetof(scanner_t, coil_lag_us), 0,
                               fminf(0.8f * scanner_most_coil_lag_us(scanner), 200), lag_us / 2,
                               lag_us / 2 });
}

static void add_limits(unknowns_t *unknowns, size_t axis, const scanner_t *scanner)
{
    const float speed = scanner->max_speed_per_s, accel = scanner->max_accel_per_s2;
    add(unknowns, (unknown_t){ axis + offsetof(scanner_t, max_speed_per_s), 100, INFINITY, speed,
                               0.15f * speed });
    add(unknowns, (unknown_t){ axis + offsetof(scanner_t, max_accel_per_s2), 1e5f, INFINITY, accel,
                               0.2f * accel });
}

static unknowns_t unknowns_around(const response_t *response, bool with_limits)
{
    unknowns_t unknowns = { 0 };
    add(&unknowns, (unknown_t){ RESPONSE_FIELD(skew_us), -500, 500, 0, 20 });
    add_dynamics(&unknowns, RESPONSE_FIELD(x), &response->x);
    add_dynamics(&unknowns, RESPONSE_FIELD(y), &response->y);
    if (with_limits) {
        add_limits(&unknowns, RESPONSE_FIELD(x), &response->x);
        add_limits(&unknowns, RESPONSE_FIELD(y), &response->y);
    }
    return unknowns;
}

static limits_seen_t find_peaks(matcher_t *matcher, const estimate_t *estimate, part_kind_t flick)
{
    matcher_look(matcher, estimate, (probe_choice_t){ 0 }, CLOSE_REACH);
    const pattern_part_t *part = measuring_pattern_part(matcher->pattern, flick);
    const point_t axis = flick == PART_FLICK_X ? (point_t){ 1, 0 } : (point_t){ 0, 1 };
    float most_step = 0, most_change = 0, step = 0;
    for (size_t i = part->first; i < part->end && !matcher->out_of_memory; i++) {
        const point_t *at = &matcher->path.at[i * PATH_STEPS];
        const float next = point_dot(point_sub(at[PATH_STEPS], at[0]), axis);
        most_step = fmaxf(most_step, fabsf(next));
        most_change = fmaxf(most_change, fabsf(next - step));
        step = next;
    }
    const float rate_hz = (float)matcher->rig->rate_hz, width = matcher->pattern->half_width;
    return (limits_seen_t){ .peak_speed_per_s = most_step * width * rate_hz,
                            .peak_accel_per_s2 = most_change * width * rate_hz * rate_hz };
}

// Sets the limits that suit the flick best, of those on a grid that goes down from a little above
// what it asks. `scanner` is the estimate's.
static void scan_limits(matcher_t *matcher, estimate_t *estimate, scanner_t *scanner,
                        part_kind_t flick)
{
    const scanner_t asked = asked_for(matcher->pattern);
    const probe_choice_t choice = { PART_BIT(flick), EVERYTHING.light_doubt_beats };
    scanner_t best = *scanner;
    float least = INFINITY;
    for (int slower = 0; slower < SCAN_LEVELS; slower++) {
        for (int weaker = 0; weaker < SCAN_LEVELS; weaker++) {
            scanner->max_speed_per_s =
                1.3f * asked.max_speed_per_s * powf(0.17f, (float)slower / SCAN_LEVELS);
            scanner->max_accel_per_s2 =
                1.4f * asked.max_accel_per_s2 * powf(0.06f, (float)weaker / SCAN_LEVELS);
            const float mismatch = matcher_look(matcher, estimate, choice, WIDE_REACH);
            if (mismatch < least - 0.003f) {
                least = mismatch;
                best = *scanner;
            }
        }
    }
    *scanner = best;
}

// One of the two mirrors.
typedef struct {
    size_t offset; // of its scanner in a response
    part_kind_t flick;
} mirror_part_t;

static scanner_t *scanner_of(estimate_t *estimate, mirror_part_t mirror)
{
    return (scanner_t *)((char *)&estimate->response + mirror.offset);
}

// Fits one mirror, to its flick as well, and returns the mismatch of that flick.
static float improve_mirror(matcher_t *matcher, estimate_t *estimate, mirror_part_t mirror,
                            float reach, int steps)
{
    probe_choice_t choice = { GENTLE_PARTS.parts | PART_BIT(mirror.flick),
                              EVERYTHING.light_doubt_beats };
    unknowns_t unknowns = { 0 };
    add_dynamics(&unknowns, mirror.offset, scanner_of(estimate, mirror));
    add_limits(&unknowns, mirror.offset, scanner_of(estimate, mirror));
    matcher_improve(matcher, estimate, &unknowns, choice, reach, CLOSE_REACH, steps);
    choice.parts = PART_BIT(mirror.flick);
    return matcher_look(matcher, estimate, choice, CLOSE_REACH / 2);
}

// Lifts a limit, which is a field of the estimate. It is put back, and counts as seen, only if the
// mirror's other figures cannot make up for it.
static bool is_seen(matcher_t *matcher, estimate_t *estimate, mirror_part_t mirror, float *limit,
                    float *mismatch)
{
    const estimate_t limited = *estimate;
    *limit *= UNLIMITED;
    const float unlimited = improve_mirror(matcher, estimate, mirror, 2 * CLOSE_REACH, 2);
    if (unlimited > *mismatch + SEEN_MISMATCH) {
        *estimate = limited;
        return true;
    }
    *mismatch = unlimited;
    return false;
}

// A limit that only just bites may lie between two levels of the scan, and the higher one gives the
// fit no slope to follow. So the limits are tried from below too.
static limits_seen_t fit_limits(matcher_t *matcher, estimate_t *estimate, mirror_part_t mirror)
{
    scanner_t *scanner = scanner_of(estimate, mirror);
    scan_limits(matcher, estimate, scanner, mirror.flick);
    float mismatch = improve_mirror(matcher, estimate, mirror, WIDE_REACH, 5);

    const estimate_t scanned = *estimate;
    limits_seen_t seen = find_peaks(matcher, estimate, mirror.flick);
    scanner->max_speed_per_s = fminf(scanner->max_speed_per_s, ABOVE_PEAK * seen.peak_speed_per_s);
    scanner->max_accel_per_s2 =
        fminf(scanner->max_accel_per_s2, ABOVE_PEAK * seen.peak_accel_per_s2);
    const float from_below = improve_mirror(matcher, estimate, mirror, WIDE_REACH / 2, 4);
    if (from_below > mismatch) {
        *estimate = scanned;
    }
    mismatch = fminf(mismatch, from_below);

    seen.speed = is_seen(matcher, estimate, mirror, &scanner->max_speed_per_s, &mismatch);
    seen.accel = is_seen(matcher, estimate, mirror, &scanner->max_accel_per_s2, &mismatch);
    return seen;
}

static void improve(matcher_t *matcher, estimate_t *estimate, probe_choice_t choice, float reach,
                    float last_reach, int steps)
{
    const unknowns_t unknowns = unknowns_around(&estimate->response, choice.parts & FLICKS);
    matcher_improve(matcher, estimate, &unknowns, choice, reach, last_reach, steps);
}

static fitted_t fit(matcher_t *matcher, const response_t *guess)
{
    fitted_t fitted = { .estimate = matcher_start(matcher, guess) };
    estimate_t *estimate = &fitted.estimate;
    response_t *response = &estimate->response;
    improve(matcher, estimate, GENTLE_PARTS, WIDE_REACH, WIDE_REACH / 2, 4);
    improve(matcher, estimate, GENTLE_PARTS, WIDE_REACH / 2, CLOSE_REACH, 4);
    matcher_time_light(matcher, estimate);

    fitted.seen_x =
        fit_limits(matcher, estimate, (mirror_part_t){ RESPONSE_FIELD(x), PART_FLICK_X });
    fitted.seen_y =
        fit_limits(matcher, estimate, (mirror_part_t){ RESPONSE_FIELD(y), PART_FLICK_Y });
    improve(matcher, estimate, EVERYTHING, WIDE_REACH / 3, CLOSE_REACH, 4);
    unknowns_t unknowns = unknowns_around(response, true);
    matcher_drop_if_needless(matcher, estimate, &unknowns, RESPONSE_FIELD(skew_us), EVERYTHING);

    fitted.light_seen = matcher_time_light(matcher, estimate);
    return fitted;
}

// A limit that the flick did not reach is at least its peak. A mirror that is slower than
// its profile is taken to be weaker in proportion, as the shipped profiles are.
static scanner_t concluded(scanner_t fitted, limits_seen_t seen, const scanner_t *claimed)
{
    const float pace = fitted.natural_hz / claimed->natural_hz;
    if (!seen.speed) {
        fitted.max_speed_per_s = fmaxf(seen.peak_speed_per_s, pace * claimed->max_speed_per_s);
    }
    if (!seen.accel) {
        fitted.max_accel_per_s2 =
            fmaxf(seen.peak_accel_per_s2, pace * pace * claimed->max_accel_per_s2);
    }
    fitted.max_speed_per_s = fminf(fitted.max_speed_per_s, claimed->max_speed_per_s);
    fitted.max_accel_per_s2 = fminf(fitted.max_accel_per_s2, claimed->max_accel_per_s2);
    fitted.coil_lag_us = fminf(fitted.coil_lag_us, 0.95f * scanner_most_coil_lag_us(&fitted));
    return fitted;
}

static response_t conclude(const matcher_t *matcher, const fitted_t *fitted, float miss)
{
    (void)miss;
    const rig_t *rig = matcher->rig;
    response_t response = fitted->estimate.response;
    response.x = concluded(response.x, fitted->seen_x, &rig->laser.scanner_x);
    response.y = concluded(response.y, fitted->seen_y, &rig->laser.scanner_y);
    return response;
}

const response_fit_t MIRROR_FIT = { guess, fit, conclude };
