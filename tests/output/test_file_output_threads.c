#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include "output/file_output.h"
#include "tests/support/sandbox.h"

static const sink_kind_t VEC = { .traits = SINK_FILE | SINK_LISTS, .open = vec_sink_open };
static const sink_kind_t WAV = { .traits = SINK_SOUND_FILE, .open = wav_sink_open };

TEST(frames_that_a_pipe_cannot_take_are_left_out_and_counted)
{
    enum { SECONDS = 30 };
    const rig_t rig = test_rig("scope", "rate=8000");
    beam_sample_t *samples = calloc(rig.rate_hz, sizeof *samples);
    const display_list_t empty = { 0 };
    const beam_frame_t second = { .samples = samples, .count = rig.rate_hz, .list = &empty };
    file_output_t output;
    problem_t problem;
    assert_int_equal(mkfifo("late.vec", 0600), 0);
    const sink_desc_t desc = { .rig = &rig, .name = "late.vec" };
    assert_true(file_output_open(&output, &VEC, desc, true, &problem));
    const sink_t sink = file_output_sink(&output);
    for (int i = 0; i < SECONDS; i++) {
        assert_true(sink.ops->write(sink.self, &second, &problem));
    }
    const int reader = open("late.vec", O_RDONLY | O_NONBLOCK);
    assert_true(sink.ops->close(sink.self, &problem));
    assert_false(file_output_await(&output, &problem));

    char text[1024];
    const ssize_t frames = read(reader, text, sizeof text) / (ssize_t)strlen("frame\n");
    assert_between(frames, 10, 11);
    snprintf(text, sizeof text, "%d.0 s are missing from late.vec", SECONDS - (int)frames);
    assert_contains(problem.text, text);
    close(reader);
    free(samples);
}

TEST(a_live_file_that_got_no_frame_leaves_the_old_one)
{
    const rig_t rig = test_rig("scope", "");
    file_output_t output;
    problem_t problem;
    write_text("a.wav", "old");
    const sink_desc_t desc = { .rig = &rig, .name = "a.wav" };
    assert_true(file_output_open(&output, &WAV, desc, true, &problem));
    file_output_end(&output);
    assert_true(file_output_await(&output, &problem));
    assert_string_equal(sandbox_text(*state, "a.wav"), "old");
}

static void record_a_frame(file_output_t *output, const rig_t *rig, const char *path)
{
    const beam_sample_t sample = { 0 };
    const beam_frame_t frame = { .samples = &sample, .count = 1, .list = &(display_list_t){ 0 } };
    const sink_desc_t desc = { .rig = rig, .name = path };
    problem_t problem;
    assert_true(file_output_open(output, &VEC, desc, true, &problem));
    const sink_t sink = file_output_sink(output);
    assert_true(sink.ops->write(sink.self, &frame, &problem));
}

TEST(a_recording_outlasts_a_renamed_folder_and_a_name_that_is_taken)
{
    const rig_t rig = test_rig("scope", "");
    file_output_t output;
    problem_t problem;
    assert_int_equal(mkdir("old", 0700), 0);
    record_a_frame(&output, &rig, "old/a.vec");
    assert_int_equal(rename("old", "new"), 0);
    file_output_end(&output);
    assert_true(file_output_await(&output, &problem));
    assert_string_equal(sandbox_text(*state, "new/a.vec"), "frame\n");

    record_a_frame(&output, &rig, "b.vec");
    assert_int_equal(mkdir("b.vec", 0700), 0);
    file_output_end(&output);
    assert_false(file_output_await(&output, &problem));
    assert_string_equal(sandbox_text(*state, strrchr(problem.text, ' ') + 1), "frame\n");
}

static bool write_until_full(void *stream, const beam_frame_t *frame, problem_t *problem)
{
    (void)frame;
    if (ftell(stream) > 0) {
        return FAIL(problem, "the disk is full");
    }
    fputs("first frame", stream);
    return true;
}

static bool close_quietly(void *stream, problem_t *problem)
{
    (void)stream, (void)problem;
    return true;
}

static bool open_on_small_disk(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    (void)problem;
    static const sink_ops_t OPS = { .write = write_until_full, .close = close_quietly };
    *sink = (sink_t){ &OPS, desc->file };
    return true;
}

TEST(a_recording_that_can_be_neither_finished_nor_renamed_says_where_it_is)
{
    const rig_t rig = test_rig("scope", "");
    const beam_sample_t sample = { 0 };
    const beam_frame_t frame = { .samples = &sample, .count = 1 };
    const sink_desc_t desc = { .rig = &rig, .name = "a.vec" };
    file_output_t output;
    problem_t problem;
    assert_true(file_output_open(&output, &(sink_kind_t){ .open = open_on_small_disk }, desc, true,
                                 &problem));
    assert_int_equal(mkdir("a.vec", 0700), 0);
    const sink_t sink = file_output_sink(&output);
    assert_true(sink.ops->write(sink.self, &frame, &problem));
    assert_true(sink.ops->write(sink.self, &frame, &problem));
    file_output_end(&output);
    assert_false(file_output_await(&output, &problem));
    assert_contains(problem.text, "the disk is full; what was written is in a.vec.");
    assert_string_equal(sandbox_text(*state, strrchr(problem.text, ' ') + 1), "first frame");
}

TEST(only_the_parts_that_nobody_is_writing_are_cleared_up)
{
    // No process has the number 999999999, and one always has the number 1.
    const struct {
        const char *name;
        bool is_old, is_locked, stays;
    } parts[] = {
        { ".beamcade-999999999-0.part", false, false, false },
        { ".beamcade-999999999-1.part", true, true, true },
        { ".beamcade-1-0.part", false, false, true },
        { ".beamcade-1-1.part", true, false, false },
        { ".beamcade-999999999-0.part.wav", true, false, true },
        { "film.part", true, false, true },
    };
    int lock = -1;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        write_text(parts[i].name, "x");
        if (parts[i].is_old) {
            assert_int_equal(utimes(parts[i].name, (struct timeval[2]){ 0 }), 0);
        }
        if (parts[i].is_locked) {
            lock = open(parts[i].name, O_RDWR);
            assert_int_equal(flock(lock, LOCK_EX), 0);
        }
    }
    staged_file_t first, second;
    problem_t problem;
    assert_true(staged_file_open(&first, "a", &problem));
    assert_true(staged_file_open(&second, "b", &problem));
    assert_true(staged_file_commit(&first, &problem));
    staged_file_discard(&second);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_int_equal(access(parts[i].name, F_OK) == 0, parts[i].stays);
    }
    close(lock);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(frames_that_a_pipe_cannot_take_are_left_out_and_counted),
        SANDBOX_TEST(a_live_file_that_got_no_frame_leaves_the_old_one),
        SANDBOX_TEST(a_recording_outlasts_a_renamed_folder_and_a_name_that_is_taken),
        SANDBOX_TEST(a_recording_that_can_be_neither_finished_nor_renamed_says_where_it_is),
        SANDBOX_TEST(only_the_parts_that_nobody_is_writing_are_cleared_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
