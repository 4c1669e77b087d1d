#include "output/audio/follower.h"

#include "vector/geometry.h"

enum { BLOCK = 256 };

// What is queued beyond a step. It covers a callback that takes much at once and a beam that is
// late, and it delays a pause or a seek by as much.
static const double MARGIN_S = 0.07;
static const double MAX_AHEAD_S = 0.8; // of the picture; beyond that a figure is stale
static const double LONGEST_STEP_S = 0.2, STEP_FALL = 0.02;

// A driver's figures jitter, so an error has to last before it is worth a jump.
static const double ASTRAY_S = 0.007, PATIENCE_S = 0.1;
static const double CROSSFADE_S = 0.005;

// An error of 1 ms bends the pitch by a third of a cent, and that comes on over a second.
static const double SMOOTHING_S = 1, CORRECTION_S = 5, LEARNING_S = 20;
static const double MAX_DRIFT = 0.03;

// A sinc under a Blackman window, which is exactly 0 at every other whole sample.
void follower_init(follower_t *follower)
{
    *follower = (follower_t){ .filter = { 1 } };
    for (int i = 1; i < FOLLOWER_REACH * FOLLOWER_STEPS; i++) {
        const double angle_rad = PI * i / FOLLOWER_STEPS, window_rad = angle_rad / FOLLOWER_REACH;
        const double window = 0.42 + 0.5 * cos(window_rad) + 0.08 * cos(2 * window_rad);
        follower->filter[i] = i % FOLLOWER_STEPS ? (float)(window * sin(angle_rad) / angle_rad) : 0;
    }
}

// `width` is 1, or more for a loudspeaker whose rate is too low for all that is on the bus.
static void add_filtered(const follower_t *follower, const music_bus_t *bus, double place,
                         double width, float gain, float *stereo)
{
    const double reach = FOLLOWER_REACH * width, steps = FOLLOWER_STEPS / width;
    const int64_t last = (int64_t)floor(place + reach), first = (int64_t)ceil(place - reach);
    if (first >= bus->end) {
        return;
    }
    float left = 0, right = 0;
    for (int64_t i = first; i <= last; i++) {
        const float at = (float)(fabs((double)i - place) * steps);
        const int step = (int)at;
        const float *table = follower->filter + step;
        const float weight = table[0] + (at - (float)step) * (table[1] - table[0]);
        const float *sample = bus_sample(bus, i);
        left += weight * sample[0];
        right += weight * sample[1];
    }
    stereo[0] += left * gain / (float)width;
    stereo[1] += right * gain / (float)width;
}

static void jump(follower_t *follower, double by_s, bool crossfades)
{
    follower->old_place = follower->place;
    follower->old_share = crossfades ? 1 : 0;
    follower->place += by_s * SOUND_TRACK_RATE_HZ;
    follower->error_s = 0;
    follower->astray_s = 0;
    follower->astray_sum = 0;
    follower->jumps += crossfades;
}

static void steer(follower_t *follower, double error_s, double step_s)
{
    const bool is_near = fabs(error_s) < ASTRAY_S;
    if (is_near || error_s * follower->astray_sum < 0) {
        follower->astray_s = 0;
        follower->astray_sum = 0;
    }
    if (is_near) {
        follower->error_s += (error_s - follower->error_s) * step_s / SMOOTHING_S;
        const double drift =
            follower->drift + follower->error_s * step_s / (CORRECTION_S * LEARNING_S);
        follower->drift = fmax(-MAX_DRIFT, fmin(drift, MAX_DRIFT));
        return;
    }
    // No single figure is enough, however long the step.
    const double counted_s = fmin(step_s, PATIENCE_S / 3);
    follower->astray_s += counted_s;
    follower->astray_sum += error_s * counted_s;
    if (follower->astray_s >= PATIENCE_S) {
        jump(follower, follower->astray_sum / follower->astray_s, true);
    }
}

static void give(follower_t *follower, music_bus_t *bus, mixer_t *mixer, size_t count)
{
    const double ratio = (double)SOUND_TRACK_RATE_HZ / mixer->rate_hz, width = fmax(1, ratio);
    const double speed = ratio * (1 + follower->drift + follower->error_s / CORRECTION_S);
    const double furthest =
        fmax(follower->place, follower->old_share > 0 ? follower->old_place : 0);
    bus_mix(bus, (int64_t)(furthest + speed * (double)count + FOLLOWER_REACH * width) + 1);
    bus->heard = bus->mixed;
    for (size_t done = 0; done < count; done += BLOCK) {
        float block[BLOCK][MIXER_CHANNELS] = { 0 };
        const size_t part = count - done < BLOCK ? count - done : BLOCK;
        for (size_t i = 0; i < part; i++) {
            const float old_share = (float)follower->old_share;
            add_filtered(follower, bus, follower->place, width, 1 - old_share, block[i]);
            follower->place += speed;
            if (old_share > 0) {
                add_filtered(follower, bus, follower->old_place, width, old_share, block[i]);
                follower->old_place += speed;
                follower->old_share = fmax(0, old_share - 1 / (CROSSFADE_S * mixer->rate_hz));
            }
        }
        ring_write(&mixer->music, block, part);
    }
}

void follower_feed(follower_t *follower, music_bus_t *bus, mixer_t *mixer, double seen_after_s)
{
    const double step_s = fmin(bus->present_s - follower->fed_at_s, LONGEST_STEP_S);
    follower->fed_at_s = bus->present_s;
    follower->step_s = fmax(step_s, follower->step_s - STEP_FALL * step_s);

    const double wanted_s =
        fmin(mixer_next_heard_s(mixer) - seen_after_s, bus->present_s + MAX_AHEAD_S);
    const double error_s = wanted_s - follower->place / SOUND_TRACK_RATE_HZ;
    const size_t queued = ring_count(&mixer->music);
    if (queued == 0) {
        jump(follower, error_s, false);
    } else {
        steer(follower, error_s, step_s);
    }
    const size_t wanted = (size_t)((follower->step_s + MARGIN_S) * mixer->rate_hz);
    if (wanted > queued) {
        give(follower, bus, mixer, wanted - queued);
    }
}
