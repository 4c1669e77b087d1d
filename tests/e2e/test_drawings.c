#include "tests/support/sandbox.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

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

static void a_live_stream_that_ends_with_nothing_says_so(void **state)
{
    sandbox_t *box = *state;
    const pid_t show = start_live(box, "- </dev/null");
    sandbox_await(box, "log", "ended without a good frame");
    assert_int_equal(sandbox_stop(box, show, SIGTERM), 0);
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

static void a_drawing_is_not_overwritten_by_its_own_output(void **state)
{
    sandbox_t *box = *state;
    write_text("a.vec", "0 0 1 1 # mine\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE show a.vec --out ./a.vec"), 2);
    assert_contains(box->output, "would be overwritten");
    assert_string_equal(sandbox_text(box, "a.vec"), "0 0 1 1 # mine\n");
}

static double json_number(const sandbox_t *box, const char *name)
{
    assert_contains(box->output, name);
    return strtod(strchr(strstr(box->output, name), ':') + 1, NULL);
}

static void check_counts_what_loading_drops(void **state)
{
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, "seq 5000 | sed 's/.*/0 0 0.001 0/' >a.vec"), 0);
    const char *const operands[] = { "a.vec", "- <a.vec" };
    const char *const losses[] = {
        "5000 segments are cut to 2000; the lines that are missed least, 60%",
        "5000 segments are cut to 4000; the lines that are missed least, 20%"
    };
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        assert_int_equal(sandbox_run(box, "$BEAMCADE check --json %s", operands[i]), 1);
        assert_contains(box->output, losses[i]);
        assert_near(json_number(box, "\"segments\""), 5000, 0);
        assert_between(json_number(box, "dropped_segments"), 1000, 4999);
    }
}

static void straight_lines_merge_in_silence_but_a_dense_coil_fails(void **state)
{
    sandbox_t *box = *state;
    write_text("make.awk", "BEGIN { for (i = 0; i <= 9000; i++) { if (i) print x, y, "
                           "r * cos(i) + i / 1e4, r * sin(i); x = r * cos(i) + i / 1e4; "
                           "y = r * sin(i) } }");
    assert_int_equal(
        sandbox_run(box, "awk -v r=0 -f make.awk >a.vec && $BEAMCADE check a.vec --json"), 0);
    assert_int_equal(box->output[0], '{');
    assert_near(json_number(box, "merged_segments"), 8999, 0);
    assert_int_equal(
        sandbox_run(box, "awk -v r=0.1 -f make.awk >a.vec && $BEAMCADE check a.vec --json"), 1);
    assert_between(json_number(box, "simplified_by"), 0, 0.01);
    assert_between(json_number(box, "dropped_segments"), 7000, 8900);
}

static void a_shared_edge_is_drawn_once_but_a_vec_file_may_repeat_a_line(void **state)
{
    sandbox_t *box = *state;
    write_text("a.vec", "0 0 0.5 0\n0.5 0 0 0\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE check a.vec --json"), 0);
    assert_near(json_number(box, "\"segments\""), 2, 0);
#ifdef HAVE_RSVG
    write_text("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 99 99'>"
                        "<path fill='none' stroke='red' d='M9 9h40v40H9zM49 9h40v40H49z'/></svg>");
    assert_int_equal(sandbox_run(box, "$BEAMCADE check a.svg --json"), 0);
    assert_near(json_number(box, "\"segments\""), 7, 0);
#endif
}

static void check_times_a_raw_frame_as_a_whole(void **state)
{
    sandbox_t *box = *state;
    const uint8_t points[32 + 6 * 2400] = { 'I', 'L', 'D', 'A', [7] = 1, [24] = 9, 96 };
    write_bytes("a.ild", points, sizeof points);
    assert_int_equal(sandbox_run(box, "$BEAMCADE check a.ild --raw --rate 48000"), 1);
    assert_contains(box->output, "20.0 to 20.0 Hz");
    assert_contains(box->output, "FLICKERS");
}

static void check_scores_a_heavy_frame_wherever_it_comes(void **state)
{
    sandbox_t *box = *state;
    write_text("make.awk",
               "BEGIN { for (f = 0; f < 130; f++) { for (i = 0; i < (f == 101 ? 300 : 1);"
               " i++) print -0.9, sin(i), 0.9, cos(3 * i); print \"frame\" } }");
    assert_int_equal(sandbox_run(box, "awk -f make.awk | $BEAMCADE check - --profile laser --json"),
                     1);
    assert_between(json_number(box, "picture_error_max"), 0.3, 2);
}

static void check_warns_of_a_ragged_picture_and_lets_it_pass(void **state)
{
    sandbox_t *box = *state;
    const char *check = "$BEAMCADE check $ROOT/tests/scenes/title.vec";
    assert_int_equal(sandbox_run(box, "%s --json", check), 0);
    assert_contains(box->output, "\"ragged\": false,\n  \"warning\": null");
    assert_int_equal(sandbox_run(box, "%s --set corrections=no --json", check), 0);
    assert_contains(box->output, "\"ragged\": true,\n  \"warning\": \"nothing is dropped");
    assert_contains(box->output, "Z input or raise the rate");
    assert_int_equal(sandbox_run(box, "%s --profile laser --set feed_forward=0", check), 0);
    assert_contains(box->output, "Warning        RAGGED");
    assert_contains(box->output, "use faster scanners\nVerdict        passes, with a warning");
    assert_int_equal(sandbox_run(box, "%s --profile laser --set 'keep_out=0 -1, 1 0, 0 1'", check),
                     1);
    assert_null(strstr(box->output, "RAGGED"));
}

static void check_fails_a_dark_or_incomplete_piece_and_show_warns(void **state)
{
    sandbox_t *box = *state;
    write_text("a.vec", "0 0 0.2 0\n");
    write_text("bad.vec", "0 0 1 1 0\nframe\n0 0 1\nframe\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE check - --json --rate 8000 <bad.vec"), 1);
    assert_contains(box->output, "{ \"reason\": \"stream_frame\", \"verdict\": \"missing\"");
    assert_contains(box->output, "\"dark\": true,\n  \"still\": false,\n  \"missing\": true");
    assert_contains(box->output, "\"cut\": false,\n  \"ok\": false");
    assert_int_equal(sandbox_run(box, "$BEAMCADE check a.vec --profile laser --rate 8000 "
                                      "--set 'keep_out=-1 -1, 1 -1, 1 1, -1 1'"),
                     1);
    assert_contains(box->output, "DARK: nothing is lit, because all of it is in a keep-out zone");
    assert_int_equal(sandbox_run(box, "echo 0 0 0 0 | $BEAMCADE show - --out a.wav"), 0);
    assert_contains(box->output, "warning: standard input: a lit beam stands still");
    // 16-bit stereo silence at 8192 Hz.
    const uint8_t silence[24 + 400] = {
        '.', 's', 'n', 'd', [7] = 24, [10] = 1, 144, [15] = 3, [18] = 32, [23] = 2
    };
    write_bytes("a.au", silence, sizeof silence);
    assert_int_equal(sandbox_run(box, "$BEAMCADE show a.au --seconds 2 --out b.wav"), 0);
    assert_string_equal(box->output, "beamcade: warning: a.au: a lit beam stands still, which can "
                                     "burn a tube or a screen; cut that part out, or blank it\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_saved_drawing_reaches_the_beam_without_a_gap),
        SANDBOX_TEST(a_live_stream_shows_and_a_silent_writer_does_not_hold_up_quitting),
        SANDBOX_TEST(a_live_stream_that_ends_with_nothing_says_so),
        SANDBOX_TEST(a_stream_or_a_file_passes_into_a_file_untouched),
        SANDBOX_TEST(a_drawing_is_not_overwritten_by_its_own_output),
        SANDBOX_TEST(check_counts_what_loading_drops),
        SANDBOX_TEST(straight_lines_merge_in_silence_but_a_dense_coil_fails),
        SANDBOX_TEST(check_times_a_raw_frame_as_a_whole),
        SANDBOX_TEST(check_scores_a_heavy_frame_wherever_it_comes),
        SANDBOX_TEST(check_warns_of_a_ragged_picture_and_lets_it_pass),
        SANDBOX_TEST(check_fails_a_dark_or_incomplete_piece_and_show_warns),
        SANDBOX_TEST(a_shared_edge_is_drawn_once_but_a_vec_file_may_repeat_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
