#include "tests/support/sandbox.h"

#include <signal.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

#include "app/cli/options.h"

static const char SQUARE[] = "-.5 -.5 .5 -.5\n.5 -.5 .5 .5\n.5 .5 -.5 .5\n-.5 .5 -.5 -.5\n";

static void assert_one_message(sandbox_t *box, const char *part)
{
    assert_contains(box->output, part);
    assert_string_equal(strchr(box->output, '\n'), "\n");
}

static void assert_old_file_is_whole(sandbox_t *box)
{
    assert_string_equal(sandbox_text(box, "old.wav"), "precious");
    assert_int_equal(sandbox_run(box, "ls -A | grep part"), 1);
}

static void bad_input_gets_one_message_and_harms_no_file(void **state)
{
    static const struct {
        const char *arguments;
        int status;
        const char *message;
    } CASES[] = {
        { "play asteroids --loud", 2, "unknown option --loud" },
        { "fly", 2, "unknown command \"fly\"" },
        { "play pong", 2, "asteroids" },
        { "play asteroids --rules easy", 2, "arcade" },
        { "play asteroids", 2, "--seconds" },
        { "show a.vec --demo", 2, "--demo does not go with show" },
        { "show a.vec --rate fast", 2, "--rate: \"fast\" is not a number" },
        { "show a.vec --rate 0", 2, "--rate" },
        { "show a.vec --seconds -1", 2, "--seconds" },
        { "show a.vec --window 10", 2, "1024x768" },
        { "show a.vec --phosphor p99", 2, "p31" },
        { "show a.vec --set colour=red", 2, "\"colour\" is not a profile key" },
        { "show a.vec --profile none", 2, "no profile \"none\"" },
        { "show a.vec --profile none.ini", 1, "cannot read none.ini" },
        { "show a.vec --out a.gif", 2, "unknown output \"a.gif\"" },
        { "show a.vec --out idn:127.0.0.1 --profile scope", 2, "needs a laser's profile" },
        { "show a.vec --out audio:nothing", 1, "nothing" },
        { "show a.vec --out window", 1, "display" },
        { "show missing.vec", 1, "missing.vec" },
        { "show a.vec --profile", 2, "--profile needs a value" },
        { "show /bin/sh", 1,
          "a drawing as .vec, .svg, .ild, .obj, .gpla, .png, .jpg, .gif or .mp4" },
        { "show bad.vec", 1, "bad.vec:2" },
        { "show a.vec --out nowhere/a.png", 1, "cannot write nowhere/a.png" },
        { "show a.vec --stats nowhere/a.json", 1, "cannot write nowhere/a.json" },
        { "show a.vec --out full.png", 1, "full.png" },
        { "show a.vec --stats /dev/full", 1, "No space left" },
    };
    sandbox_t *box = *state;
    write_text("a.vec", SQUARE);
    write_text("bad.vec", "0 0 1 1\n0 0 nan 1\n");
    write_text("old.wav", "precious");
    assert_int_equal(sandbox_run(box, "ln -s /dev/full full.png"), 0);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const int status =
            sandbox_run(box, "$BEAMCADE %s --out old.wav --sound off", CASES[i].arguments);
        assert_one_message(box, CASES[i].message);
        assert_int_equal(status, CASES[i].status);
        assert_old_file_is_whole(box);
    }
}

static void a_disk_that_fills_or_an_interrupt_leaves_the_old_file(void **state)
{
    sandbox_t *box = *state;
    write_text("a.vec", SQUARE);
    write_text("old.wav", "precious");
    assert_int_equal(
        sandbox_run(box, "ulimit -f 64; $BEAMCADE show a.vec --seconds 2 --out old.wav"), 1);
    assert_one_message(box, "old.wav");
    assert_old_file_is_whole(box);

    const pid_t program =
        sandbox_start(box, "log", "$BEAMCADE play asteroids --demo --seconds 9000 --out old.wav");
    sandbox_await(box, "log", "of 9000 s");
    assert_int_equal(sandbox_stop(box, program, SIGINT), 1);
    assert_old_file_is_whole(box);
}

static void every_command_has_help_with_examples(void **state)
{
    sandbox_t *box = *state;
    for (int command = 0; command < COMMAND_COUNT; command++) {
        assert_int_equal(sandbox_run(box, "$BEAMCADE %s --help", command_name((command_t)command)),
                         0);
        assert_contains(box->output, "Examples:\n  beamcade");
    }
    assert_int_equal(sandbox_run(box, "$BEAMCADE --version"), 0);
    assert_string_equal(box->output, "beamcade " BEAMCADE_VERSION "\n");
}

static void the_manual_and_the_man_page_name_every_option(void **state)
{
    sandbox_t *box = *state;
    for (int command = 0; command < COMMAND_COUNT; command++) {
        sandbox_run(
            box,
            "for option in $($BEAMCADE %s --help | grep -o '^  --[a-z-]*'); do "
            "grep -qe $option \"$ROOT/docs/reference.md\" && "
            "tr -d '\\\\' <\"$ROOT/packaging/beamcade.6\" | grep -qe $option || echo $option; done",
            command_name((command_t)command));
        assert_string_equal(box->output, "");
    }
}

static void the_same_arguments_give_the_same_bytes_and_length(void **state)
{
    sandbox_t *box = *state;
    for (int i = 0; i < 2; i++) {
        assert_int_equal(
            sandbox_run(
                box,
                "$BEAMCADE play asteroids --demo --seconds 0.51 --rate 44100 --refresh 50 "
                "--window 200x200 --out %d.wav --out %d.png --out %d.vec --stats stats.json",
                i, i, i),
            0);
    }
    assert_int_equal(sandbox_run(box, "cmp 0.wav 1.wav && cmp 0.png 1.png && cmp 0.vec 1.vec"), 0);
    SF_INFO info = { 0 };
    sf_close(sf_open("0.wav", SFM_READ, &info));
    assert_true(info.frames == 22491 && info.channels == 2 && info.samplerate == 44100);
    assert_contains(sandbox_text(box, "stats.json"), "\"frames\": 26,");
    assert_contains(box->output, "\"refresh_hz_min\": 50.00,");
}

static void swap_flip_size_and_channel_map_reach_the_signal(void **state)
{
    sandbox_t *box = *state;
    write_text("a.vec", "0.2 0.8 0.6 0.8\n");
    assert_int_equal(
        sandbox_run(box, "$BEAMCADE show a.vec --seconds 0.1 --size 0.5 --set swap_xy=yes "
                         "--set flip_y=yes --set x_offset=0.1 --set 'channels=- y x' --out a.wav"),
        0);
    SF_INFO info = { 0 };
    SNDFILE *file = sf_open("a.wav", SFM_READ, &info);
    float sample[3];
    assert_int_equal(info.channels, 3);
    sf_seek(file, 3000, SEEK_SET);
    assert_int_equal(sf_readf_float(file, sample, 1), 1);
    sf_close(file);
    assert_true(sample[0] == 0);
    assert_between(sample[1], 0.09, 0.31);
    assert_near(sample[2], -0.3, 0.01);
}

static void check_passes_a_sound_piece_and_fails_a_cut_or_flickering_one(void **state)
{
    sandbox_t *box = *state;
    write_text("a.vec", SQUARE);
    write_text("dot.vec", "0.3 0.3 0.3 0.3\n");
    write_text("wide.vec", "-2 0 2 0.5\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE check a.vec --profile laser --json"), 0);
    const char *error = strstr(box->output, "\"picture_error_max\":");
    assert_non_null(error);
    assert_between(strtod(strchr(error, ':') + 1, NULL), 1e-9, 0.01);
    assert_contains(box->output, "\"ok\": true");
    assert_int_equal(sandbox_run(box, "$BEAMCADE check a.vec --refresh 20"), 1);
    assert_contains(box->output, "FLICKERS");
    assert_int_equal(sandbox_run(box, "$BEAMCADE check dot.vec --profile laser"), 1);
    assert_contains(box->output, "near 0.27 0.27");
    assert_int_equal(
        sandbox_run(box,
                    "$BEAMCADE check a.vec --profile laser --set 'keep_out=0 0, 1 0, 1 1' --json"),
        1);
    assert_contains(box->output, "\"reason\": \"keep");
    // The planner leaves out a line that is wholly in a zone, so the guard never sees it.
    write_text("two.vec", "-0.9 -0.5 -0.9 0.5\n0.6 0.1 0.8 0.1\n");
    assert_int_equal(
        sandbox_run(box, "$BEAMCADE show two.vec --profile laser --seconds 0.1 --stats s.json "
                         "--set 'keep_out=0 0, 1 0, 1 1' --out z.wav && cat s.json"),
        0);
    assert_contains(box->output, "near 0.63 0.09: keep-out zone");
    assert_null(strstr(box->output, "\"guard_blanked_samples\": 0"));
    assert_int_equal(sandbox_run(box, "$BEAMCADE check wide.vec"), 1);
    assert_contains(box->output, "Clipped        1 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(bad_input_gets_one_message_and_harms_no_file),
        SANDBOX_TEST(a_disk_that_fills_or_an_interrupt_leaves_the_old_file),
        SANDBOX_TEST(every_command_has_help_with_examples),
        SANDBOX_TEST(the_manual_and_the_man_page_name_every_option),
        SANDBOX_TEST(the_same_arguments_give_the_same_bytes_and_length),
        SANDBOX_TEST(swap_flip_size_and_channel_map_reach_the_signal),
        SANDBOX_TEST(check_passes_a_sound_piece_and_fails_a_cut_or_flickering_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
