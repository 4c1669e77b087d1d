// `beamcade check SHOW.ini`.
#include <stdio.h>
#include <string.h>

#include "tests/support/sandbox.h"

#define SQUARE "-.5 -.5 .5 -.5\n.5 -.5 .5 .5\n.5 .5 -.5 .5\n-.5 .5 -.5 -.5\n"

// The slow refresh keeps the tests short.
#define WALL                                                                                       \
    "[output left]\nout = left.ild\nregion = -2 -1 0 1\nrefresh = 30\n"                            \
    "keep_out = -1 -1, 1 -1, 1 -0.8, -1 -0.8\n"                                                    \
    "[output right]\nout = right.ild\nregion = 0 -1 2 1\nrefresh = 30\n"                           \
    "[show]\nduration = 0.2\nfade = 0\n"

// Writes what it prints to `out`, with each run of spaces as one. No line may be too long.
static const char *check(sandbox_t *box, const char *show, const char *options, int status)
{
    write_text("square.vec", SQUARE);
    write_text("show.ini", show);
    assert_int_equal(sandbox_run(box, "$BEAMCADE check show.ini %s >wide 2>log", options), status);
    assert_int_equal(sandbox_run(box, "tr -s ' \\n' ' ' <wide >out && ! ls *.ild"), 0);
    if (!strstr(options, "--json")) {
        assert_int_equal(sandbox_run(box, "grep '.\\{101\\}' wide"), 1);
    }
    return sandbox_text(box, "out");
}

// Frame 7 of 10 is far too heavy.
static void write_animation(void)
{
    FILE *file = fopen("blip.vec", "w");
    assert_non_null(file);
    uint64_t seed = 1;
    for (int frame = 0; frame < 10; frame++) {
        for (int i = 0; frame == 7 && i < 4 * 120; i++) {
            fprintf(file, "%.2f%c", random_between(&seed, -0.7f, 0.7f), i % 4 == 3 ? '\n' : ' ');
        }
        fputs(SQUARE "frame\n", file);
    }
    fclose(file);
}

static void seams_fades_tickers_and_unreached_outputs_are_no_faults(void **state)
{
    const char *table =
        check(*state,
              WALL "[item seam]\nfile = square.vec\nfade = 0.1\nfade_style = shrink\n"
                   "[item late]\nlayers = a\n"
                   "[layer a]\nfile = square.vec\nposition = 1 0\nstart = 0.1\n"
                   "[item ticker]\ntext = Oi\nheight = 0.3\nscroll = 5\n",
              "", 0);
    assert_contains(table, "1 seam left 30 Hz - 0.00");
    assert_contains(table, "2 late left - - - - not on this output 2 late right 30 Hz - 0.00");
    assert_contains(table, "3 ticker right 30 Hz - 0.00");
    assert_null(strstr(table, "ragged"));
    assert_contains(table, "Verdict: fine ");
}

static void each_fault_is_laid_at_its_item_output_and_moment(void **state)
{
    sandbox_t *box = *state;
    write_text("dot.vec", "0 0 0 0\n");
    write_text("bad.lua", "function draw(\n");
    const char *table = check(box,
                              WALL "[item zone]\nfile = square.vec\nscale = 0.3\nease = step\n"
                                   "position = -1 0 at 0, -1 -0.8 at 0.09, -1 0 at 0.12\n"
                                   "[item edge]\nfile = square.vec\nposition = 1.8 0\n"
                                   "[item dark]\nfile = square.vec\nposition = 0 3\n"
                                   "[item dot]\nfile = dot.vec\nposition = 1 0\n"
                                   "[item script]\nfile = bad.lua\n"
                                   "[item stream]\nlisten = 0\n",
                              "", 1);
    assert_contains(table, "1 zone left 30 Hz keep-out 0.000 0.1 CUT");
    assert_contains(table, "2 edge left - - - - not on this output 2 edge right 30 Hz outside");
    assert_contains(table, "DARK: nothing is lit on any output, because it lies outside");
    assert_contains(table, "right: STILL: a lit beam stands still");
    assert_contains(table, "MISSING: bad.lua:");
    assert_contains(table, "6 stream left - - - - not judged");
    assert_contains(table, "faults in 5 of 6 items");
}

static void what_moves_is_excused_only_the_edge_that_it_is_crossing(void **state)
{
    sandbox_t *box = *state;
    write_text("s.lua", "function draw() beam.line(0, 0, 1, beam.param('v', 0)) end");
    const char *table =
        check(box,
              WALL "[item low]\ntext = HH\nscroll = 5\nposition = 0 -1\n"
                   "[item rests]\nfile = square.vec\nposition = 3 0 at 0, 1.8 0 at 0.1\n"
                   "[item enters]\nfile = square.vec\nposition = 3 0 at 0, 1 0 at 0.1\n"
                   "[item]\nfile = s.lua\nparam.vv = 1\nscale = 0.5 to 1 with music\n",
              "--output right", 1);
    assert_contains(table, "1 low right 30 Hz outside");
    assert_contains(table, "2 rests right 30 Hz outside");
    assert_contains(table, "3 enters right 30 Hz - ");
    assert_contains(sandbox_text(box, "log"), "has not asked for the parameter vv");
    assert_contains(sandbox_text(box, "log"), "moves with the music, but has no soundtrack");
}

// The endless item makes the show long enough for most pictures to be passed over.
static void one_heavy_frame_of_a_long_show_is_found_where_a_seek_finds_it(void **state)
{
    sandbox_t *box = *state;
    write_animation();
    const char *json = check(box,
                             WALL "[item]\nfile = square.vec\nduration = 400\n"
                                  "[item]\nfile = square.vec\nduration = forever\n"
                                  "[item]\nfile = blip.vec\nposition = 1 0\nduration = 0.3\n",
                             "--json --output right", 1);
    assert_contains(json, "\"sampled_one_in\": 4,");
    assert_contains(json, "\"reason\": \"endless\"");
    assert_contains(json, "\"worst\": \"cut\", \"worst_s\": null, \"worst_item_s\": 0.234, "
                          "\"worst_seek\": \"3+0.234\"");
    assert_contains(json, "\"complete\": false, \"ok\": false }");
    assert_null(strstr(json, "left"));
    assert_int_equal(
        sandbox_run(box, "$BEAMCADE run show.ini --output right --seek 3+0.234 --seconds 0.03"), 0);
    assert_contains(box->output, "too heavy for this rig");
}

static void a_show_with_no_output_gets_a_drawings_rig_and_wrong_calls_are_refused(void **state)
{
    sandbox_t *box = *state;
    const char *show = "[item]\nfile = square.vec\nduration = 0.02\nfade = 0\n";
    assert_contains(check(box, show, "", 0), "1 square.vec scope 60 Hz");
    check(box, show, "--raw", 2);
    check(box, "[item]\nfile = none.svg\n", "", 1);
    assert_contains(sandbox_text(box, "log"), "show.ini:2: ");
    assert_int_equal(sandbox_run(box, "$BEAMCADE check square.vec --output left"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(seams_fades_tickers_and_unreached_outputs_are_no_faults),
        SANDBOX_TEST(each_fault_is_laid_at_its_item_output_and_moment),
        SANDBOX_TEST(one_heavy_frame_of_a_long_show_is_found_where_a_seek_finds_it),
        SANDBOX_TEST(a_show_with_no_output_gets_a_drawings_rig_and_wrong_calls_are_refused),
        SANDBOX_TEST(what_moves_is_excused_only_the_edge_that_it_is_crossing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
