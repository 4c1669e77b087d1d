#include "tests/support/art.h"

#include <string.h>

#include "vector/font.h"

static display_list_t drawn(const char *text, text_align_t align)
{
    display_list_t list = { 0 };
    font_draw(&list, text, (point_t){ 0, 0 },
              (text_style_t){ 1, align, { .colour = colour_grey(1) } });
    return list;
}

static bool look_alike(const char *a, const char *b)
{
    display_list_t first = drawn(a, ALIGN_LEFT), second = drawn(b, ALIGN_LEFT);
    const bool alike = lists_equal(&first, &second);
    display_list_free(&first);
    display_list_free(&second);
    return alike;
}

static box_t bounds_of(const char *text, text_align_t align)
{
    display_list_t list = drawn(text, align);
    const box_t bounds = list_bounds(&list);
    display_list_free(&list);
    return bounds;
}

TEST(every_ascii_character_has_a_shape_of_its_own)
{
    for (int a = ' '; a <= '~'; a++) {
        assert_true(font_has((uint32_t)a));
        for (int b = ' '; b < a; b++) {
            assert_false(look_alike((char[]){ (char)a, 0 }, (char[]){ (char)b, 0 }));
        }
    }
}

TEST(it_has_the_latin_alphabets_and_typographic_marks)
{
    for (uint32_t letter = U'À'; letter <= U'ſ'; letter++) {
        assert_true(font_has(letter));
    }
    for (const char *text = "‘’‚“”„«»‹›–—…¡¿€£¥¢§©®™°±µ·•șțẞệ←↑→↓♥"; *text;) {
        assert_true(font_has(font_next_character(&text)));
    }
    assert_false(font_has(U'日'));
    assert_false(font_has('\a'));
}

TEST(combining_marks_give_the_same_letters_as_composed_ones)
{
    assert_true(look_alike("é ï ế", "e\u0301 i\u0308 e\u0302\u0301"));
    assert_true(look_alike("ď ģ ņ", "d\u030c g\u0327 n\u0327"));
    assert_true(look_alike("Ώ ΐ й ї", "Ω\u0301 ι\u0308\u0301 и\u0306 і\u0308"));
    assert_false(look_alike("é", "è"));
    assert_true(bounds_of("É", ALIGN_LEFT).high.y > 1);
    assert_true(bounds_of("ç", ALIGN_LEFT).low.y < 0);
}

TEST(each_greek_and_cyrillic_letter_has_a_shape_of_its_own_in_its_alphabet)
{
    static const char *const ALPHABETS[] = {
        "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΆΈΉΊΌΎΏΪΫαβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐΰ",
        "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЀЂЃЄЅІЇЈЉЊЋЌЍЎЏҐҒҚҢҮҰҺӘӨ№"
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюяѐђѓєѕіїјљњћќѝўџґғқңүұһәө",
    };
    for (size_t i = 0; i < COUNT_OF(ALPHABETS); i++) {
        char letters[128][4] = { "" };
        size_t count = 0;
        for (const char *text = ALPHABETS[i]; *text; count++) {
            const char *start = text;
            assert_true(font_has(font_next_character(&text)));
            memcpy(letters[count], start, (size_t)(text - start));
            for (size_t k = 0; k < count; k++) {
                assert_false(look_alike(letters[count], letters[k]));
            }
        }
    }
    assert_near(bounds_of("авгдежзиклмнпя αεικπσω", ALIGN_LEFT).high.y, 2.0 / 3, 1e-6);
}

TEST(a_greek_capital_has_its_tonos_before_it)
{
    assert_near(bounds_of("Έ", ALIGN_LEFT).high.y, 1, 1e-6);
    assert_near(bounds_of("Έ", ALIGN_LEFT).low.x, 0, 1e-6);
    assert_true(font_width("Έ", 1) > font_width("Ε", 1));
}

TEST(alignment_and_width_agree_with_the_ink)
{
    const float width = font_width("HI\nHELLO", 1);
    assert_near(bounds_of("HELLO", ALIGN_LEFT).high.x, width, 1e-5);
    assert_near(bounds_of("HELLO", ALIGN_CENTRE).low.x, -width / 2, 1e-5);
    assert_near(bounds_of("HELLO", ALIGN_RIGHT).high.x, 0, 1e-5);
    assert_near(bounds_of("H", ALIGN_LEFT).high.y, 1, 1e-6);
    assert_near(bounds_of("H\r\nH", ALIGN_LEFT).low.y, -FONT_LINE_PITCH, 1e-6);
}

TEST(a_score_keeps_its_width_as_it_counts)
{
    for (int digit = '1'; digit <= '9'; digit++) {
        assert_true(font_width((char[]){ (char)digit, 0 }, 1) == font_width("0", 1));
    }
}

TEST(broken_utf8_is_a_box_and_swallows_nothing)
{
    assert_true(look_alike("\xe9t\xc3", "日t日"));
    assert_true(look_alike("\xc0\x80", "日"));
    assert_true(look_alike("\xed\xa0\x80", "日"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ascii_character_has_a_shape_of_its_own),
        cmocka_unit_test(it_has_the_latin_alphabets_and_typographic_marks),
        cmocka_unit_test(combining_marks_give_the_same_letters_as_composed_ones),
        cmocka_unit_test(alignment_and_width_agree_with_the_ink),
        cmocka_unit_test(a_score_keeps_its_width_as_it_counts),
        cmocka_unit_test(broken_utf8_is_a_box_and_swallows_nothing),
        cmocka_unit_test(each_greek_and_cyrillic_letter_has_a_shape_of_its_own_in_its_alphabet),
        cmocka_unit_test(a_greek_capital_has_its_tonos_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
