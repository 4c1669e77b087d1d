#include "tests/support/sandbox.h"

#include <signal.h>

// A live run whose display lists arrive in the file "seen".
static pid_t start_live(sandbox_t *box, const char *what)
{
    assert_int_equal(sandbox_run(box, "mkfifo live.vec"), 0);
    sandbox_start(box, "seen", "cat live.vec");
    return sandbox_start(
        box, "log",
        "env SDL_VIDEODRIVER=dummy $BEAMCADE show --out window --window 64x64 --out live.vec %s",
        what);
}

static void a_saved_drawing_reaches_the_beam_without_a_gap(void **state)
{
    sandbox_t *box = *state;
    write_text("a.vec", "0 0 1 0.25\n");
    const pid_t show = start_live(box, "a.vec");
    sandbox_await(box, "seen", "0.25");
    write_text("a.vec", "0 0 1 oops\n");
    sandbox_await(box, "log", "a.vec:1: \"oops\" is not a number; the old picture stays");
    write_text("a.vec", "0 0 1 0.75\n");
    sandbox_await(box, "seen", "0.75");
    assert_int_equal(sandbox_stop(box, show, SIGTERM), 0);
    sandbox_run(box, "paste - - <seen | uniq");
    assert_string_equal(box->output, "0 0 1 0.25\tframe\n0 0 1 0.75\tframe\n");
}

static void a_live_stream_shows_and_a_silent_writer_does_not_hold_up_quitting(void **state)
{
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, "mkfifo in"), 0);
    const pid_t show = start_live(box, "- 0<>in");
    assert_int_equal(sandbox_run(box, "printf '0 0 1 0.5\\nframe\\n0 0' >in"), 0);
    sandbox_await(box, "seen", "0 0 1 0.5\nframe\n0 0 1 0.5\nframe\n");
    assert_int_equal(sandbox_stop(box, show, SIGINT), 0);
}

static void a_stream_or_a_file_passes_into_a_file_untouched(void **state)
{
    sandbox_t *box = *state;
    write_text("a.vec", "0 0 3 0.1\nframe\nframe\n-1 0 0 0 0.5\n0 0 1 1 1 0 0\nframe\n");
    assert_int_equal(sandbox_run(box, "cat a.vec | $BEAMCADE show - --fps 7 --out b.vec && "
                                      "$BEAMCADE show b.vec --out c.vec && cmp a.vec c.vec"),
                     0);
    assert_int_equal(sandbox_run(box, "echo nonsense | $BEAMCADE show - --out c.vec"), 1);
    assert_contains(box->output, "ended without a good frame");
    assert_int_equal(sandbox_run(box, "cmp a.vec c.vec"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_saved_drawing_reaches_the_beam_without_a_gap),
        SANDBOX_TEST(a_live_stream_shows_and_a_silent_writer_does_not_hold_up_quitting),
        SANDBOX_TEST(a_stream_or_a_file_passes_into_a_file_untouched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
