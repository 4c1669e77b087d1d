// A live show on stand-in DACs, driven by the real oscsend. Everything is on loopback.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/sandbox.h"
#include "tests/support/standin.h"

enum { SOME_POINTS = 3000 };

typedef struct {
    void *box;
    standin_t *wall, *floor; // the floor's starts unplugged
    pid_t process;
} venue_t;

static int open_venue(void **state)
{
    venue_t *venue = *state = calloc(1, sizeof *venue);
    assert_non_null(venue);
    sandbox_setup(&venue->box);
    venue->wall = idn_standin((standin_knobs_t){ 0 });
    venue->floor = etherdream_standin((standin_knobs_t){ .unplugged = true });
    write_text("bar.vec", "-.5 0 .5 0\n");
    write_text("post.vec", "0 -.5 0 .5\n");
    return 0;
}

static int close_venue(void **state)
{
    venue_t *venue = *state;
    const int result = sandbox_teardown(&venue->box);
    standin_free(venue->wall);
    standin_free(venue->floor);
    free(venue);
    return result;
}

// Each different line that the wall is given goes to the file "seen".
static void start(venue_t *venue, const char *options)
{
    char show[512];
    snprintf(show, sizeof show,
             "[show]\nfade = 0\nduration = forever\nframe_timeout = 1\n"
             "[output wall]\nout = idn:%s\nout = live.vec\n[output floor]\nout = etherdream:%s\n"
             "[item bar]\nfile = bar.vec\n[item post]\nfile = post.vec\n[item]\ngame = turret\n",
             venue->wall->name, venue->floor->name);
    write_text("show.ini", show);
    write_text("watch.sh", "while read -r line; do\n"
                           "[ \"$line\" = frame ] || [ \"$line\" = \"$last\" ] || "
                           "{ last=$line; echo \"$line\"; }\ndone <live.vec\n");
    assert_int_equal(sandbox_run(venue->box, "mkfifo live.vec"), 0);
    sandbox_start(venue->box, "seen", "sh watch.sh");
    venue->process =
        sandbox_start(venue->box, "log", "$BEAMCADE run show.ini --sound off %s", options);
    sandbox_await(venue->box, "seen", "-0.5 0 0.5 0\n");
}

static void await_light(standin_t *device)
{
    standin_await_light(device, 100);
}

static void a_missing_output_holds_up_no_other_and_joins_when_it_comes(void **state)
{
    venue_t *venue = *state;
    start(venue, "--arm");
    await_light(venue->wall);
    standin_set(venue->floor, (standin_knobs_t){ 0 });
    await_light(venue->floor);
    assert_int_equal(sandbox_stop(venue->box, venue->process, SIGTERM), 0);
    assert_null(strstr(sandbox_text(venue->box, "log"), "OSC"));
    STANDIN_AWAIT(venue->floor, !seen.playing && !seen.shutter_open);
}

static void a_file_that_vanishes_is_logged_and_taken_up_again(void **state)
{
    venue_t *venue = *state;
    start(venue, "");
    assert_int_equal(remove("bar.vec"), 0);
    sandbox_await(venue->box, "log", "skipped until it is mended");
    write_text("bar.vec", "0 0 .75 .75\n");
    sandbox_await(venue->box, "seen", "0 0 0.75 0.75\n");
    assert_int_equal(sandbox_stop(venue->box, venue->process, SIGINT), 0);
}

#ifdef HAVE_LIBLO
static void send_osc(venue_t *venue, const char *message)
{
    const char *announcement = "listening for OSC on 127.0.0.1:";
    sandbox_await(venue->box, "log", announcement);
    const char *port = strstr(sandbox_text(venue->box, "log"), announcement) + strlen(announcement);
    assert_int_equal(
        sandbox_run(venue->box, "oscsend 127.0.0.1 %ld %s", strtol(port, NULL, 10), message), 0);
}

static void await_dark(standin_t *device)
{
    standin_await_dark_stream(device, SOME_POINTS);
}

static void oscsend_drives_the_picture_but_cannot_arm(void **state)
{
    venue_t *venue = *state;
    const char *const steps[][2] = {
        { "/arm i 1", "" },
        { "/item s post", "0 -0.5 0 0.5\n" },
        { "/position ff 0.25 0", "0.25 -0.5 0.25 0.5\n" },
        { "/scale d 0.5", "0.25 -0.25 0.25 0.25\n" },
        { "/colour iii 1 0 0", "0.25 0.25 1 0 0\n" },
        { "/brightness f 0.5", "0.25 0.25 0.5 0 0\n" },
        { "/reset T", "0.5 0 0\n0 -0.5 0 0.5\n" },
        { "/frame s '0 0 0.125 0.5'", "0 0 0.125 0.5\n0 -0.5 0 0.5\n" },
    };
    start(venue, "--osc 0");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        send_osc(venue, steps[i][0]);
        sandbox_await(venue->box, "seen", steps[i][1]);
    }
    send_osc(venue, "/button/fire");
    sandbox_await(venue->box, "log", "a visitor is playing");
    sandbox_await(venue->box, "log", "dropped so far: 1 bad, 0 too fast");
    await_dark(venue->wall);
    assert_int_equal(sandbox_stop(venue->box, venue->process, SIGTERM), 0);
    assert_int_equal(standin_record(venue->wall).lit, 0);
}

static void oscsend_blacks_out_an_armed_laser(void **state)
{
    venue_t *venue = *state;
    start(venue, "--arm --osc 0");
    await_light(venue->wall);
    send_osc(venue, "/blackout i 1");
    await_dark(venue->wall);
    send_osc(venue, "/blackout F");
    await_light(venue->wall);
    assert_int_equal(sandbox_stop(venue->box, venue->process, SIGTERM), 0);
}
#endif

#define VENUE_TEST(test) cmocka_unit_test_setup_teardown(test, open_venue, close_venue)

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(a_missing_output_holds_up_no_other_and_joins_when_it_comes),
        VENUE_TEST(a_file_that_vanishes_is_logged_and_taken_up_again),
#ifdef HAVE_LIBLO
        VENUE_TEST(oscsend_drives_the_picture_but_cannot_arm),
        VENUE_TEST(oscsend_blacks_out_an_armed_laser),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
