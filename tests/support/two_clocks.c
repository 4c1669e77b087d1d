#include "tests/support/two_clocks.h"

#include <stdlib.h>

#include "output/audio/follower.h"

enum { CALLS_PER_S = 50, MAX_BLOCK = 192000 / CALLS_PER_S };

static const double REFRESH_S = 1.0 / 40, BEAM_DELAY_S = 0.02, SPEAKER_DELAY_S = 0.06;
static const double BEAM_GAP_S = 0.033, SPEAKER_GAP_S = 0.15, SETTLING_S = 0.6;
static const float LATENESS_S = 0.008f, INACCURACY_S = 0.003f;

typedef struct {
    const two_clocks_t *desc;
    music_bus_t bus;
    mixer_t mixer;
    follower_t follower;
    voice_t voice;
    uint64_t seed;

    // By the true time, which is the loudspeaker's.
    double beam_s, speaker_s; // when each is next due
    double signal_s, settled_s, trouble_s;
    unsigned troubles;

    double span_from_s, span_error_s, last_cents;
    float last_sample;
    sync_figures_t figures;
} world_t;

// A point that goes round once a second.
static void write_signal(world_t *world)
{
    voice_t *voice = &world->voice;
    for (const int64_t end = sound_place_of(world->signal_s + 0.3); voice->end < end;) {
        const double angle_rad = 2 * PI * (double)voice->end / SOUND_TRACK_RATE_HZ;
        const float stereo[] = { (float)sin(angle_rad) / 2, (float)cos(angle_rad) / 2 };
        bus_write_voice(voice, voice->end, stereo, 1);
    }
    bus_cue_voice(&world->bus, voice, &(voice_cue_t){ world->signal_s, 1, .ends_in_s = INFINITY });
}

static double told(world_t *world, double time_s)
{
    return time_s + random_between(&world->seed, -INACCURACY_S, INACCURACY_S);
}

static double beam_speed(const world_t *world)
{
    return 1 + world->desc->beam_ppm / 1e6;
}

static void refresh(world_t *world)
{
    bus_move_on(&world->bus, world->signal_s);
    if (world->desc->plays_signal) {
        write_signal(world);
    }
    follower_feed(&world->follower, &world->bus, &world->mixer,
                  told(world, world->beam_s + BEAM_DELAY_S) - world->signal_s);
    world->signal_s += REFRESH_S;
    world->beam_s += REFRESH_S / beam_speed(world);
}

static void note_error(world_t *world, double error_s)
{
    sync_figures_t *figures = &world->figures;
    const double span_s = world->speaker_s - world->span_from_s;
    if (world->speaker_s < world->settled_s) {
        world->span_from_s = world->speaker_s;
        world->span_error_s = error_s;
        world->last_cents = NAN;
        return;
    }
    figures->worst_error_ms = fmax(figures->worst_error_ms, 1000 * fabs(error_s));
    if (span_s >= 0.5) {
        const double cents = 1200 * log2(1 + (error_s - world->span_error_s) / span_s);
        figures->worst_cents = fmax(figures->worst_cents, fabs(cents - world->last_cents));
        world->last_cents = cents;
        world->span_from_s = world->speaker_s;
        world->span_error_s = error_s;
    }
}

// Returns the place of the block's first sample, or that less some whole seconds.
static double play_block(world_t *world, size_t count)
{
    mixer_t *mixer = &world->mixer;
    if (!world->desc->plays_signal) {
        const double queued_s = (double)ring_count(&mixer->music) / mixer->rate_hz;
        ring_skip(&mixer->music, count);
        return world->follower.place / SOUND_TRACK_RATE_HZ - queued_s * beam_speed(world);
    }
    float block[MAX_BLOCK][MIXER_CHANNELS];
    mixer_play(mixer, block[0], count);
    for (size_t i = 0; i < count; i++) {
        const float step = fabsf(block[i][1] - world->last_sample);
        world->figures.steepest_step = fmax(world->figures.steepest_step, step);
        world->last_sample = block[i][1];
    }
    return atan2f(block[0][0], block[0][1]) / (2 * PI);
}

static void call_back(world_t *world)
{
    const size_t count = world->desc->rate_hz / CALLS_PER_S;
    const double heard_s = world->speaker_s + SPEAKER_DELAY_S;
    const double seen_place_s =
        world->signal_s + (heard_s - world->beam_s - BEAM_DELAY_S) * beam_speed(world);
    const double error_s = play_block(world, count) - seen_place_s;
    note_error(world, world->desc->plays_signal ? remainder(error_s, 1) : error_s);
    world->speaker_s += (double)count / world->desc->rate_hz;
    mixer_note_time(&world->mixer, told(world, world->speaker_s + SPEAKER_DELAY_S));
}

static void make_trouble(world_t *world)
{
    if (world->troubles++ % 2 == 0) {
        world->beam_s += BEAM_GAP_S;
    } else {
        world->speaker_s += SPEAKER_GAP_S;
    }
    world->settled_s = world->speaker_s + SETTLING_S;
    world->trouble_s += world->desc->trouble_s;
}

sync_figures_t two_clocks_run(const two_clocks_t *desc)
{
    world_t *world = calloc(1, sizeof *world);
    assert_non_null(world);
    world->desc = desc;
    world->beam_s = 0.05;
    world->settled_s = 0.2;
    world->trouble_s = desc->trouble_s > 0 ? desc->trouble_s : INFINITY;
    assert_true(mixer_init(&world->mixer, desc->rate_hz));
    mixer_set_volume(&world->mixer, 1);
    follower_init(&world->follower);
    bus_add_voice(&world->bus, &world->voice);
    while (world->speaker_s < desc->length_s) {
        if (world->speaker_s >= world->trouble_s) {
            make_trouble(world);
        }
        const double lateness_s = random_between(&world->seed, -LATENESS_S, LATENESS_S);
        if (world->beam_s + lateness_s < world->speaker_s) {
            refresh(world);
        } else {
            call_back(world);
        }
    }
    sync_figures_t figures = world->figures;
    figures.jumps = world->follower.jumps;
    mixer_free(&world->mixer);
    free(world);
    return figures;
}
