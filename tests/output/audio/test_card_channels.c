// Rigs with an odd number of channels, on cards that open with one even number only.
#define _GNU_SOURCE // glibc's switch for RTLD_NEXT
#include "tests/support/sound_card.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "output/sink.h"

enum { RATE_HZ = 48000, FRAME = 800 };

// ALSA's calls carry no context of ours, so this has to be a global.
static atomic_uint only_channels;

// No virtual ALSA device both plays and insists on its channels. PortAudio asks this function what
// a device can do, and finds this definition before the library's.
int snd_pcm_hw_params_any(void *device, void *choices)
{
    int (*allow_all)(void *, void *) = dlsym(RTLD_NEXT, "snd_pcm_hw_params_any");
    int (*allow_only)(void *, void *, unsigned) =
        dlsym(RTLD_NEXT, "snd_pcm_hw_params_set_channels");
    const int result = allow_all(device, choices);
    if (result < 0) {
        return result;
    }
    return allow_only(device, choices, only_channels);
}

static void make_card(size_t channels)
{
    remove("card.f32");
    file_card_make("card.f32");
    only_channels = (unsigned)channels;
}

static bool open_card(sink_t *sink, const rig_t *rig, const char *name, problem_t *problem)
{
    return audio_sink_open(sink, &(sink_desc_t){ .rig = rig, .name = name }, problem);
}

static void close_card(const sink_t *sink)
{
    problem_t problem;
    assert_true(sink->ops->close(sink->self, &problem));
}

// Returns what the card got of one frame of white light, which moves in X and Y.
static recording_t play_white(const rig_t *rig, size_t card_channels)
{
    make_card(card_channels);
    sink_t sink;
    problem_t problem;
    if (!open_card(&sink, rig, "", &problem)) {
        fail_msg("%s", problem.text);
    }
    beam_sample_t samples[FRAME];
    for (size_t i = 0; i < FRAME; i++) {
        const float along = (float)(i + 1) / 4096;
        samples[i] = (beam_sample_t){ { along, -along }, colour_grey(1) };
    }
    const beam_frame_t frame = { .samples = samples, .count = FRAME };
    assert_true(sink.ops->write(sink.self, &frame, &problem));
    close_card(&sink);
    return recording_load("card.f32", card_channels);
}

static size_t count_sounding(const recording_t *got, size_t channel)
{
    size_t count = 0;
    for (size_t i = 0; i < got->count; i++) {
        count += got->values[i * got->channel_count + channel] != 0;
    }
    return count;
}

static void the_channels_that_a_rig_leaves_over_are_silent(void **state)
{
    (void)state;
    const struct {
        const char *profile;
        size_t channels;
    } cases[] = { { "scope-z", 4 }, { "scope-z", 6 }, { "scope-z", 8 },
                  { "laser", 6 },   { "laser", 8 },   { "scope", 4 } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const rig_t rig = test_rig(cases[i].profile, "rate=48000;refresh=60;latency_ms=10");
        const recording_t got = play_white(&rig, cases[i].channels);
        for (size_t channel = 0; channel < got.channel_count; channel++) {
            if (channel < rig.channel_count) {
                assert_true(count_sounding(&got, channel) >= FRAME);
            } else {
                assert_int_equal(count_sounding(&got, channel), 0);
            }
        }
        if (rig.kind == RIG_LASER) {
            assert_true(got.silent_count >= RATE_HZ / 50);
        }
        free(got.values);
    }
}

static void too_few_channels_are_refused_with_both_numbers(void **state)
{
    (void)state;
    const rig_t rig = test_rig("laser", "rate=48000");
    for (size_t channels = 2; channels <= 4; channels += 2) {
        make_card(channels);
        sink_t sink;
        problem_t problem;
        char reason[64];
        snprintf(reason, sizeof reason, "5 channels that are needed (it has %zu)", channels);
        assert_false(open_card(&sink, &rig, "", &problem));
        assert_contains(problem.text, reason);
    }
}

static void a_lasers_card_is_locked_under_every_name(void **state)
{
    (void)state;
    make_card(6);
    write_text("alsa.conf", "pcm.!default { type null }\npcm.pulse { type null }\n"
                            "pcm.other { type null }\n");
    const rig_t rig = test_rig("laser", "rate=48000");
    sink_t first, second;
    problem_t problem;
    assert_true(open_card(&first, &rig, "", &problem));
    const char *const names[] = { "", "DEF", "pulse" };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_false(open_card(&second, &rig, names[i], &problem));
        assert_contains(problem.text, "in use by another beamcade");
    }
    assert_true(open_card(&second, &rig, "other", &problem));
    close_card(&second);
    close_card(&first);
    assert_true(open_card(&second, &rig, "", &problem));
    close_card(&second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_channels_that_a_rig_leaves_over_are_silent),
        SANDBOX_TEST(too_few_channels_are_refused_with_both_numbers),
        SANDBOX_TEST(a_lasers_card_is_locked_under_every_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
