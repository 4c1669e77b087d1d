// A live show on stand-in DACs, driven by the real oscsend. Everything is on loopback.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/socket.h"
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
static uint16_t osc_port(venue_t *venue)
{
    const char *announcement = "listening for OSC on 127.0.0.1:";
    sandbox_await(venue->box, "log", announcement);
    const char *port = strstr(sandbox_text(venue->box, "log"), announcement) + strlen(announcement);
    return (uint16_t)strtol(port, NULL, 10);
}

static void send_osc(venue_t *venue, const char *message)
{
    assert_int_equal(sandbox_run(venue->box, "oscsend 127.0.0.1 %u %s", osc_port(venue), message),
                     0);
}

// Gives the words of the answer, with one space in place of all that is not printable. It comes to
// the socket that asks, or else to the port that oscsend names.
static problem_t ask_status(venue_t *venue, bool by_oscsend)
{
    static const char QUESTION[12] = "/status\0,";
    ip_address_t own = ip_address_loopback(0), sender;
    const int socket = udp_socket_listen(&own, 4096);
    char bytes[1000];
    if (by_oscsend) {
        snprintf(bytes, sizeof bytes, "/status i %u", own.port);
        send_osc(venue, bytes);
    } else {
        udp_socket_send(socket, QUESTION, sizeof QUESTION, ip_address_loopback(osc_port(venue)));
    }
    assert_true(socket_wait(&socket, 1, 60000));
    const long size = udp_socket_receive(socket, bytes, sizeof bytes, &sender);
    socket_close(socket);
    assert_int_equal(sender.port, osc_port(venue));
    problem_t words = { "" };
    for (long i = 0, length = 0; i < size; i++) {
        if (bytes[i] > ' ' && bytes[i] <= '~') {
            words.text[length++] = bytes[i];
        } else if (length > 0 && words.text[length - 1] != ' ') {
            words.text[length++] = ' ';
        }
    }
    return words;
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
    const problem_t status = ask_status(venue, true);
    assert_contains(status.text, "/status/item ,is post ");
    assert_contains(status.text, "/status/arming ,s disarmed ");
    assert_contains(status.text, " connected wall ");
    assert_contains(status.text, " away floor ");

    assert_int_equal(sandbox_run(venue->box, "sed -i 's/item post/item pole/' show.ini"), 0);
    sandbox_await(venue->box, "log", "reloaded show.ini");
    send_osc(venue, "/layer/pole/position fff 0.75 0 0.05");
    sandbox_await(venue->box, "seen", "0.75 -0.5 0.75 0.5\n");
    send_osc(venue, "/button/fire");
    sandbox_await(venue->box, "log", "a visitor is playing");
    sandbox_await(venue->box, "log", "dropped so far: 1 bad, 0 too fast");
    await_dark(venue->wall);
    assert_int_equal(sandbox_stop(venue->box, venue->process, SIGTERM), 0);
    assert_int_equal(standin_record(venue->wall).lit, 0);
}

// A font that is looked for now is never found, since its list is a pipe that nobody writes to.
static void one_piece_is_blacked_out_and_quits_while_a_text_is_being_set(void **state)
{
    venue_t *venue = *state;
    assert_int_equal(sandbox_run(venue->box, "mkfifo fonts.conf"), 0);
    venue->process = sandbox_start(
        venue->box, "log",
        "env FONTCONFIG_FILE=$PWD/fonts.conf $BEAMCADE show bar.vec --out idn:%s --arm --osc 0",
        venue->wall->name);
    await_light(venue->wall);
    send_osc(venue, "/fade ff 0 0.05");
    await_dark(venue->wall);
    send_osc(venue, "/frame");
    send_osc(venue, "/reset");
    send_osc(venue, "/text s Hello");
    await_light(venue->wall);
    send_osc(venue, "/text s \u4f60");
    send_osc(venue, "/blackout i 1");
    await_dark(venue->wall);
    assert_contains(ask_status(venue, false).text, "/status/arming ,s armed ");
    send_osc(venue, "/next");
    sandbox_await(venue->box, "log", "/next: one piece has no playlist");
    assert_int_equal(sandbox_stop(venue->box, venue->process, SIGTERM), 0);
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
        VENUE_TEST(one_piece_is_blacked_out_and_quits_while_a_text_is_being_set),
        VENUE_TEST(oscsend_blacks_out_an_armed_laser),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
