#include "output/phosphor/phosphors.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "vector/geometry.h"

// Exponentials whose time constants are this far apart add up to a power law within 5%.
static const float LADDER_RATIO = 6;
// Terms faster than this end within the refresh that excited them.
static const float FLASH_S = 0.005f;

// The laws are fits to the times in Tektronix's phosphor tables of 1966; P22's tails are those that
// Markus Kuhn measured. A wall keeps no light, so its time is only a stand-in for "at once".
// clang-format off
static const phosphor_t PHOSPHORS[] = {
    { "p31", "green oscilloscope", 1,
      { { 46e-6f, 1.04f, 0.08f, { 0.02f, 1, 0.21f }, { 0, 1, 0.21f } } } },
    { "p1", "slow green", 1,
      { { 13e-3f, 0, 0, { 0.04f, 1, 0.02f }, { 0.04f, 1, 0.02f } } } },
    { "p4", "white arcade tube", 1,
      { { 56e-6f, 1.16f, 0.08f, { 0.62f, 0.82f, 1 }, { 0.62f, 0.82f, 1 } } } },
    { "p7", "radar: blue flash, yellow afterglow", 1,
      { { 25e-6f, 0.87f, 1, { 0.15f, 0.45f, 3.4f }, { 0.8f, 1, 0.03f } } } },
    { "p11", "photographic blue", 1,
      { { 46e-6f, 1.16f, 0.08f, { 0.01f, 0.24f, 1.4f }, { 0, 0.24f, 1.4f } } } },
    { "p22", "colour arcade tube", 3,
      { { 0.43e-3f, 0, 0, { 0.82f, 0, 0 }, { 0.82f, 0, 0 } },
        { 5.5e-6f, 1.1f, 0.08f, { 0, 1, 0 }, { 0, 1, 0 } },
        { 5e-6f, 1.11f, 0.08f, { 0, 0.05f, 1.25f }, { 0, 0, 1.25f } } } },
    { "wall", "laser light on a wall", 3,
      { { 1e-6f, 0, 0, { 1, 0, 0 }, { 0, 0, 0 } },
        { 1e-6f, 0, 0, { 0, 1, 0 }, { 0, 0, 0 } },
        { 1e-6f, 0, 0, { 0.02f, 0.02f, 1.2f }, { 0, 0, 0 } } } },
};
// clang-format on

const phosphor_t *phosphor_find(const char *name, problem_t *problem)
{
    char names[128] = "";
    for (size_t i = 0; i < COUNT_OF(PHOSPHORS); i++) {
        if (strcasecmp(name, PHOSPHORS[i].name) == 0) {
            return &PHOSPHORS[i];
        }
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", PHOSPHORS[i].name);
    }
    problem_set(problem, "unknown phosphor \"%s\"; choose one of %s", name, names);
    return NULL;
}

const phosphor_t *phosphor_next(const phosphor_t *phosphor)
{
    const phosphor_t *next = phosphor ? phosphor + 1 : PHOSPHORS;
    return next < PHOSPHORS + COUNT_OF(PHOSPHORS) ? next : NULL;
}

static void add_term(decay_t *decay, size_t gun, float time_constant_s, float share,
                     colour_t colour)
{
    assert(decay->term_count < DECAY_MAX_TERMS);
    decay->terms[decay->term_count++] = (decay_term_t){ gun, time_constant_s, share, colour };
}

static void normalise_shares(decay_t *decay)
{
    float totals[PHOSPHOR_MAX_GUNS] = { 0 };
    for (size_t i = 0; i < decay->term_count; i++) {
        totals[decay->terms[i].gun] += decay->terms[i].share;
    }
    for (size_t i = 0; i < decay->term_count; i++) {
        decay->terms[i].share /= totals[decay->terms[i].gun];
    }
}

// 1 / (1 + t)^n is the integral of s^(n - 1) exp(-s) exp(-s t) over all rates s. This takes it at
// rates that are evenly spaced on a logarithmic scale.
static void add_power_law(decay_t *decay, size_t gun, const coating_t *coating)
{
    const float fastest_rate = 10;
    float rate = coating->time_s / coating->longest_s;
    // The slowest term also stands in for the start of all those that would be slower still.
    float weight = 1 / (1 - powf(LADDER_RATIO, -coating->power));
    while (rate < fastest_rate) {
        const float time_constant_s = coating->time_s / rate;
        add_term(decay, gun, time_constant_s, weight * powf(rate, coating->power - 1) * expf(-rate),
                 time_constant_s < FLASH_S ? coating->flash : coating->trail);
        rate *= LADDER_RATIO;
        weight = 1;
    }
}

decay_t phosphor_law(const phosphor_t *phosphor)
{
    decay_t law = { .gun_count = phosphor->gun_count };
    for (size_t gun = 0; gun < phosphor->gun_count; gun++) {
        const coating_t *coating = &phosphor->coatings[gun];
        if (coating->power > 0) {
            add_power_law(&law, gun, coating);
        } else {
            add_term(&law, gun, coating->time_s, 1, coating->flash);
        }
    }
    normalise_shares(&law);
    return law;
}

decay_t phosphor_decay(const phosphor_t *phosphor, float persistence, float linger_s)
{
    const decay_t law = phosphor_law(phosphor);
    decay_t decay = { .gun_count = law.gun_count };
    float flash_shares[PHOSPHOR_MAX_GUNS] = { 0 };
    for (size_t i = 0; i < law.term_count; i++) {
        const decay_term_t *term = &law.terms[i];
        if (term->time_constant_s < FLASH_S) {
            flash_shares[term->gun] += term->share;
        } else {
            add_term(&decay, term->gun, fmaxf(term->time_constant_s * persistence, linger_s),
                     term->share, term->colour);
        }
    }
    for (size_t gun = 0; gun < law.gun_count; gun++) {
        if (flash_shares[gun] > 0) {
            add_term(&decay, gun, linger_s, flash_shares[gun], phosphor->coatings[gun].flash);
        }
    }
    return decay;
}

float decay_memory_s(const decay_t *decay)
{
    const float time_constants = 7; // leaves a thousandth
    float longest_s = 0;
    for (size_t i = 0; i < decay->term_count; i++) {
        longest_s = fmaxf(longest_s, decay->terms[i].time_constant_s);
    }
    return time_constants * longest_s;
}
