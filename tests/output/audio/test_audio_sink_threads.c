// The sink, the loudspeaker and an input in one process, on real PortAudio.
#include "tests/support/sound_card.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "output/audio/capture.h"
#include "output/sink.h"
#include "output/sound.h"

enum { RATE_HZ = 48000, FRAME = 800 };

static const double PATIENCE_S = 60;

// The kernel's list of cards is read from the sandbox.
// NOLINTBEGIN(clang-diagnostic-reserved-identifier): the linker's names
FILE *__real_fopen64(const char *path, const char *mode);
FILE *__wrap_fopen64(const char *path, const char *mode)
{
    return __real_fopen64(path + (strncmp(path, "/proc/asound/", strlen("/proc/asound/")) == 0),
                          mode);
}
// NOLINTEND(clang-diagnostic-reserved-identifier)

static sink_t open_card(const char *name, bool patient)
{
    const rig_t rig = test_rig("scope", "rate=48000;refresh=60");
    sink_t sink;
    problem_t problem;
    if (!audio_sink_open(&sink, &(sink_desc_t){ &rig, name, .patient = patient }, &problem)) {
        fail_msg("%s", problem.text);
    }
    return sink;
}

// A ramp in X, at a height that says which frame it is.
static void write_ramp(const sink_t *sink, float y)
{
    beam_sample_t samples[FRAME];
    for (size_t i = 0; i < FRAME; i++) {
        samples[i] = (beam_sample_t){ .at = { (float)(i + 1) / 1024, y } };
    }
    problem_t problem;
    assert_true(sink->ops->write(sink->self, &(beam_frame_t){ .samples = samples, .count = FRAME },
                                 &problem));
}

static void feed(const sink_t *sink, float y)
{
    for (const double end_s = clock_now_s() + PATIENCE_S; !sink->ops->status(sink->self).hungry;) {
        assert_true(clock_now_s() < end_s);
        clock_sleep_s(0.001);
    }
    write_ramp(sink, y);
}

static void feed_until(const sink_t *sink, bool connected)
{
    const double end_s = clock_now_s() + PATIENCE_S;
    while (sink->ops->status(sink->self).connected != connected) {
        assert_true(clock_now_s() < end_s);
        feed(sink, 0.5f);
    }
}

static void close_card(const sink_t *sink)
{
    problem_t problem;
    assert_true(sink->ops->close(sink->self, &problem));
}

static void every_frame_arrives_whole_with_repeats_but_no_silence_between(void **state)
{
    (void)state;
    file_card_make("card.f32");
    const sink_t sink = open_card("", false);
    for (int frame = 1; frame <= 20; frame++) {
        feed(&sink, (float)frame / 32);
        while (frame == 10 && sink.ops->status(sink.self).underruns == 0) {
            clock_sleep_s(0.01);
        }
    }
    close_card(&sink);

    const recording_t got = recording_load("card.f32", 2);
    float frame = 0;
    for (size_t i = 0; i < got.count; i++) {
        assert_true(got.values[2 * i] == (float)(i % FRAME + 1) / 1024);
        assert_between(got.values[2 * i + 1] * 32, frame, frame + (i % FRAME == 0));
        frame = got.values[2 * i + 1] * 32;
    }
    assert_true(frame == 20 && got.count > 21 * FRAME);
    free(got.values);
}

static void a_channel_count_that_the_card_lacks_is_refused_even_if_patient(void **state)
{
    (void)state;
    write_text("alsa.conf",
               "pcm.!default { type multi; slaves.a { pcm { type null }; channels 2 }\n"
               "bindings.0 { slave a; channel 0 }; bindings.1 { slave a; channel 1 } }\n");
    const rig_t rig = test_rig("scope", "channels=x y z");
    sink_t sink;
    problem_t problem;
    assert_false(audio_sink_open(&sink, &(sink_desc_t){ &rig, "", .patient = true }, &problem));
    assert_contains(problem.text, "3 channels that are needed (it has 2)");
}

static void a_patient_sink_keeps_time_until_its_card_comes(void **state)
{
    const sink_t sink = open_card("beam", true);
    const double start_s = clock_now_s();
    for (int frame = 0; frame < 20; frame++) {
        feed(&sink, 0.5f);
    }
    assert_true(clock_now_s() - start_s > 0.2);
    assert_false(sink.ops->status(sink.self).connected);

    pulse_cards_start(*state, 2, RATE_HZ);
    feed_until(&sink, true);
    close_card(&sink);
}

static void a_card_that_dies_and_returns_leaves_another_playing(void **state)
{
    sandbox_t *box = *state;
    const pid_t server = pulse_cards_start(box, 2, RATE_HZ);
    assert_int_equal(sandbox_run(box, "echo 'pcm.steady { type file; slave.pcm { type null }; "
                                      "file steady.f32; format raw }' >>alsa.conf"),
                     0);
    const sink_t steady = open_card("steady", false), fickle = open_card("beam", false);
    write_ramp(&steady, 0.25f);
    for (int frame = 0; frame < 10; frame++) {
        feed(&fickle, 0.5f);
    }
    sandbox_stop(box, server, SIGKILL);
    feed_until(&fickle, false);
    pulse_cards_start(box, 2, RATE_HZ);
    feed_until(&fickle, true);
    close_card(&fickle);
    assert_true(steady.ops->status(steady.self).connected);
    close_card(&steady);

    const recording_t got = recording_load("steady.f32", 2);
    assert_true(got.count > RATE_HZ / 4);
    assert_int_equal(recording_longest_rest(&got), 0);
    free(got.values);
}

static void a_card_that_is_plugged_in_late_is_found_while_another_plays(void **state)
{
    sandbox_t *box = *state;
    write_text("alsa.conf", "pcm.!default { type null }\npcm.late { type pulse; device beam }\n");
    const sink_t first = open_card("", false), late = open_card("late", true);
    write_ramp(&first, 0.25f);
    pulse_cards_start(box, 2, RATE_HZ);
    assert_int_equal(sandbox_run(box,
                                 "echo 'pcm.late { type pulse; device beam }' >>alsa.conf && "
                                 "mkdir -p proc/asound/card1 && echo USB >proc/asound/card1/id"),
                     0);
    feed_until(&late, true);
    feed_until(&first, true);
    close_card(&first);
    close_card(&late);
}

static sound_t *open_sound_beside(const sink_t *sink, const char *device, problem_t *problem)
{
    const beam_card_t beam = { .device = *sink->ops->card(sink->self) };
    sound_t *sound = sound_new(false);
    if (!sound_open_loudspeaker(sound, &(loudspeaker_desc_t){ device, .beams = { &beam, 1 } },
                                problem)) {
        sound_close(sound);
        return NULL;
    }
    return sound;
}

static void a_beam_a_loudspeaker_and_an_input_run_side_by_side(void **state)
{
    sandbox_t *box = *state;
    pulse_cards_start(box, 2, RATE_HZ);
    pulse_record(box, "speakers", 2, 44100, "speakers.f32");
    const sink_t sink = open_card("beam", false);
    problem_t problem;
    sound_t *sound = open_sound_beside(&sink, "speakers", &problem);
    assert_non_null(sound);
    capture_t input;
    assert_true(capture_open(&input, "loop", RATE_HZ, &(reporter_t){ 0 }, &problem));

    // All that the beam's card plays is the ramp, at its one height.
    const double end_s = clock_now_s() + PATIENCE_S;
    for (size_t heard = 0; heard < RATE_HZ / 2;) {
        assert_true(clock_now_s() < end_s);
        sound_play(sound, EFFECT_THRUST);
        feed(&sink, 0.5f);
        for (float sample[CAPTURE_CHANNELS]; ring_read(input.ring, sample, 1) > 0;) {
            assert_true(sample[1] == 0.5f || sample[1] == 0);
            heard += sample[1] == 0.5f;
        }
    }
    recording_await("speakers.f32", 2, 4410);
    capture_close(&input);
    sound_close(sound);
    close_card(&sink);
}

static void note_intrusion(void *seen, const char *text)
{
    if (strstr(text, "has a stream on the laser's output")) {
        *(atomic_bool *)seen = true;
    }
}

static void a_laser_on_a_servers_output_is_away_while_another_program_plays_there(void **state)
{
    sandbox_t *box = *state;
    pulse_cards_start(box, 6, RATE_HZ);
    write_text("alsa.conf", "pcm.!default { type null }\n");
    const rig_t rig = test_rig("laser", "rate=48000;refresh=60");
    atomic_bool told = false;
    const sink_desc_t desc = { .rig = &rig, .name = "beam", .reporter = { note_intrusion, &told } };
    sink_t sink;
    problem_t problem;
    assert_true(audio_sink_open(&sink, &desc, &problem));
    for (int frame = 0; frame < 10; frame++) {
        feed(&sink, 0.5f);
    }
    assert_int_equal(sink.ops->laser_status(sink.self).contests, 0);
    const pid_t other = sandbox_start(box, "other.log", "pacat -d beam /dev/zero");
    AWAIT(atomic_load(&told));
    const laser_status_t status = sink.ops->laser_status(sink.self);
    assert_true(status.away && status.contests > 0);
    sandbox_stop(box, other, SIGTERM);
    AWAIT(!sink.ops->laser_status(sink.self).away);
    assert_int_equal(sandbox_run(box, "pactl get-sink-mute beam | grep no"), 0);
    close_card(&sink);
}

static void a_loudspeaker_that_could_be_the_beams_card_is_refused(void **state)
{
    pulse_cards_start(*state, 2, RATE_HZ);
    const char *const pairs[][2] = {
        { "default", "" }, { "default", "beam" }, { "beam", "" }, { "beam", "BEA" }
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const sink_t sink = open_card(pairs[i][1], false);
        problem_t problem;
        assert_null(open_sound_beside(&sink, pairs[i][0], &problem));
        assert_contains(problem.text, "--sound DEVICE");
        close_card(&sink);
    }
}

// The second device converts the rate, so it takes samples only in whole periods.
static void a_device_without_a_clock_gets_no_further_than_real_time(void **state)
{
    (void)state;
    write_text("alsa.conf",
               "pcm.!default { type null }\n"
               "pcm.converted { type plug; slave { pcm { type null }; rate 44100 } }\n");
    const char *const names[] = { "", "converted" };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const double start_s = clock_now_s();
        const sink_t sink = open_card(names[i], false);
        for (int frame = 0; frame < 30; frame++) {
            feed(&sink, 0.5f);
        }
        assert_true(clock_now_s() - start_s > 0.35);
        close_card(&sink);
    }
}

static void an_input_without_a_clock_gets_no_further_than_real_time(void **state)
{
    (void)state;
    write_text("alsa.conf", "pcm.!default { type null }\n");
    const double start_s = clock_now_s();
    capture_t input;
    problem_t problem;
    assert_true(capture_open(&input, NULL, RATE_HZ, &(reporter_t){ 0 }, &problem));
    assert_true(capture_await(&input, RATE_HZ / 2, &problem));
    assert_true(clock_now_s() - start_s > 0.25);
    capture_close(&input);
}

static void note_growth(void *grown, const char *text)
{
    if (strstr(text, "its latency is now 24 ms")) {
        *(atomic_bool *)grown = true;
    }
}

static void a_card_that_keeps_running_dry_plays_on_with_more_latency(void **state)
{
    sandbox_t *box = *state;
    const pid_t server = pulse_cards_start(box, 2, RATE_HZ);
    const rig_t rig = test_rig("scope", "rate=48000;refresh=60;latency_ms=16");
    atomic_bool grown = false;
    const sink_desc_t desc = { .rig = &rig, .name = "beam", .reporter = { note_growth, &grown } };
    sink_t sink;
    problem_t problem;
    assert_true(audio_sink_open(&sink, &desc, &problem));
    for (const double end_s = clock_now_s() + PATIENCE_S; !atomic_load(&grown);) {
        assert_true(clock_now_s() < end_s);
        for (int frame = 0; frame < 10; frame++) {
            feed(&sink, 0.5f);
        }
        kill(server, SIGSTOP);
        clock_sleep_s(0.05);
        kill(server, SIGCONT);
    }
    pulse_record(box, "beam", 2, RATE_HZ, "card.f32");
    for (int frame = 0; frame < 20; frame++) {
        feed(&sink, 0.25f);
    }
    close_card(&sink);
    recording_await_silence("card.f32", 2, FRAME);
    const recording_t got = recording_load("card.f32", 2);
    size_t heard = 0;
    for (size_t i = 0; i < got.count; i++) {
        heard += got.values[2 * i + 1] == 0.25f;
    }
    assert_true(heard >= FRAME);
    free(got.values);
}

static void opening_a_card_leaves_the_programs_stderr_alone(void **state)
{
    (void)state;
    file_card_make("card.f32");
    const sink_t sink = open_card("", false);
    assert_int_equal(fileno(stderr), STDERR_FILENO);
    close_card(&sink);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_frame_arrives_whole_with_repeats_but_no_silence_between),
        SANDBOX_TEST(a_channel_count_that_the_card_lacks_is_refused_even_if_patient),
        SANDBOX_TEST(a_patient_sink_keeps_time_until_its_card_comes),
        SANDBOX_TEST(a_card_that_dies_and_returns_leaves_another_playing),
        SANDBOX_TEST(a_card_that_is_plugged_in_late_is_found_while_another_plays),
        SANDBOX_TEST(a_beam_a_loudspeaker_and_an_input_run_side_by_side),
        SANDBOX_TEST(a_laser_on_a_servers_output_is_away_while_another_program_plays_there),
        SANDBOX_TEST(a_loudspeaker_that_could_be_the_beams_card_is_refused),
        SANDBOX_TEST(a_device_without_a_clock_gets_no_further_than_real_time),
        SANDBOX_TEST(an_input_without_a_clock_gets_no_further_than_real_time),
        SANDBOX_TEST(a_card_that_keeps_running_dry_plays_on_with_more_latency),
        SANDBOX_TEST(opening_a_card_leaves_the_programs_stderr_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
