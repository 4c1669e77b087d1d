// What the functions of `beam` draw and give.
#include "tests/support/script_run.h"

#include <stdio.h>
#include <string.h>

#include "input/script/script.h"
#include "vector/font.h"

// The second picture of a draw() with this body, so that it also shows that each starts afresh.
// The caller frees it.
static display_list_t picture_of(const char *body)
{
    char code[2048];
    snprintf(code, sizeof code, "function draw() %s end", body);
    script_run_t run;
    script_run_init(&run, "monitor");
    script_run_open(&run, code, (script_desc_t){ 0 });
    assert_string_equal(script_run_draw(&run, 0), "");
    assert_string_equal(script_run_draw(&run, 0.04), "");
    display_list_t list = { 0 };
    display_list_append(&list, &run.test.picture.list);
    test_source_free(&run.test);
    return list;
}

// `ends` has x0 y0 x1 y1 for each line.
static void assert_lines(const char *body, const float *ends, size_t number_count)
{
    display_list_t list = picture_of(body);
    assert_true(list.count == number_count / 4);
    for (size_t i = 0; i < list.count; i++, ends += 4) {
        assert_near(point_distance(list.segments[i].from, (point_t){ ends[0], ends[1] }), 0, 1e-5);
        assert_near(point_distance(list.segments[i].to, (point_t){ ends[2], ends[3] }), 0, 1e-5);
    }
    display_list_free(&list);
}

#define ASSERT_LINES(body, ...)                                                                    \
    assert_lines(body, (const float[]){ __VA_ARGS__ }, COUNT_OF(((const float[]){ __VA_ARGS__ })))

TEST(shapes_are_their_lines)
{
    ASSERT_LINES("beam.line(0, 1, 2, 3) beam.dot(.5, .25)", 0, 1, 2, 3, .5f, .25f, .5f, .25f);
    ASSERT_LINES("beam.path{ 0, 0, 1, 0, 1, 1 } beam.path{}", 0, 0, 1, 0, 1, 0, 1, 1);
    ASSERT_LINES("beam.path({ 0, 0, 1, 0, 1, 1 }, true)", 0, 0, 1, 0, 1, 0, 1, 1, 1, 1, 0, 0);
    ASSERT_LINES("beam.rectangle(0, 0, 2, 1)", 0, 0, 2, 0, 2, 0, 2, 1, 2, 1, 0, 1, 0, 1, 0, 0);
    ASSERT_LINES("beam.line(0, 0, 1e200, 1e198) beam.dot(1e9, 0)", 0, 0, 100, 1);
}

TEST(the_last_transform_applies_first)
{
    ASSERT_LINES("beam.translate(.5, 0) beam.rotate(math.pi / 2) beam.scale(.5, 2)\n"
                 "beam.push() beam.scale(3) beam.line(0, 0, 1, 0) beam.pop() beam.line(1, 0, 0, 1)",
                 .5f, 0, .5f, 1.5f, .5f, .5f, -1.5f, 0);
}

TEST(a_circle_is_closed_and_round_at_any_size)
{
    for (int scale = 1; scale <= 16; scale *= 4) {
        char body[80];
        snprintf(body, sizeof body, "beam.scale(%d) beam.circle(0, 0, 0.06)", scale);
        display_list_t list = picture_of(body);
        assert_true(point_equal(list.segments[0].from, list.segments[list.count - 1].to));
        for (const segment_t *s = list.segments; s < list.segments + list.count; s++) {
            assert_near(point_length(point_lerp(s->from, s->to, 0.5f)), 0.06 * scale, 0.0011);
        }
        assert_in_range(list.count, 12, 80);
        display_list_free(&list);
    }
    display_list_t arc = picture_of("beam.arc(0, 0, 1, math.pi, math.pi / 2)");
    assert_near(list_length(&arc), PI / 2, 0.002);
    assert_near(list_bounds(&arc).low.x, -1, 1e-6);
    assert_near(list_bounds(&arc).low.y, 0, 1e-6);
    display_list_free(&arc);
}

TEST(text_is_centred_and_stands_on_its_line)
{
    display_list_t list = picture_of("beam.text('HH', 0.25, -0.5, 0.1)");
    const box_t bounds = list_bounds(&list);
    assert_near((bounds.low.x + bounds.high.x) / 2, 0.25, 1e-5);
    assert_near(bounds.low.y, -0.5, 1e-5);
    assert_near(bounds.high.y, -0.4, 1e-5);
    display_list_free(&list);
    list = picture_of("beam.text('HH', -beam.text_width('HH', 0.1), 0, 0.1, 'left')");
    assert_near(list_bounds(&list).high.x, 0, 1e-5);
    display_list_free(&list);
    const problem_t output = script_output_of("function draw() beam.text('水水', 0, 0, 1) end", 1);
    assert_string_equal(
        output.text,
        "s.lua:1: warning: the stroke font has no U+6C34, and draws a box; try beam.load_text\n");
}

TEST(loaded_text_is_a_drawing_with_its_own_choices)
{
    display_list_t list = picture_of("beam.draw(beam.load_text('L L', { wrap = 1 }))");
    assert_int_equal(list.count, 4);
    assert_near(list_bounds(&list).high.y, FITTED_EXTENT, 1e-5);
    display_list_free(&list);
    const problem_t output = script_output_of("beam.load_text('\\a') function draw() end", 1);
    assert_contains(output.text, "s.lua:1: warning: every font lacks U+0007");
#ifdef HAVE_PANGO
    list = picture_of("beam.draw(beam.load_text('L', { font = 'DejaVu Sans' }))");
    assert_int_equal(list.count, 6);
    display_list_free(&list);
#endif
}

TEST(each_picture_starts_white_and_the_pen_lasts)
{
    display_list_t list =
        picture_of("beam.dot(0, 0) beam.color(2, .5, -1) beam.priority('scenery') beam.dot(0, 0)\n"
                   "beam.colour(.25) beam.priority('essential') beam.dot(0, 0) beam.push()");
    const pen_t pens[] = { { .colour = { 1, 1, 1 }, .priority = PRIORITY_NORMAL },
                           { .colour = { 1, .5f, 0 }, .priority = PRIORITY_SCENERY },
                           { .colour = { .25f, .25f, .25f }, .priority = PRIORITY_VITAL } };
    assert_int_equal(list.count, COUNT_OF(pens));
    for (size_t i = 0; i < COUNT_OF(pens); i++) {
        assert_true(colour_equal(list.segments[i].pen.colour, pens[i].colour));
        assert_int_equal(list.segments[i].pen.priority, pens[i].priority);
    }
    display_list_free(&list);
}

#define AT_ORIGIN "z = 0, fov = math.pi / 2"

TEST(the_camera_sees_in_perspective_and_turns_the_way_it_says)
{
    ASSERT_LINES("beam.camera{ " AT_ORIGIN " } beam.line3(1, 1, -2, 1, 1, -4)", .5f, .5f, .25f,
                 .25f);
    ASSERT_LINES("beam.camera{ " AT_ORIGIN ", x = 1, yaw = math.pi / 2 } beam.dot3(-1, 1, -1)", .5f,
                 .5f, .5f, .5f);
    ASSERT_LINES("beam.camera{ " AT_ORIGIN ", pitch = math.pi / 4 } beam.dot3(0, 1, -1)", 0, 0, 0,
                 0);
    ASSERT_LINES("beam.camera{ " AT_ORIGIN ", roll = math.pi / 2 } beam.dot3(0, 1, -2)", .5f, 0,
                 .5f, 0);
    ASSERT_LINES("beam.camera{ " AT_ORIGIN " } beam.translate3(0, 0, -1)\n"
                 "beam.rotate3(math.pi / 2, 0, 5, 0) beam.scale3(1, 2) beam.dot3(1, .5, 0)\n"
                 "local x, y, far = beam.project(1, .5, 0) beam.line(x, y, far, 0)\n"
                 "assert(not beam.project(-2, 0, 0))",
                 0, .5f, 0, .5f, 0, .5f, 2, 0);
}

TEST(a_line_is_cut_at_the_near_plane_and_at_the_edge_of_the_view)
{
    ASSERT_LINES("beam.camera{ " AT_ORIGIN ", near = 1 } beam.line3(.5, 0, 9, .5, 0, -2)\n"
                 "beam.line3(0, 0, 1, 1, 1, 2) beam.dot3(0, 0, -.5) beam.line3(0, 0, -2, 8, 4, -2)",
                 .5f, 0, .25f, 0, 0, 0, 1, .5f);
    display_list_t list =
        picture_of("local function r() return (math.random() - .5) * 10 ^ math.random(0, 4) end\n"
                   "for _ = 1, 3000 do beam.camera{ x = r(), yaw = r(), pitch = r(), roll = r() }\n"
                   "  beam.line3(r(), r(), r(), r(), r(), r()) end");
    assert_in_range(list.count, 100, 2000);
    const box_t bounds = list_bounds(&list);
    assert_near(box_longer_side(bounds), 2, 1e-4);
    display_list_free(&list);
}

TEST(a_clip_is_a_rectangle_of_the_screen_until_it_is_lifted)
{
    ASSERT_LINES("beam.line(-1, 0, 1, 0) beam.scale(2) beam.clip(.5, .25, -.5, -.25)\n"
                 "beam.line(-1, 0, 1, 0) beam.line(0, -1, 0, 1) beam.dot(.3, 0)\n"
                 "beam.line3(-1, 0, 0, 0, 0, 0) beam.clip() beam.dot(.3, 0) beam.clip(0, 0, 0, 0)",
                 -1, 0, 1, 0, -.5f, 0, .5f, 0, 0, -.25f, 0, .25f, -.5f, 0, 0, 0, .6f, 0, .6f, 0);
    assert_contains(script_error_of("function draw() beam.clip(0, 0) end").text, "#3");
}

#define CUBE                                                                                       \
    "local cube = {} for i = 0, 7 do\n"                                                            \
    "  table.move({ i % 2 * 2 - 1, i // 2 % 2 * 2 - 1, i // 4 * 2 - 1 }, 1, 3, 3 * i + 1, cube)\n" \
    "end\n"
#define CUBE_AHEAD CUBE "beam.camera{ z = 5, fov = math.pi / 2 } beam.solid(cube)\n"

TEST(a_solid_hides_what_is_behind_it_or_in_it)
{
    ASSERT_LINES(CUBE_AHEAD "beam.line3(-5, 0, -5, 5, 0, -5) beam.dot3(0, 0, 0)", -.5f, 0, -.25f, 0,
                 .25f, 0, .5f, 0);
    ASSERT_LINES(CUBE_AHEAD "beam.line3(1, 1, 1, -1, 1, 1) beam.line3(1, 1, -1, -1, 1, -1)\n"
                            "beam.line3(1, 1, 1, 1, 1, -1) beam.line3(.5, 0, 3, .5, 0, 0)\n"
                            "beam.dot(0, 0)",
                 .25f, .25f, -.25f, .25f, .25f, 0, .125f, 0, 0, 0, 0, 0);
    // A flat one, which has been moved.
    ASSERT_LINES("beam.camera{ " AT_ORIGIN " } beam.push() beam.translate3(0, 0, -2)\n"
                 "beam.solid{ 0, -1, 0, 0, 1, 0, 1, 0, 0 } beam.pop()\n"
                 "beam.line3(-1, 0, -4, 3, 0, -4)",
                 -.25f, 0, 0, 0, .5f, 0, .75f, 0);
}

TEST(a_solid_hides_nothing_from_inside_or_from_the_next_camera)
{
    ASSERT_LINES(CUBE "beam.camera{ " AT_ORIGIN " } beam.solid(cube) beam.dot3(0, 0, -5)", 0, 0, 0,
                 0);
    ASSERT_LINES(CUBE_AHEAD "beam.camera{ z = 5 } beam.dot3(0, 0, -5)", 0, 0, 0, 0);
    ASSERT_LINES("beam.solid{ 0, 0, 0, 0, 0, 0, 0, 0, 0 } beam.dot3(0, 0, -5)", 0, 0, 0, 0);
    assert_contains(script_error_of("function draw() beam.solid{ 0, 0, 0, 1, 1, 1 } end").text,
                    "a solid has 3 to 32 corners");
    assert_contains(
        script_error_of(CUBE "function draw() for _ = 0, 256 do beam.solid(cube) end end").text,
        "there is room for 256 solids");
}

// The reference is a ray from the eye to the dot, tried against the cube's three slabs.
TEST(a_solid_hides_just_the_dots_whose_rays_meet_it)
{
    display_list_t list = picture_of(
        CUBE
        "local function r() return (math.random() - .5) * 8 end\n"
        "for _ = 1, 400 do\n"
        "  local eye, dot = { r(), r(), 7 + r() }, { r() / 2, r() / 2, r() / 2 }\n"
        "  local first, last = 0, 1\n"
        "  for i = 1, 3 do\n"
        "    local a, b = (-1 - eye[i]) / (dot[i] - eye[i]), (1 - eye[i]) / (dot[i] - eye[i])\n"
        "    first, last = math.max(first, math.min(a, b)), math.min(last, math.max(a, b))\n"
        "  end\n"
        "  beam.camera{ x = eye[1], y = eye[2], z = eye[3], fov = 3 } beam.solid(cube)\n"
        "  beam.colour(first < last and 0.5 or 1) beam.dot3(table.unpack(dot))\n"
        "  if first >= last then beam.colour(0.25) beam.dot(0, 0) end\n"
        "end");
    assert_in_range(list.count, 2 * 100, 2 * 350);
    for (size_t i = 0; i < list.count; i++) {
        assert_true(colour_equal(list.segments[i].pen.colour, colour_grey(i % 2 ? 0.25f : 1)));
    }
    display_list_free(&list);
}

TEST(only_a_picture_learns_what_the_rig_can_draw)
{
    static const char *const CASES[][2] = { { "monitor", "rich true 0\n" },
                                            { "scope-ac", "plain false 0\n" },
                                            { "laser", "plain true 0\n" },
                                            { "laser-20k", "lean true 0\n" } };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        script_run_t run;
        script_run_init(&run, CASES[i][0]);
        script_run_open(&run,
                        "function draw() beam.circle(0, 0, 0.5)\n"
                        "print(beam.detail(), beam.blanks(), beam.best_score()) end",
                        (script_desc_t){ 0 });
        assert_string_equal(script_run_draw(&run, 0), "");
        test_source_free(&run.test);
        assert_contains(run.test.news.text, CASES[i][1]);
    }
    assert_contains(script_error_of("beam.detail()").text, "this belongs in draw()");
    assert_contains(script_error_of("update = beam.blanks").text, "this belongs in draw()");
    assert_contains(script_error_of("update = beam.best_score").text, "this belongs in draw()");
}

// Stored replays depend on the sum, which is therefore never to be changed.
TEST(the_angle_functions_agree_with_the_systems_and_keep_their_last_digits)
{
    const problem_t output = script_output_of(
        "local worst, sum = 0, 0\n"
        "for _ = 1, 5000 do\n"
        "  local a, b = (math.random() - .5) * 40, (math.random() - .5) * 40\n"
        "  for _, name in ipairs{ 'sin', 'cos', 'atan' } do\n"
        "    worst = math.max(worst, math.abs(beam[name](a, b) - math[name](a, b)))\n"
        "    sum = sum * 31 + string.unpack('i8', string.pack('d', beam[name](a, b)))\n"
        "  end\n"
        "end\n"
        "print(worst < 2e-15, beam.atan(0, 0), beam.atan(0, -1) == math.pi, beam.cos(0), sum)",
        1);
    assert_string_equal(output.text, "true 0.0 true 1.0 1169285424545320692\n");
}

TEST(a_drawing_has_a_score_once_it_sets_one)
{
    script_run_t run;
    script_run_init(&run, "monitor");
    script_run_open(&run,
                    "function draw() beam.circle(0, 0, 0.5) end\n"
                    "function update() if beam.time() > 1 then beam.score(70) end end",
                    (script_desc_t){ 0 });
    assert_string_equal(script_run_draw(&run, 0.5), "");
    assert_false(run.test.picture.has_score);
    assert_string_equal(script_run_draw(&run, 1.5), "");
    assert_true(run.test.picture.has_score && run.test.picture.score == 70);
    test_source_free(&run.test);
}

TEST(a_loaded_drawing_is_placed_tinted_and_animated)
{
    write_text("two.vec", "0 0 1 0\nframe\n0 0 0 1 1 .5 0\n");
    write_text("rod.obj", "v 0 0 0\nv 8 0 0\nl 1 2\n");
    ASSERT_LINES("local two = beam.load('two.vec') beam.scale(.5) beam.draw(two) beam.draw(two, 0)",
                 0, 0, 0, .5f, 0, 0, .5f, 0);
    ASSERT_LINES("beam.camera{ z = 2, fov = math.pi / 2 } beam.draw3(beam.load('rod.obj'))\n"
                 "beam.draw3(beam.load('two.vec'))",
                 -.5f, 0, .5f, 0, 0, 0, 0, .5f);
    display_list_t list = picture_of("beam.colour(.5, 1, 1) beam.draw(beam.load('two.vec'))\n"
                                     "beam.draw(beam.load('rod.obj'))");
    assert_int_equal(list.count, 2);
    assert_true(colour_equal(list.segments[0].pen.colour, (colour_t){ .5f, .5f, 0 }));
    display_list_free(&list);
}

TEST(update_runs_120_times_a_second_and_sees_each_press_once)
{
    script_run_t run;
    script_run_init(&run, "monitor");
    script_run_open(
        &run,
        "local ticks, held, presses = 0, 0, 0\n"
        "function update(dt) ticks = ticks + 1\n"
        "  assert(dt == 1 / 120 and beam.time() == ticks / 120 and not beam.down('up'))\n"
        "  if beam.down('up', 2) then held = held + 1 end\n"
        "  if beam.pressed('thrust', 2) then presses = presses + 1 end end\n"
        "function draw() beam.circle(0, 0, 1)\n"
        "  print(beam.time(), ticks, held, presses, beam.pressed('up', 2),\n"
        "        select(2, beam.stick()), beam.pointer()) end",
        (script_desc_t){ 0 });
    assert_string_equal(script_run_draw(&run, 0.5), "");
    assert_int_equal(run.test.picture.touch.kind, TOUCH_ONE_PLAYER);
    run.pad = (tick_input_t){ { 0, BUTTON_THRUST }, .pointer_down = true, -INPUT_AXIS_MAX, 0, 0,
                              INPUT_AXIS_MAX };
    assert_string_equal(script_run_draw(&run, 0.75), "");
    assert_string_equal(script_run_draw(&run, 1.005), "");
    assert_string_equal(run.test.news.text, "0.5 60 0 0 false 0.0 0.0 0.0 false\n"
                                            "0.75 90 30 1 true 1.0 -1.0 0.0 true\n"
                                            "1.005 120 60 1 false 1.0 -1.0 0.0 true\n");
    test_source_free(&run.test);
}

TEST(a_drawing_starts_again_a_while_after_its_game_is_over)
{
    script_run_t run;
    script_run_init(&run, "monitor");
    script_run_open(&run,
                    "function update() if beam.time() >= 1 then beam.game_over() end end\n"
                    "function draw() beam.dot(beam.time(), 0) end",
                    (script_desc_t){ 0 });
    assert_near(test_source_draw(&run.test, 3.5), 3.5, 1e-6);
    assert_near(test_source_draw(&run.test, 4), 4, 1e-6);
    assert_near(test_source_draw(&run.test, 4.5), 0.5, 1e-6);
    test_source_free(&run.test);
}

TEST(a_parameter_takes_the_kind_of_its_default)
{
    script_options_t options = { 0 };
    static const char *const GIVEN[] = { "Count=3", "size= 0.5", "on=Yes", "word=007", "typo=1" };
    problem_t problem;
    for (size_t i = 0; i < COUNT_OF(GIVEN); i++) {
        assert_true(params_assign(&options.params, GIVEN[i], &problem));
    }
    script_run_t run;
    script_run_init(&run, "monitor");
    script_run_open(&run,
                    "local p = beam.param\n"
                    "print(p('count', 1), p('count', 1.0), p('size', 1), p('on', false),\n"
                    "      p('word', ''), p('word'), p('on'), p('absent', 4), p('absent'))\n"
                    "print(pcall(p, 'on', 1)) function draw() beam.circle(0, 0, 1) end",
                    (script_desc_t){ .options = &options });
    assert_string_equal(script_run_draw(&run, 0.1), "");
    test_source_free(&run.test);
    assert_contains(run.test.news.text, "3 3.0 0.5 true 007 7 Yes 4 nil\nfalse the parameter on: ");
    assert_contains(run.test.news.text, "s.lua has not asked for the parameter typo\n");
    assert_int_equal(run.test.news.count, 3);
}

TEST(sounds_come_with_the_next_tick_and_only_once)
{
    write_text("s.lua",
               "beam.sound('blip') function update() if beam.down('fire') then\n"
               "beam.sound('noise', 1e9, .5, { to = 100, volume = 1, delay = 2 }) end end");
    script_files_t files = { 0 };
    script_t script = { .files = &files };
    const script_setup_t setup = { .path = "s.lua", .effects = { "shot", "blip" } };
    const script_surroundings_t none = { 0 };
    problem_t problem;
    assert_true(script_start(&script, &setup, &problem));
    assert_true(
        script_tick(&script, &(script_controls_t){ .buttons = { BUTTON_FIRE } }, &none, &problem));
    const script_sounds_t *sounds = &script.status.sounds;
    const script_note_t note = { SCRIPT_NOISE, 20000, 100, .5f, 1, 2 };
    assert_true(sounds->effects == 2 && sounds->note_count == 1);
    assert_memory_equal(&sounds->notes[0], &note, sizeof note);
    assert_true(script_tick(&script, &(script_controls_t){ 0 }, &none, &problem));
    assert_true(sounds->effects == 0 && sounds->note_count == 0);
    script_stop(&script);
    script_files_free(&files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(shapes_are_their_lines),
        SANDBOX_TEST(the_last_transform_applies_first),
        SANDBOX_TEST(a_circle_is_closed_and_round_at_any_size),
        SANDBOX_TEST(text_is_centred_and_stands_on_its_line),
        SANDBOX_TEST(loaded_text_is_a_drawing_with_its_own_choices),
        SANDBOX_TEST(each_picture_starts_white_and_the_pen_lasts),
        SANDBOX_TEST(the_camera_sees_in_perspective_and_turns_the_way_it_says),
        SANDBOX_TEST(a_line_is_cut_at_the_near_plane_and_at_the_edge_of_the_view),
        SANDBOX_TEST(a_clip_is_a_rectangle_of_the_screen_until_it_is_lifted),
        SANDBOX_TEST(a_solid_hides_what_is_behind_it_or_in_it),
        SANDBOX_TEST(a_solid_hides_nothing_from_inside_or_from_the_next_camera),
        SANDBOX_TEST(a_solid_hides_just_the_dots_whose_rays_meet_it),
        SANDBOX_TEST(only_a_picture_learns_what_the_rig_can_draw),
        SANDBOX_TEST(the_angle_functions_agree_with_the_systems_and_keep_their_last_digits),
        SANDBOX_TEST(a_drawing_has_a_score_once_it_sets_one),
        SANDBOX_TEST(a_loaded_drawing_is_placed_tinted_and_animated),
        SANDBOX_TEST(update_runs_120_times_a_second_and_sees_each_press_once),
        SANDBOX_TEST(a_drawing_starts_again_a_while_after_its_game_is_over),
        SANDBOX_TEST(a_parameter_takes_the_kind_of_its_default),
        SANDBOX_TEST(sounds_come_with_the_next_tick_and_only_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
