// Installed fonts. These need DejaVu, and any font that has Chinese.
#include "input/text/lettering.h"
#include "tests/support/text_setting.h"

#ifdef HAVE_PANGO

#include <stdlib.h>

#include "input/text/helper/merge.h"

#define SANS "font=DejaVu Sans"

// Fails unless every stroke is closed.
static size_t count_loops(const display_list_t *lines)
{
    size_t loops = 0, first = 0;
    for (size_t i = 0; i < lines->count; i++) {
        assert_true(i == first || point_equal(lines->segments[i - 1].to, lines->segments[i].from));
        if (point_equal(lines->segments[i].to, lines->segments[first].from)) {
            loops++;
            first = i + 1;
        }
    }
    assert_int_equal(first, lines->count);
    return loops;
}

static size_t loops_of(const char *text)
{
    display_list_t lines = lines_of_text(text, SANS);
    const size_t loops = count_loops(&lines);
    display_list_free(&lines);
    return loops;
}

static float length_of(const char *text, const char *choices)
{
    display_list_t lines = lines_of_text(text, choices);
    const float length = list_length(&lines);
    display_list_free(&lines);
    return length;
}

static const double EM = 1 / LETTERING_CAPITAL_EMS;

enum { GRID = 8 };

static void add_rectangle(unsigned *seed, bool inked[GRID + 2][GRID + 2], display_list_t *contours)
{
    const int left = 1 + rand_r(seed) % GRID, right = left + 1 + rand_r(seed) % (GRID + 1 - left);
    const int low = 1 + rand_r(seed) % GRID, high = low + 1 + rand_r(seed) % (GRID + 1 - low);
    for (int x = left; x < right; x++) {
        for (int y = low; y < high; y++) {
            inked[x][y] = true;
        }
    }
    const box_t box = { { (float)left, (float)low }, { (float)right, (float)high } };
    const point_t corners[] = {
        box.low, { box.high.x, box.low.y }, box.high, { box.low.x, box.high.y }
    };
    display_list_add_stroke(contours, corners, COUNT_OF(corners), true, (pen_t){ 0 });
}

// On a grid, edges abut, coincide and meet at corners all the time.
TEST(merged_rectangles_have_exactly_the_outline_of_their_cells)
{
    unsigned seed = 15;
    for (int round = 0; round < 500; round++) {
        bool inked[GRID + 2][GRID + 2] = { 0 };
        display_list_t contours = { 0 }, lines = { 0 };
        for (int i = 0; i <= round % 8; i++) {
            add_rectangle(&seed, inked, &contours);
        }
        const transform_t turn = transform_make((point_t){ 0, 0 }, 1, (float)(round % 3));
        display_list_transform(&contours, 0, &turn, colour_grey(1));
        int perimeter = 0;
        for (int x = 0; x <= GRID; x++) {
            for (int y = 0; y <= GRID; y++) {
                perimeter += (inked[x][y] != inked[x + 1][y]) + (inked[x][y] != inked[x][y + 1]);
            }
        }
        merge_contours(&contours, &lines);
        assert_true(count_loops(&lines) > 0);
        assert_near(list_length(&lines), perimeter, 0.05);
        display_list_free(&contours);
        display_list_free(&lines);
    }
}

TEST(an_outline_has_its_corners_and_holes_and_no_seams)
{
    display_list_t lines = lines_of_text("H", SANS);
    assert_int_equal(lines.count, 12);
    assert_near(list_bounds(&lines).high.y, 1493.0 / 2048 * EM, 0.002);
    display_list_free(&lines);
    assert_int_equal(loops_of("B Ç"), 3 + 1); // the cedilla is a contour of its own in the font
    assert_int_equal(loops_of("سلسل"), 1);
    assert_int_equal(loops_of("<b>"), 4);
}

TEST(a_font_answers_to_its_names_in_any_case)
{
    const float bold = length_of("a", "font=DejaVu Serif Bold");
    assert_true(bold == length_of("a", "font=dejavuserif-BOLD"));
    assert_true(bold != length_of("a", "font=dejavu serif"));
    assert_true(length_of("a", "font=SERIF") != length_of("a", "font=Sans-Serif"));
}

TEST(no_font_stands_in_for_one_that_is_not_installed)
{
    assert_setting_refused("a", "font=No Such Face", "`fc-list : family style` lists");
    assert_setting_refused("a", "font=DejaVu Serif Thin", "is not installed");
    assert_setting_refused("a", "font=serif 12", "is not installed");
}

TEST(without_any_fonts_the_stroke_font_still_draws)
{
    setenv("FONTCONFIG_FILE", "tests/input/no_fonts.conf", true);
    setenv("FONTCONFIG_PATH", ".", true);
    assert_setting_refused("a", "font=serif", "no fonts are installed");
    text_setting_t setting;
    assert_true(try_setting(&setting, "a水", ""));
    unsetenv("FONTCONFIG_FILE");
    unsetenv("FONTCONFIG_PATH");
    assert_contains(setting.news.text, "lacks 水 (U+6C34)");
    display_list_free(&setting.lines);
}

TEST(decomposed_accents_give_the_same_lines)
{
    assert_true(set_alike("é ȁ", "e\u0301 a\u030f", SANS));
    assert_true(set_alike("é ȁ ӓ", "e\u0301 a\u030f а\u0308", ""));
}

// The stroke font's letters come first in the list.
TEST(mixed_text_keeps_the_stroke_font_in_the_right_order_and_size)
{
    display_list_t lines = lines_of_text("םם (L", "align=left");
    display_list_t strokes = lines_of_text("L)", "align=left");
    const display_list_t first = { .segments = lines.segments, .count = strokes.count };
    const display_list_t rest = { .segments = lines.segments + first.count,
                                  .count = lines.count - first.count };
    const float scale = list_length(&first) / list_length(&strokes);
    const point_t shift =
        point_sub(first.segments->from, point_scale(strokes.segments->from, scale));
    for (size_t i = 0; i < strokes.count; i++) {
        const point_t expected = point_add(shift, point_scale(strokes.segments[i].to, scale));
        assert_near(point_distance(first.segments[i].to, expected), 0, 1e-4);
    }
    const box_t hebrew = list_bounds(&rest);
    assert_true(hebrew.low.x > list_bounds(&first).high.x);
    assert_near(hebrew.low.y, shift.y, 0.05 * scale);
    assert_near(hebrew.high.y - shift.y, scale * 2 / 3, 0.1 * scale);
    display_list_free(&lines);
    display_list_free(&strokes);
}

TEST(centre_lines_follow_each_stroke_once)
{
    const char *text = "HOT 十口 سلام";
    const float share = length_of(text, SANS ",trace=centre") / length_of(text, SANS);
    assert_near(share, 0.46, 0.05);

    // Each dot is one short line, also where there is no stroke beside it.
    display_list_t dots = lines_of_text(". :", SANS ",trace=centre");
    assert_int_equal(dots.count, 3);
    assert_near(list_length(&dots), 3 * 0.06 * EM, 1e-4);
    display_list_free(&dots);
}

TEST(lines_wrap_by_the_rules_of_their_script_and_are_aligned)
{
    assert_true(set_alike("一二三四五六。七", "一二三\n四五\n六。七", SANS ",wrap=3"));
    assert_true(set_alike("שלום לכם abcdefg", "שלום\nלכם\nabcde\nfg", SANS ",wrap=5"));
    assert_near(bounds_of_text("I\nHHH", SANS ",align=left").low.x, 0.1 * EM, 0.02);
    assert_near(bounds_of_text("I\nHHH", SANS ",align=right").high.x, -0.1 * EM, 0.02);
}

TEST(what_no_font_has_is_a_box_and_is_reported)
{
    text_setting_t setting;
    assert_true(try_setting(&setting, "\u0378\a\u200f\t\r\n", SANS));
    assert_int_equal(setting.findings.of[FINDING_GLYPH].count, 2);
    assert_int_equal(setting.lines.count, 2 * 4);
    display_list_free(&setting.lines);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merged_rectangles_have_exactly_the_outline_of_their_cells),
        cmocka_unit_test(an_outline_has_its_corners_and_holes_and_no_seams),
        cmocka_unit_test(a_font_answers_to_its_names_in_any_case),
        cmocka_unit_test(no_font_stands_in_for_one_that_is_not_installed),
        cmocka_unit_test(without_any_fonts_the_stroke_font_still_draws),
        cmocka_unit_test(decomposed_accents_give_the_same_lines),
        cmocka_unit_test(mixed_text_keeps_the_stroke_font_in_the_right_order_and_size),
        cmocka_unit_test(centre_lines_follow_each_stroke_once),
        cmocka_unit_test(lines_wrap_by_the_rules_of_their_script_and_are_aligned),
        cmocka_unit_test(what_no_font_has_is_a_box_and_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

TEST(a_build_without_pango_says_what_to_install)
{
    assert_setting_refused("a", "font=serif", "install Pango");
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(
        a_build_without_pango_says_what_to_install) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
