#include "output/audio/buffering.h"

#include <math.h>

// The margin starts as a share of the latency, so that one profile key sets both.
static const double MARGIN_SHARE = 0.4, MIN_START_MARGIN_S = 0.003, MAX_START_MARGIN_S = 0.01;
static const double MAX_MARGIN_S = 0.022, UNDERRUN_STEP_S = 0.004;
static const double LEAST_SPARE_S = 0.002; // less than this was a near miss
static const double MARGIN_FADE = 1e-4;    // of the time played

static const double LATENCY_GROWTH = 1.5, MAX_GROWN_LATENCY_S = 0.04;
static const double START_S = 0.5;   // a sound server takes this long to find its pace
static const double ONE_GAP_S = 0.1; // late callbacks this close together tell of the same gap

// Opening the device again is itself a gap, and the latency never shrinks. So a single gap is put
// down to chance, and only another within this time counts.
static const double RECURRENCE_S = 30;

double buffering_max_latency_s(double latency_s, bool may_grow)
{
    return may_grow ? fmax(latency_s, MAX_GROWN_LATENCY_S) : latency_s;
}

void buffering_init(buffering_t *buffering, double latency_s, bool may_grow)
{
    const double margin_s =
        fmin(fmax(MARGIN_SHARE * latency_s, MIN_START_MARGIN_S), MAX_START_MARGIN_S);
    *buffering = (buffering_t){ .margin_s = margin_s,
                                .least_margin_s = margin_s,
                                .latency_s = latency_s,
                                .max_latency_s = buffering_max_latency_s(latency_s, may_grow),
                                .held_s = latency_s,
                                .ran_dry_at_s = -INFINITY };
}

void buffering_note_opening(buffering_t *buffering, double reported_s)
{
    buffering->held_s = fmax(buffering->latency_s, reported_s);
    buffering->settled_at_s = 0;
}

static void grow_margin(buffering_t *buffering, double by_s)
{
    buffering->margin_s = fmin(buffering->margin_s + by_s, MAX_MARGIN_S);
}

void buffering_note_underrun(buffering_t *buffering)
{
    grow_margin(buffering, UNDERRUN_STEP_S);
}

void buffering_note_spare(buffering_t *buffering, double served_s, double spare_s)
{
    if (spare_s < LEAST_SPARE_S) {
        grow_margin(buffering, LEAST_SPARE_S - spare_s);
        return;
    }
    buffering->margin_s =
        fmax(buffering->margin_s - MARGIN_FADE * served_s, buffering->least_margin_s);
}

void buffering_note_call(buffering_t *buffering, double served_s, double waited_s, bool glitch,
                         double now_s)
{
    if (buffering->settled_at_s == 0) {
        buffering->settled_at_s = now_s + START_S;
    }
    // PulseAudio flags few of its gaps, so a wait that used up the buffer counts as one too.
    const bool ran_dry = glitch || waited_s > buffering->held_s + served_s / 2;
    if (!ran_dry || now_s < buffering->settled_at_s) {
        return;
    }
    const bool recurs = now_s < buffering->ran_dry_at_s + RECURRENCE_S;
    if (recurs && buffering->held_s < buffering->max_latency_s) {
        buffering->latency_s = fmin(LATENCY_GROWTH * buffering->held_s, buffering->max_latency_s);
    }
    buffering->ran_dry_at_s = now_s;
    buffering->settled_at_s = now_s + ONE_GAP_S;
}
