#include "tests/support/sandbox.h"

#include <signal.h>

#include "tests/support/line_art.h"
#include "tests/support/sender.h"

static const double LINE[][3] = { { 0, 0, 0 }, { 0.5, 0.25, 0 } };

static pid_t start_listening(sandbox_t *box, const char *arguments, uint16_t *port)
{
    const pid_t show = sandbox_start(box, "log", "$BEAMCADE show %s", arguments);
    sandbox_await(box, "log", "\n");
    *port = port_in_log(sandbox_text(box, "log"));
    return show;
}

static void a_recording_keeps_every_frame_and_ends_with_its_sender(void **state)
{
    sandbox_t *box = *state;
    uint16_t port;
    const pid_t show = start_listening(box, "--listen 0 --timeout 0.01 --out a.vec", &port);
    sender_visit(port, "");
    sandbox_await(box, "log", "has left");
    sender_visit(port, "0 0 1 0\nframe\npriority essential\n0 0 1 1\nframe\n0 0 0 1\n");
    assert_int_equal(sandbox_stop(box, show, 0), 0);
    assert_string_equal(sandbox_text(box, "a.vec"), "0 0 1 0\nframe\n0 0 1 1\nframe\n");
}

static void the_last_frame_from_blender_fills_the_seconds_asked_for(void **state)
{
    sandbox_t *box = *state;
    uint16_t port;
    const pid_t show = start_listening(
        box, "blender:0 --timeout 0.01 --refresh 50 --seconds 0.04 --out a.vec", &port);
    bytes_t message = line_art_message((line_art_t){ LINE, COUNT_OF(LINE), .frame_count = 1 });
    sender_visit(port, message.data);
    whole_file_free(&message);
    assert_int_equal(sandbox_stop(box, show, 0), 0);
    assert_string_equal(sandbox_text(box, "a.vec"), "0 0 0.5 0.25\nframe\n0 0 0.5 0.25\nframe\n");
}

static void an_interrupt_ends_the_wait_for_a_sender(void **state)
{
    sandbox_t *box = *state;
    uint16_t port;
    const pid_t show = start_listening(box, "--listen 0 --out a.vec", &port);
    assert_int_equal(sandbox_stop(box, show, SIGINT), 1);
    assert_contains(sandbox_text(box, "log"), "interrupted; no file was written");
}

static void a_wrong_request_for_a_stream_is_refused(void **state)
{
    static const char *const CASES[][2] = {
        { "check blender", "record it with `beamcade show blender --out" },
        { "check --listen 9000", "record it with `beamcade show --listen 9000 --out" },
        { "show --listen 99999", "--listen: \"99999\" is not a port" },
        { "show blender:x", "such as blender:51678" },
        { "show a.vec --listen 0", "give only one" },
    };
    sandbox_t *box = *state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(sandbox_run(box, "$BEAMCADE %s", CASES[i][0]), 2);
        assert_contains(box->output, CASES[i][1]);
    }
}

static void a_gpla_file_plays_at_its_own_rate_and_size(void **state)
{
    sandbox_t *box = *state;
    bytes_t file =
        line_art_binary((line_art_t){ LINE, COUNT_OF(LINE), .frame_count = 2, .fps = 25 });
    write_bytes("a.gpla", file.data, file.size);
    write_bytes("cut.gpla", file.data, 100);
    whole_file_free(&file);
    assert_int_equal(
        sandbox_run(box, "$BEAMCADE show a.gpla --refresh 50 --seconds 0.06 --out a.vec"), 0);
    assert_string_equal(sandbox_text(box, "a.vec"),
                        "0 0 0.5 0.25\nframe\n0 0 0.5 0.25\nframe\n0.125 0 0.625 0.25\nframe\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE check cut.gpla"), 1);
    assert_contains(box->output, "cut.gpla: byte 96: it is cut short");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_recording_keeps_every_frame_and_ends_with_its_sender),
        SANDBOX_TEST(the_last_frame_from_blender_fills_the_seconds_asked_for),
        SANDBOX_TEST(an_interrupt_ends_the_wait_for_a_sender),
        SANDBOX_TEST(a_wrong_request_for_a_stream_is_refused),
        SANDBOX_TEST(a_gpla_file_plays_at_its_own_rate_and_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
