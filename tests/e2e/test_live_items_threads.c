// Scripts and streams in a live show on a stand-in laser. Everything is on loopback.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/dac_pair.h"

enum { SOME_POINTS = 3000 };

// Each different line that the laser is given goes to the file "seen".
static pid_t start_show(dac_pair_t *stage, const char *items)
{
    char show[512];
    snprintf(show, sizeof show,
             "[show]\nfade = 0\nduration = forever\n[output]\nout = idn:%s\nout = live.vec\n%s",
             stage->idn->name, items);
    write_text("show.ini", show);
    assert_int_equal(sandbox_run(stage->sandbox, "mkfifo live.vec"), 0);
    sandbox_start(stage->sandbox, "seen", "sh -c 'grep --line-buffered -v frame <live.vec'");
    return sandbox_start(stage->sandbox, "log", "$BEAMCADE run show.ini --sound off --arm --osc 0");
}

// The port in the line of the log that holds `words`.
static long port_after(sandbox_t *box, const char *words)
{
    sandbox_await(box, "log", words);
    const char *address = strstr(strstr(sandbox_text(box, "log"), words), "127.0.0.1:");
    assert_non_null(address);
    return strtol(address + strlen("127.0.0.1:"), NULL, 10);
}

static void await_line(sandbox_t *box, const char *line)
{
    AWAIT(sandbox_run(box, "tail -n 1 seen | grep -qxF -e '%s'", line) == 0);
}

static void osc_sets_a_parameter_and_a_broken_script_is_skipped_until_it_runs(void **state)
{
    dac_pair_t *stage = *state;
    sandbox_t *box = stage->sandbox;
    const char *script = "function draw() local y = beam.param('y', 0)\n"
                         "assert(y < 1, 'too high') beam.line(-.5, y, .5, y) end\n";
    write_text("s.lua", script);
    write_text("post.vec", "0 -.5 0 .5\n");
    const pid_t process =
        start_show(stage, "[item]\nfile = s.lua\nparam.y = 0.25\n[item]\nfile = post.vec\n");
    const long port = port_after(box, "listening for OSC");
    await_line(box, "-0.5 0.25 0.5 0.25");
    sandbox_run(box, "oscsend 127.0.0.1 %ld /param/y f 0.5", port);
    await_line(box, "-0.5 0.5 0.5 0.5");
    sandbox_run(box, "oscsend 127.0.0.1 %ld /param/y s words", port);
    sandbox_await(box, "log", "s.lua:1: warning: the parameter y: ");
    sandbox_run(box, "oscsend 127.0.0.1 %ld /param/y", port);
    await_line(box, "-0.5 0.25 0.5 0.25");

    sandbox_run(box, "oscsend 127.0.0.1 %ld /param/y i 2", port);
    sandbox_await(box, "log", "s.lua:2: too high");
    sandbox_await(box, "log", "skipped for now");
    await_line(box, "0 -0.5 0 0.5");
    sandbox_run(box, "oscsend 127.0.0.1 %ld /reset", port);
    sandbox_await(box, "log", "s.lua runs again, and is back in the playlist");
    sandbox_run(box, "oscsend 127.0.0.1 %ld /next", port);
    await_line(box, "-0.5 0.25 0.5 0.25");
    assert_int_equal(sandbox_stop(box, process, SIGTERM), 0);
}

static pid_t start_sender(sandbox_t *box, long port)
{
    return sandbox_start(box, "sender",
                         "bash -c 'while printf \"%%s\\n\" \"-1 1 1 1\" frame; do "
                         "sleep 0.05; done >/dev/tcp/127.0.0.1/%ld'",
                         port);
}

static void a_stream_is_an_item_and_the_laser_goes_dark_when_it_stalls(void **state)
{
    dac_pair_t *stage = *state;
    sandbox_t *box = stage->sandbox;
    const pid_t process =
        start_show(stage, "[item]\nlisten = 0\nscale = 0.5\n[item]\nlisten = blender:0\n");
    const long port = port_after(box, ".vec frames");
    const pid_t sender = start_sender(box, port);
    await_line(box, "-0.5 0.5 0.5 0.5");
    standin_await_light(stage->idn, 100);
    sandbox_stop(box, sender, SIGTERM);
    sandbox_await(box, "log", "frame_timeout sets this");
    standin_await_dark_stream(stage->idn, SOME_POINTS);
    assert_int_equal(sandbox_stop(box, process, SIGTERM), 0);
}

static void a_saved_show_takes_over_and_its_stream_stays_open(void **state)
{
    dac_pair_t *stage = *state;
    sandbox_t *box = stage->sandbox;
    write_text("post.vec", "0 -.5 0 .5\n");
    const pid_t process = start_show(stage, "[item]\nlayers = in, post\n[layer in]\nlisten = 0\n"
                                            "[layer post]\nfile = post.vec\n");
    const long port = port_after(box, ".vec frames");
    await_line(box, "0 -0.5 0 0.5");
    assert_int_equal(sandbox_run(box, "echo 'scale = huge' >>show.ini"), 0);
    sandbox_await(box, "log", "show.ini:13: scale: ");
    assert_int_equal(
        sandbox_run(box, "sed -i s/huge/0.5/ show.ini && echo 'position = 0.5 0' >>show.ini"), 0);
    await_line(box, "0.5 -0.25 0.5 0.25");
    write_text("bad.lua", "function draw( end");
    assert_int_equal(sandbox_run(box, "printf '[item]\\nfile = bad.lua\\n' >>show.ini"), 0);
    sandbox_await(box, "log", "bad.lua has a mistake");
    const pid_t sender = start_sender(box, port);
    AWAIT(sandbox_run(box, "grep -qxe '-1 1 1 1' seen") == 0);
    sandbox_stop(box, sender, SIGTERM);
    assert_int_equal(sandbox_stop(box, process, SIGTERM), 0);
}

static void a_saved_script_stays_in_step_with_its_show(void **state)
{
    sandbox_t *box = ((dac_pair_t *)*state)->sandbox;
    write_text("s.lua", "function draw() beam.line(0, 0, 1, 0) end");
    const pid_t process = start_show(*state, "[item]\nfile = s.lua\n");
    await_line(box, "0 0 1 0");
    sandbox_run(box, "oscsend 127.0.0.1 %ld /seek f 3", port_after(box, "listening for OSC"));
    sandbox_run(box, "oscsend 127.0.0.1 %ld /scale f 0.5", port_after(box, "listening for OSC"));
    await_line(box, "0 0 0.5 0");
    write_text("s.lua", "function draw() beam.line(0, beam.time() < 3 and -1 or 1, 1, 0) end");
    await_line(box, "0 0.5 0.5 0");
    assert_int_equal(sandbox_stop(box, process, SIGTERM), 0);
    assert_int_equal(sandbox_run(box, "grep -qx '0 -0.5 0.5 0' seen"), 1);
}

static void a_script_that_never_ends_delays_no_stop_or_quit(void **state)
{
    dac_pair_t *stage = *state;
    sandbox_t *box = stage->sandbox;
    write_text("s.lua", "function draw() beam.circle(0, 0, .5) end");
    const pid_t process = sandbox_start(
        box, "log", "$BEAMCADE show s.lua --sound off --arm --out idn:%s", stage->idn->name);
    standin_await_light(stage->idn, 100);
    write_text("s.lua", "print('stuck') string.find(('a'):rep(300), ('a*'):rep(30) .. 'b')");
    sandbox_await(box, "log", "stuck");
    assert_int_equal(sandbox_run(box, "$BEAMCADE stop"), 0);
    standin_await_dark_ending(stage->idn);
    assert_int_equal(sandbox_stop(box, process, SIGTERM), 0);
    // The script's own limit had yet to end it.
    assert_null(strstr(sandbox_text(box, "log"), "takes more than"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DAC_PAIR_TEST(osc_sets_a_parameter_and_a_broken_script_is_skipped_until_it_runs),
        DAC_PAIR_TEST(a_stream_is_an_item_and_the_laser_goes_dark_when_it_stalls),
        DAC_PAIR_TEST(a_saved_script_stays_in_step_with_its_show),
        DAC_PAIR_TEST(a_script_that_never_ends_delays_no_stop_or_quit),
        DAC_PAIR_TEST(a_saved_show_takes_over_and_its_stream_stays_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
