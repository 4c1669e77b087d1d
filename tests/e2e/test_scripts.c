// The real program with the manual's scripts, and with scripts that go wrong.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/sandbox.h"

// Runs a command that must succeed, and keeps what it says apart from the progress of a slow run.
static void run_quietly(sandbox_t *box, const char *command)
{
    assert_int_equal(sandbox_run(box, "{ %s; } >said 2>&1", command), 0);
    sandbox_run(box, "grep -v -e '%%: ' -e 'so far$' said");
}

static void each_step_of_the_tutorial_runs_and_suits_a_headphone_jack(void **state)
{
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, "awk '/^```/ { out = \"\" } out { print >out } "
                                      "/^```lua/ { out = \"step\" ++n \".lua\" }' "
                                      "$ROOT/docs/tutorial.md && ls step*"),
                     0);
    assert_string_equal(box->output, "step1.lua\nstep2.lua\nstep3.lua\n");
    assert_int_equal(sandbox_run(box, "cmp step3.lua $ROOT/examples/scripts/bounce.lua"), 0);
    run_quietly(box, "$BEAMCADE show step1.lua --seconds 1 --out a.png --window 64x64 && "
                     "$BEAMCADE show step2.lua --seconds 1 --out a.png --window 64x64");
    assert_string_equal(box->output, "");
    assert_int_equal(sandbox_run(box, "$BEAMCADE check step3.lua --profile scope-ac"), 0);
    assert_contains(box->output, "Dropped        0 segments\n");
    // The pilot scores, and its replay is the same game.
    assert_int_equal(
        sandbox_run(box, "echo 'local old = beam.score function beam.score(n) print(n) old(n) end' "
                         ">>step3.lua && $BEAMCADE play step3.lua --demo --seconds 6 --refresh 20 "
                         "--profile monitor --record r.replay --out a.vec"),
        0);
    assert_contains(box->output, "beamcade: 3\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE play --replay r.replay --seconds 6 --refresh 20 "
                                      "--profile monitor --out b.vec && cmp a.vec b.vec"),
                     0);
}

static void the_shipped_pieces_move_and_repeat_exactly(void **state)
{
    static const char *const PIECES[] = { "clock.lua --param time=18:30", "knot.lua --seed 3",
                                          "visualiser.lua --music music.wav" };
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, "$BEAMCADE show --text A --seconds 0.5 --out music.wav"), 0);
    for (size_t i = 0; i < COUNT_OF(PIECES); i++) {
        char command[400];
        snprintf(command, sizeof command,
                 "for out in a b; do $BEAMCADE show $ROOT/examples/scripts/%s "
                 "--seconds 0.3 --profile laser --out $out.vec || exit; done; "
                 "cmp a.vec b.vec && grep -A1 frame a.vec | sort -u | wc -l",
                 PIECES[i]);
        run_quietly(box, command);
        // Nothing is said of an overload or of the guard.
        char *rest;
        assert_in_range(strtol(box->output, &rest, 10), 8, 30);
        assert_string_equal(rest, "\n");
    }
}

static void a_script_hears_its_music_and_lasts_as_long(void **state)
{
    sandbox_t *box = *state;
    write_text("tone.py",
               "import math, struct, wave\n"
               "w = wave.open('tone.wav', 'w')\nw.setparams((1, 2, 8000, 0, 'NONE', ''))\n"
               "w.writeframes(b''.join(struct.pack('<h', int(20000 * math.sin(i * 0.047))"
               " * (i >= 4000)) for i in range(8000)))\n");
    write_text("s.lua",
               "function update() local t, bands = beam.time(), beam.bands()\n"
               "  if t == 0.25 or t == 0.75 then\n"
               "    print(beam.level() > 0.5, bands[1] > 0.5, bands[7] > 0.1, #bands) end\n"
               "end function draw() beam.circle(0, 0, 1) end");
    run_quietly(box, "python3 tone.py && $BEAMCADE show s.lua --music tone.wav --profile monitor "
                     "--refresh 20 --out s.vec && grep -c frame s.vec");
    assert_string_equal(box->output,
                        "beamcade: false false false 8\nbeamcade: true true false 8\n20\n");
}

static void an_error_ends_a_run_into_files_and_keeps_the_old_file(void **state)
{
    static const char *const COMMANDS[] = {
        "show in/s.lua --out old.vec",
        "play in/s.lua --seconds 1 --out old.vec",
        "play in/s.lua --demo --seconds 1 --out old.vec",
        "run show.ini --out old.vec",
        "check in/s.lua",
    };
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, "mkdir in && echo old >old.vec"), 0);
    write_text("in/s.lua", "function draw() beam.circle(0, 0, 1)\n"
                           "  assert(beam.time() < 0.05, 'too late') end");
    write_text("show.ini", "[item]\nfile = in/s.lua\n");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_int_equal(sandbox_run(box, "$BEAMCADE %s", COMMANDS[i]), 1);
        assert_contains(box->output, " in/s.lua:2: too late\n");
        assert_string_equal(sandbox_text(box, "old.vec"), "old\n");
    }
}

static void options_that_do_not_fit_are_refused(void **state)
{
    static const struct {
        const char *arguments, *cause;
        int status;
    } CASES[] = {
        { "show s.lua --param speed", "is not NAME=VALUE", 2 },
        { "show --text A --param a=1", "are for a script", 2 },
        { "show s.lua --fps 5", "use --refresh", 2 },
        { "play turret --clock", "only for a script", 2 },
        { "play s.lua --level 2", "no rule sets or levels", 2 },
        { "play s.lua --music m.wav --record r", "a replay cannot hold the music", 2 },
        { "play --replay r --param a=1", "its own parameters", 2 },
        { "play s.lua --record s.lua", "would be overwritten", 2 },
        { "show loads.lua --out art.vec", "art.vec would be overwritten", 2 },
        { "play loads.lua --out art.vec", "art.vec would be overwritten", 2 },
        { "run late.ini", "late.ini:4: bad.lua:1: ", 1 },
        { "show s.lua --music m.wav", "m.wav", 1 },
        { "show absent.lua", "cannot read absent.lua", 1 },
        { "play absent.lua", "cannot read absent.lua", 1 },
    };
    sandbox_t *box = *state;
    write_text("s.lua", "function draw() end");
    write_text("art.vec", "0 0 1 1");
    write_text("loads.lua", "function draw() beam.draw(beam.load('art.vec')) end");
    write_text("bad.lua", "if");
    write_text("late.ini", "[item]\ntext = A\n[item]\ngame = bad.lua\n");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(
            sandbox_run(box, "$BEAMCADE %s --seconds 1 --out x.vec", CASES[i].arguments),
            CASES[i].status);
        assert_contains(box->output, CASES[i].cause);
    }
    assert_int_equal(sandbox_run(box, "$BEAMCADE check s.lua --profile monitor --refresh 5"), 1);
    assert_contains(box->output, "DARK");
}

static void an_interrupt_does_not_wait_for_a_script(void **state)
{
    sandbox_t *box = *state;
    write_text("s.lua", "print('stuck') string.find(('a'):rep(300), ('a*'):rep(30) .. 'b')");
    const pid_t process = sandbox_start(box, "log", "$BEAMCADE show s.lua --out s.vec");
    sandbox_await(box, "log", "stuck");
    assert_int_equal(sandbox_stop(box, process, SIGINT), 1);
    assert_contains(sandbox_text(box, "log"), "s.lua was interrupted");
    assert_int_not_equal(access("s.vec", F_OK), 0);
}

// Looks for the colour of the error's panel, which has no green or blue to speak of.
static bool shows_error(sandbox_t *box, unsigned long window)
{
    write_text("red.py",
               "import struct, sys\nd = open('screen.xwd', 'rb').read()\n"
               "h = struct.unpack('>25I', d[:100])\np = d[h[0] + 12 * h[19]:]\n"
               "n = h[12] // h[4]\n"
               "sys.exit(sum(p[i + 2] > 50 > 2 * p[i + 1] for i in range(0, len(p), n)) < 500)\n");
    return sandbox_run(box, "xwd -silent -id %lu -out screen.xwd && python3 red.py", window) == 0;
}

static void the_window_shows_a_lasers_error_until_it_is_mended(void **state)
{
    sandbox_t *box = *state;
    const char *code = "function draw() beam.colour(0, 1, 0) beam.circle(0, 0, 0.5)\n"
                       "  assert(not beam.down('fire'), 'fired') end\n";
    write_text("s.lua", code);
    sandbox_start_display(box);
    const pid_t process = sandbox_start(
        box, "log", "$BEAMCADE show s.lua --profile laser --sound off --window 300x300");
    const unsigned long window = sandbox_focus_window(box);
    assert_false(shows_error(box, window));
    assert_int_equal(sandbox_run(box, "xdotool keydown space"), 0);
    AWAIT(shows_error(box, window));
    assert_int_equal(sandbox_run(box, "xdotool keyup space"), 0);
    write_text("s.lua", code);
    AWAIT(!shows_error(box, window));
    assert_int_equal(sandbox_stop(box, process, SIGTERM), 0);
}

static void the_manual_and_the_annotations_have_every_function(void **state)
{
    sandbox_t *box = *state;
    write_text("s.lua", "for name in pairs(beam) do print(name) end os.exit()");
    sandbox_run(box,
                "$BEAMCADE show s.lua --out s.vec 2>&1 | sed -n 's/^beamcade: \\(\\w*\\)$/\\1/p' "
                "| sort");
    char *functions = strdup(box->output);
    assert_contains(functions, "\nline\n");
    static const char *const FILES[] = { "docs/scripts.md", "examples/scripts/beam.d.lua" };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        sandbox_run(box, "grep -oP '\\bbeam\\.(?!d\\.lua)\\K[a-z]\\w*' $ROOT/%s | sort -u",
                    FILES[i]);
        assert_string_equal(box->output, functions);
    }
    free(functions);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_step_of_the_tutorial_runs_and_suits_a_headphone_jack),
        SANDBOX_TEST(the_shipped_pieces_move_and_repeat_exactly),
        SANDBOX_TEST(a_script_hears_its_music_and_lasts_as_long),
        SANDBOX_TEST(an_error_ends_a_run_into_files_and_keeps_the_old_file),
        SANDBOX_TEST(options_that_do_not_fit_are_refused),
        SANDBOX_TEST(an_interrupt_does_not_wait_for_a_script),
        SANDBOX_TEST(the_window_shows_a_lasers_error_until_it_is_mended),
        SANDBOX_TEST(the_manual_and_the_annotations_have_every_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
