// filter_fit.c: fits a sound card. Its ringing can be matched a cycle off, and its kinds of filter
// do not shade into each other, so several starts are tried.
#include "vector/measure/response_fit.h"

#define MOST_HIGHPASS_HZ 24.0f
#define UNSEEN_HIGHPASS_HZ 0.2f // its sag is less than a line's width

// A camera that drifts during a short exposure fakes a sag, though not well. A true one has a
// corner, in cycles for each repeat, of this many times the fit's miss.
#define CLEAR_SAG 8.0f

// Time constants, in samples. At zero the fit would have no slope, and jump back to what it
// expects.
#define LEAST_LOWPASS 0.04f
#define SLIGHT_LOWPASS 0.08f // this may be no more than noise

// Without a filter, the beam goes straight from one sample to the next, however fast it does so.
// A low-pass shows only once it is so slow, in samples, that the beam no longer gets there.
#define UNSEEN_LOWPASS 0.25f

static const probe_choice_t EVERYTHING = { ALL_PARTS, 0.3f };

static guesses_t guess(const rig_t *rig, const measuring_pattern_t *pattern)
{
    (void)rig;
    (void)pattern;
    guesses_t guesses = { .count = MAX_GUESSES };
    for (size_t i = 0; i < guesses.count; i++) {
        guesses.items[i] = (response_t){ .filter = FILTER_LINEAR,
                                         .filter_cutoff = 0.5f,
                                         .filter_edge = 0.2f,
                                         .filter_stop_db = 80,
                                         .highpass_hz = MOST_HIGHPASS_HZ * (float)i / MAX_GUESSES };
    }
    return guesses;
}

static unknowns_t unknowns_around(const response_t *response, const rig_t *rig)
{
    const float sample_us = 1e6f / (float)rig->rate_hz;
    unknowns_t unknowns = {
        { { RESPONSE_FIELD(highpass_hz), -2, MOST_HIGHPASS_HZ, response->highpass_hz, 3 },
          { RESPONSE_FIELD(skew_us), -3 * sample_us, 3 * sample_us, 0, 0.4f * sample_us },
          { RESPONSE_FIELD(lowpass_us), LEAST_LOWPASS * sample_us, 4 * sample_us, 0.1f * sample_us,
            0.25f * sample_us },
          { RESPONSE_FIELD(filter_cutoff), 0.35f, 0.6f, 0.5f, 0.03f },
          { RESPONSE_FIELD(filter_edge), 0.02f, 0.35f, response->filter_edge,
            0.4f * response->filter_edge },
          { RESPONSE_FIELD(filter_stop_db), 30, 140, 80, 25 } },
        0,
    };
    static const size_t COUNTS[] = { [FILTER_NONE] = 3, [FILTER_LINEAR] = 5, [FILTER_MINIMUM] = 6 };
    unknowns.count = COUNTS[response->filter];
    return unknowns;
}

static float improve(matcher_t *matcher, estimate_t *estimate, float reach, float last_reach,
                     int steps)
{
    const unknowns_t unknowns = unknowns_around(&estimate->response, matcher->rig);
    return matcher_improve(matcher, estimate, &unknowns, EVERYTHING, reach, last_reach, steps);
}

typedef struct {
    float misfit, dark_share;
} quality_t;

// A smooth filter's path passes through the samples too. So where a card with no filter leaves
// only dots, it gives itself away by the lines that are missing. A near tie goes to `other`, which
// is the commoner kind.
static bool is_better(quality_t quality, quality_t other)
{
    const float clearly = 0.2f, clearly_less = 0.8f;
    if (fabsf(quality.dark_share - other.dark_share) > clearly) {
        return quality.dark_share < other.dark_share;
    }
    return quality.misfit < clearly_less * other.misfit;
}

// Fits one kind of filter, from the better of a sharp slope and a slow one.
static quality_t fit_kind(matcher_t *matcher, estimate_t *estimate, filter_kind_t kind)
{
    estimate->response.filter = kind;
    estimate->response.lowpass_us = 0.1e6f / (float)matcher->rig->rate_hz;
    estimate_t sharp = *estimate;
    sharp.response.filter_edge = 0.06f;
    const float mismatch = improve(matcher, estimate, WIDE_REACH / 2, WIDE_REACH / 3, 3);
    if (kind != FILTER_NONE &&
        improve(matcher, &sharp, WIDE_REACH / 2, WIDE_REACH / 3, 3) < mismatch) {
        *estimate = sharp;
    }
    improve(matcher, estimate, WIDE_REACH / 3, CLOSE_REACH, 3);
    return (quality_t){ probes_misfit(&matcher->probes), probes_dark_share(&matcher->probes) };
}

static fitted_t fit(matcher_t *matcher, const response_t *guess)
{
    estimate_t rough = matcher_start(matcher, guess);
    unknowns_t unknowns = unknowns_around(guess, matcher->rig);
    unknowns.count = 2; // the sag and the skew move everything, so they come first
    matcher_improve(matcher, &rough, &unknowns, EVERYTHING, WIDE_REACH, WIDE_REACH / 2, 5);
    if (rig_blanks(matcher->rig)) {
        matcher_time_light(matcher, &rough);
    }

    fitted_t fitted = { .estimate = rough, .light_seen = true };
    estimate_t *estimate = &fitted.estimate;
    quality_t best = { INFINITY, INFINITY };
    for (filter_kind_t kind = FILTER_LINEAR; kind <= FILTER_NONE; kind++) {
        estimate_t tried = rough;
        const quality_t quality = fit_kind(matcher, &tried, kind);
        if (is_better(quality, best)) {
            best = quality;
            *estimate = tried;
        }
    }
    improve(matcher, estimate, CLOSE_REACH, CLOSE_REACH, 4);
    unknowns = unknowns_around(&estimate->response, matcher->rig);
    matcher_drop_if_needless(matcher, estimate, &unknowns, RESPONSE_FIELD(skew_us), EVERYTHING);
    if (estimate->response.lowpass_us < SLIGHT_LOWPASS * 1e6f / (float)matcher->rig->rate_hz) {
        matcher_drop_if_needless(matcher, estimate, &unknowns, RESPONSE_FIELD(lowpass_us),
                                 EVERYTHING);
    }
    if (rig_blanks(matcher->rig)) {
        fitted.light_seen = matcher_time_light(matcher, estimate);
    }
    return fitted;
}

// Undoing a coupling that is not there makes the whole picture wander, so a card that its profile
// calls DC-coupled gets the benefit of the doubt.
static float least_highpass_hz(const matcher_t *matcher, float miss)
{
    if (matcher->rig->scope.highpass_hz > 0) {
        return UNSEEN_HIGHPASS_HZ;
    }
    const float repeats_per_s = (float)matcher->rig->rate_hz / (float)matcher->pattern->count;
    return fmaxf(CLEAR_SAG * miss * repeats_per_s, UNSEEN_HIGHPASS_HZ);
}

static response_t conclude(const matcher_t *matcher, const fitted_t *fitted, float miss)
{
    const rig_t *rig = matcher->rig;
    response_t response = fitted->estimate.response;
    if (response.highpass_hz < least_highpass_hz(matcher, miss)) {
        response.highpass_hz = 0;
    }
    const float unseen_us = UNSEEN_LOWPASS * 1e6f / (float)rig->rate_hz;
    if (response.filter == FILTER_NONE && response.lowpass_us < unseen_us) {
        const float known_us = 1e6f / (2 * PI_F * fmaxf(rig->scope.lowpass_hz, 1));
        response.lowpass_us = known_us < unseen_us ? known_us : 0;
    }
    return response;
}

const response_fit_t CARD_FIT = { guess, fit, conclude };
