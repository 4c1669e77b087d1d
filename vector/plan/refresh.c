#include "vector/plan/refresh.h"

// A fixed refresh is read to four decimals, so that 59.94 means that and not the nearest float.
enum { STEPS_PER_HZ = 10000 };

// A frame that must change gets this much to spare, and shrinks only once it has twice as much.
static const double SPARE = 0.08;

// It shrinks only after this many such frames in a row, or a blinking word would change the rate
// at each blink. A picture that wants less than FAR_LIGHTER of the frame need not wait.
enum { PATIENCE_FRAMES = 120 };
static const double FAR_LIGHTER = 0.5;

static uint64_t steps(float hz)
{
    return (uint64_t)llround((double)hz * STEPS_PER_HZ);
}

static size_t within(size_t value, size_t low, size_t high)
{
    const size_t raised = value < low ? low : value;
    return raised > high ? high : raised;
}

size_t refresh_budget(const rig_t *rig)
{
    const uint64_t count = (uint64_t)rig->rate_hz * STEPS_PER_HZ / steps(rig->refresh_min_hz);
    return within((size_t)count, 1, rig_max_frame_samples(rig));
}

// The time to spare is never what makes a picture flicker.
static void resize(refresh_t *refresh, const rig_t *rig, size_t wanted)
{
    const size_t steady = rig->rate_hz / REFRESH_STEADY_HZ;
    const size_t roomy = (size_t)((double)wanted * (1 + SPARE));
    *refresh = (refresh_t){ .count = wanted <= steady && roomy > steady ? steady : roomy };
}

static void adapt(refresh_t *refresh, const rig_t *rig, size_t wanted)
{
    const double count = (double)refresh->count;
    if (wanted > refresh->count || (double)wanted < FAR_LIGHTER * count) {
        resize(refresh, rig, wanted);
        return;
    }
    if ((double)wanted * (1 + 2 * SPARE) >= count) {
        refresh->roomy_frames = refresh->most_wanted = 0;
        return;
    }
    refresh->roomy_frames++;
    refresh->most_wanted = wanted > refresh->most_wanted ? wanted : refresh->most_wanted;
    if (refresh->roomy_frames == PATIENCE_FRAMES) {
        resize(refresh, rig, refresh->most_wanted);
    }
}

size_t refresh_next(refresh_t *refresh, const rig_t *rig, size_t wanted)
{
    const uint64_t second = (uint64_t)rig->rate_hz * STEPS_PER_HZ;
    const uint64_t fastest = steps(rig->refresh_max_hz);
    if (rig->refresh_min_hz == rig->refresh_max_hz) {
        refresh->owed += second;
        const size_t count = within(refresh->owed / fastest, 1, rig_max_frame_samples(rig));
        refresh->owed -= count * fastest;
        return count;
    }
    const size_t shortest = (size_t)((second + fastest - 1) / fastest);
    adapt(refresh, rig, wanted);
    refresh->count = within(refresh->count, shortest, refresh_budget(rig));
    return refresh->count;
}
