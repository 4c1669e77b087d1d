// A file, a pipe or the display fails, and the rest of the run does not.
#include <signal.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/sandbox.h"
#include "tests/support/standin.h"

static const char SQUARE[] = "-.5 -.5 .5 -.5\n.5 -.5 .5 .5\n.5 .5 -.5 .5\n-.5 .5 -.5 -.5\n";

static size_t size_of(const char *path)
{
    struct stat info;
    assert_int_equal(stat(path, &info), 0);
    return (size_t)info.st_size;
}

static void pipes_that_nobody_reads_hold_up_neither_the_laser_nor_the_end(void **state)
{
    sandbox_t *box = *state;
    standin_t *dac = idn_standin((standin_knobs_t){ 0 });
    write_text("square.vec", SQUARE);
    assert_int_equal(sandbox_run(box, "mkfifo unread unopened.vec unopened.json"), 0);
    const pid_t process =
        sandbox_start(box, "log",
                      "$BEAMCADE show square.vec --out idn:%s --arm --window 200x200 --out video "
                      "--out unopened.vec --stats unopened.json --out kept.wav 1<>unread",
                      dac->name);
    STANDIN_AWAIT(dac, seen.lit > 10000);
    assert_int_equal(sandbox_stop(box, process, SIGTERM), 1);
    assert_contains(sandbox_text(box, "log"), "standard output: nothing reads the pipe");
    assert_contains(box->output, "unopened.vec: nothing reads the pipe");
    assert_true(size_of("kept.wav") > 10000);
    standin_free(dac);
}

// With sound, libjack could be the first to make its database in /dev/shm. Under this limit that
// leaves an empty file, which stalls every later user of PortAudio on the machine.
static void a_full_disk_leaves_whole_frames_and_the_laser_running(void **state)
{
    sandbox_t *box = *state;
    standin_t *dac = idn_standin((standin_knobs_t){ 0 });
    const pid_t process = sandbox_start(
        box, "log",
        "sh -c 'ulimit -f 61; exec $BEAMCADE play asteroids --demo --record game.replay --arm "
        "--out idn:%s --out a.wav --out a.ild --out a.vec --out a.y4m --window 64x64 --sound off'",
        dac->name);
    const char *const files[] = { "a.wav: File", "a.ild: File", "a.vec: File", "a.y4m: File" };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        sandbox_await(box, "log", files[i]);
    }
    const uint64_t lit = standin_record(dac).lit;
    STANDIN_AWAIT(dac, seen.lit > lit + 1000);
    assert_int_equal(sandbox_stop(box, process, SIGTERM), 1);
    assert_contains(sandbox_text(box, "log"), "are kept; the run goes on");
    standin_free(dac);

    SF_INFO info = { 0 };
    assert_int_equal(sf_close(sf_open("a.wav", SFM_READ, &info)), 0);
    assert_true(info.frames > 0);
    const char *header = sandbox_text(box, "a.y4m");
    const size_t video_bytes = size_of("a.y4m") - (strcspn(header, "\n") + 1);
    assert_true(video_bytes > 0 && video_bytes % (6 + 64 * 64 * 3 / 2) == 0);
    assert_string_equal(sandbox_text(box, "a.vec") + size_of("a.vec") - 6, "frame\n");
    assert_memory_equal(sandbox_text(box, "a.ild") + size_of("a.ild") - 32, "ILDA", 4);
    assert_int_equal(sandbox_run(box, "$BEAMCADE show a.ild --out b.vec && "
                                      "$BEAMCADE play --replay game.replay --out b.vec"),
                     0);
}

static void a_game_is_saved_when_its_display_goes_away(void **state)
{
    sandbox_t *box = *state;
    const pid_t display = sandbox_start_display(box);
    setenv("ASAN_OPTIONS", "exitcode=99:detect_leaks=0", 1);      // X's libraries leak
    setenv("TSAN_OPTIONS", "exitcode=99:report_mutex_bugs=0", 1); // and unlock twice on a loss
    const pid_t process =
        sandbox_start(box, "log",
                      "$BEAMCADE play asteroids --window 200x200 --record game.replay --out a.vec "
                      "--out window");
    sandbox_focus_window(box);
    AWAIT(sandbox_run(box, "grep -qs frame .beamcade-*.part") == 0);
    sandbox_stop(box, display, SIGTERM);
    assert_int_equal(sandbox_stop(box, process, 0), 1);
    assert_contains(sandbox_text(box, "log"), "the display has gone away");
    assert_true(size_of("a.vec") > 0);
    assert_int_equal(sandbox_run(box, "$BEAMCADE play --replay game.replay --out b.vec"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(pipes_that_nobody_reads_hold_up_neither_the_laser_nor_the_end),
        SANDBOX_TEST(a_full_disk_leaves_whole_frames_and_the_laser_running),
        SANDBOX_TEST(a_game_is_saved_when_its_display_goes_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
