#include "tests/support/sandbox.h"

#include <signal.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "output/sink.h"

static const beam_sample_t SAMPLES[] = { { { 0.1f, -1 }, { 1, 1, 1 } },
                                         { { 2, 0.3f }, { 0.5f, 0.5f, 0.5f } } };

// Writes the frame `times` over, or until that fails.
static bool write_wav(const char *path, const rig_t *rig, const beam_frame_t *frame, size_t times,
                      problem_t *problem)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    sink_t sink;
    bool written = wav_sink_open(&sink, &(sink_desc_t){ rig, path, .file = file }, problem);
    if (written) {
        while (written && times-- > 0) {
            written = sink.ops->write(sink.self, frame, problem);
        }
        problem_t later;
        written &= sink.ops->close(sink.self, written ? problem : &later);
    }
    fclose(file);
    return written;
}

static void the_file_is_the_cards_signal_in_float32_with_no_date(void **state)
{
    (void)state;
    const rig_t rig = test_rig("scope", "rate=96000;channels=y -x z");
    problem_t problem;
    assert_true(
        write_wav("a.wav", &rig, &(beam_frame_t){ .samples = SAMPLES, .count = 2 }, 1, &problem));

    SF_INFO info = { 0 };
    SNDFILE *file = sf_open("a.wav", SFM_READ, &info);
    assert_int_equal(info.format, SF_FORMAT_WAV | SF_FORMAT_FLOAT);
    assert_true(info.samplerate == 96000 && info.channels == 3 && info.frames == 2);
    float values[6];
    sf_readf_float(file, values, 2);
    assert_memory_equal(values, ((float[]){ -1, -0.1f, 1, 0.3f, -1, 0.5f }), sizeof values);
    double peak;
    assert_false(sf_command(file, SFC_GET_SIGNAL_MAX, &peak, sizeof peak));
    sf_close(file);
}

static void a_disk_that_is_full_or_fills_up_is_named(void **state)
{
    (void)state;
    const rig_t rig = test_rig("scope", "");
    const beam_frame_t frame = { .samples = SAMPLES, .count = 2 };
    problem_t problem;
    assert_false(write_wav("/dev/full", &rig, &frame, 1, &problem));
    assert_contains(problem.text, "cannot write /dev/full: No space left");

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 1000, usual.rlim_max });
    const bool written = write_wav("a.wav", &rig, &frame, 1000, &problem);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_contains(problem.text, "cannot write a.wav: File too large");
}

static void more_than_the_format_can_hold_is_refused(void **state)
{
    (void)state;
    const rig_t rig = test_rig("scope", "rate=48000");
    problem_t problem;
    // The size is checked before any sample is read, so one frame can claim it all.
    assert_false(write_wav("a.wav", &rig, &(beam_frame_t){ .samples = SAMPLES, .count = 1 << 29 },
                           1, &problem));
    assert_contains(problem.text, "4 GB, which is 11184 s of this signal");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_file_is_the_cards_signal_in_float32_with_no_date),
        SANDBOX_TEST(a_disk_that_is_full_or_fills_up_is_named),
        SANDBOX_TEST(more_than_the_format_can_hold_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
