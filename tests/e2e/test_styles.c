// The choices of how a drawing becomes lines, and folders, in each place that takes them.
#include "tests/support/art.h"
#include "tests/support/sandbox.h"

// From the front it is 2 wide and 1 high, and from the side 0.5 wide.
static const char WIRE[] = "v 0 0 0\nv 2 0 0\nv 2 1 0.5\nl 1 2 3\n";

static double shape_of(const display_list_t *frame)
{
    const box_t bounds = list_bounds(frame);
    return (bounds.high.x - bounds.low.x) / (bounds.high.y - bounds.low.y);
}

static void assert_front_then_side(void)
{
    animation_t seen = load_vec("a.vec");
    assert_near(shape_of(&seen.frames[0]), 2, 0.01);
    assert_near(shape_of(&seen.frames[seen.count - 1]), 0.5, 0.01);
    animation_free(&seen);
}

static void one_file_can_be_seen_in_two_ways_in_a_show_and_in_a_script(void **state)
{
    sandbox_t *box = *state;
    write_text("w.obj", WIRE);
    write_text("show.ini", "[show]\nfade = 0\nduration = 0.1\n[item]\nfile = w.obj\nview = 0,0\n"
                           "[item]\nfile = w.obj\nVIEW = \"90, 0\"\nlines = ALL\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE run show.ini --out a.vec"), 0);
    assert_front_then_side();
    write_text("s.lua", "local front = beam.load('w.obj', { view = '0,0' })\n"
                        "local side = beam.load('w.obj', { view = { 90, 0 }, turn = 0 })\n"
                        "assert(front == beam.load('w.obj', { view = { 0, 0 } }))\n"
                        "function draw() beam.draw(beam.time() < 0.05 and front or side) end\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE show s.lua --seconds 0.1 --out a.vec"), 0);
    assert_front_then_side();
}

static void a_wrong_or_idle_choice_is_refused_with_its_place(void **state)
{
    sandbox_t *box = *state;
    write_text("w.obj", WIRE);
    write_text("a.ini", "[item]\nfile = w.obj\nup = w\n[item]\ngame = turret\nwrap = 9\n"
                        "[item]\nfile = w.obj\nfont = serif\n");
    write_text("a.lua", "beam.load('w.obj', { veiw = '0,0' })");
    write_text("b.lua", "\nbeam.load('w.obj', { turn = true })");
    static const char *const CASES[][2] = {
        { "show w.obj --view 30", "--view: \"30\" is not two angles" },
        { "show w.obj --view 22,5,10", "is not two angles" },
        { "show w.obj --lines some", "\"some\" is not all, visible or outline" },
        { "show w.obj --trace center", "`trace` is for a bitmap" },
        { "show a.lua --lines all", "would do nothing to a.lua" },
        { "show --text A --wrap 0", "--wrap: " },
        { "run a.ini", "a.ini:3: up: \"w\" is not x, y, z" },
        { "run a.ini", "a.ini:5: `wrap` is for text" },
        { "run a.ini", "a.ini:8: `font` is for text" },
        { "show a.lua", "a.lua:1: veiw: there is no such choice; use lines, view" },
        { "show b.lua", "b.lua:2: turn: \"true\"" },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_in_range(sandbox_run(box, "$BEAMCADE %s --seconds 1 --out a.wav", CASES[i][0]), 1,
                        2);
        assert_contains(box->output, CASES[i][1]);
    }
}

static void a_folder_plays_everywhere_and_is_not_written_into(void **state)
{
    sandbox_t *box = *state;
    sandbox_run(box, "mkdir -p box/frames");
    write_text("box/frames/f2.vec", "0 0 1 0.5\n");
    write_text("box/frames/f10.vec", "0 0 0.5 1\n");
    write_text("box/s.lua", "local f = beam.load('frames') function draw() beam.draw(f) end");
    write_text("box/show.ini", "[item]\nfile = frames\nfade = 0\n");
    static const char *const COMMANDS[] = { "show box/frames/", "show box/s.lua",
                                            "run box/show.ini" };
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_int_equal(sandbox_run(box, "$BEAMCADE %s --seconds 0.06 --out a.vec", COMMANDS[i]),
                         0);
        assert_front_then_side();
        sandbox_run(box, "$BEAMCADE %s --seconds 0.06 --out box/frames/f2.vec", COMMANDS[i]);
        assert_contains(box->output, "would be among the frames");
    }
    write_text("box/frames/\"a\\b\"\xff.txt", "notes");
    assert_int_equal(sandbox_run(box, "$BEAMCADE check box/frames --json | python3 -m json.tool"),
                     0);
    assert_contains(box->output, "\"frames\": 2");

    sandbox_run(box, "ln -s ../../a.vec box/frames/f11.vec");
    assert_int_equal(sandbox_run(box, "$BEAMCADE show box/s.lua --seconds 0.06 --out a.wav"), 1);
    assert_contains(box->output, "there is no frames/f11.vec below the script's folder");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(one_file_can_be_seen_in_two_ways_in_a_show_and_in_a_script),
        SANDBOX_TEST(a_wrong_or_idle_choice_is_refused_with_its_place),
        SANDBOX_TEST(a_folder_plays_everywhere_and_is_not_written_into),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
