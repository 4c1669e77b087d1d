// The page's colour, dashes and gradients.
#include "tests/support/svg_page.h"

#include <stdlib.h>

#ifdef HAVE_RSVG

static const colour_t BLACK = { 0, 0, 0 }, WHITE = { 1, 1, 1 }, RED = { 1, 0, 0 },
                      GREEN = { 0, 1, 0 }, BLUE = { 0, 0, 1 };

static void assert_strokes(const char *text, size_t count, double length)
{
    display_list_t list = svg_page_lines(text, NULL);
    assert_int_equal(svg_count_strokes(&list), count);
    assert_near(list_length(&list), length, 0.01 * length + 0.01);
    display_list_free(&list);
}

#define PAPER(colour) "<rect width='100' height='100' fill='" colour "'/>"
#define BARS(colour) "<path stroke='" colour "' d='M10 30H90M10 50H90M10 70H90'/>"
#define PATCH(colour) "<rect x='35' y='20' width='30' height='60' fill='" colour "'/>"
#define ERASER(colour) "<path d='M50 0V99' stroke-width='30' stroke='" colour "'/>"

TEST(a_shape_in_the_colour_of_a_bare_page_is_not_drawn)
{
    assert_strokes(
        SHEET(PAPER("white") "<circle cx='25' cy='50' r='15' fill='none' stroke='red'/>"
                             "<rect x='60' y='30' width='30' height='40' fill='white'/>"),
        1, 30 * PI);
}

TEST(shapes_and_strokes_in_the_colour_of_their_ground_only_hide)
{
    display_list_t list = svg_page_lines(SHEET(BARS("black") PATCH("#fff")), NULL);
    assert_int_equal(list.count, 6);
    assert_near(list_length(&list), 150, 1);
    display_list_free(&list);

    assert_strokes(SHEET(BARS("red") ERASER("#fefefe")), 6, 150);
    assert_strokes(SHEET(PAPER("navy") BARS("white") ERASER("navy")), 6, 150);
    assert_strokes(SHEET("<style>svg{background:black}</style>" BARS("red") PATCH("black")), 6,
                   150);
    assert_strokes(SHEET("<rect x='5' y='5' width='90' height='90' fill='teal'/>" BARS("red")
                             ERASER("teal' stroke-dasharray='0 20 60 99")),
                   7, 360 + 150);
}

TEST(white_is_drawn_where_its_author_saw_it)
{
    assert_strokes(SHEET(BARS("white") "<circle cx='50' cy='10' r='5' fill='white'/>"
                                       "<circle cx='50' cy='90' r='5' fill='red'/>"),
                   5, 240 + 20 * PI);
    display_list_t list = svg_page_lines(
        SHEET(PAPER("white") "<path d='M10 10h50v50H10z' fill='red'/>"
                             "<path d='M20 20h9' stroke='white' stroke-width='3'/>"
                             "<path d='M20 30h9v9h-9zM50 30h30v9H50z' fill='white'/>"
                             "<path d='M10 80h50' stroke='blue' stroke-width='9'/>"
                             "<path d='M20 82h30' stroke='white'/>"
                             "<circle cx='80' cy='80' r='9' stroke='blue' fill='none'/>"
                             "<path d='M0 0h1' stroke='blue'/>"
                             "<circle cx='80' cy='80' r='9' fill='white'/>"
                             "<circle cx='80' cy='10' r='5' fill='lime' stroke='white'/>"),
        NULL);
    assert_colour_at(&list, 25, 20, WHITE);
    assert_colour_at(&list, 25, 30, WHITE);
    assert_colour_at(&list, 55, 30, RED); // the edge of a bite
    assert_colour_at(&list, 70, 30, BLACK);
    assert_colour_at(&list, 35, 82, WHITE);
    assert_true(list_distance(&list, (point_t){ 89, 80 }) < 0.1f);
    assert_colour_at(&list, 85, 10, GREEN);
    display_list_free(&list);
}

TEST(white_marks_on_a_colour_do_not_hide_each_other)
{
    assert_strokes(
        SHEET("<path d='M10 10h80v80H10z' fill='red'/><g stroke='white' stroke-width='6'>"
              "<path d='M30 50h40M50 30v40'/><path d='M30 60h40'/></g><path d='M0 0h9' "
              "stroke='black'/>"),
        5, 320 + 120 + 9);
}

TEST(a_white_line_that_crosses_a_coloured_one_is_drawn)
{
    assert_strokes(SHEET("<path d='M10 80h80' stroke='orange'/>"
                         "<path d='M50 90V10' stroke='white'/>"),
                   2, 160);
}

TEST(white_that_is_lost_on_a_page_of_no_colour_is_noted)
{
    svg_losses_t losses;
    display_list_t list =
        svg_page_lines(SHEET(BARS("black") "<circle cx='9' cy='9' r='5' fill='white'/>"), &losses);
    assert_int_equal(list.count, 3);
    assert_int_equal(losses.findings.of[FINDING_WHITE_ON_WHITE].count, 1);
    display_list_free(&list);
}

#define DASHED(attributes) "<path d='M5 50H95' stroke='red' " attributes "/>"
#define RING(attributes) "<circle cx='50' cy='50' r='40' fill='none' stroke='red' " attributes "/>"

TEST(dashes_follow_their_list_offset_and_transform)
{
    assert_strokes(SHEET(DASHED("stroke-dasharray='10 10'")), 5, 50);
    // An odd list is gone through twice: 5-15, 25-30, 50-60, 65-85.
    display_list_t list = svg_page_lines(
        SHEET("<g stroke-dasharray='10 5 2.5' stroke-dashoffset='-30' transform='scale(2 .1)'>"
              "<path d='M2.5 500H45' stroke='red'/></g>"),
        NULL);
    const float ends[][2] = { { 5, 15 }, { 25, 30 }, { 50, 60 }, { 65, 85 } };
    assert_int_equal(list.count, COUNT_OF(ends));
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        assert_near(list.segments[i].from.x, ends[i][0], 0.01);
        assert_near(list.segments[i].to.x, ends[i][1], 0.01);
    }
    display_list_free(&list);
    assert_strokes(SHEET("<path d='M-9005 9H9000M0 20h25' stroke='red' stroke-dasharray='10'/>"), 8,
                   65);
}

TEST(a_path_length_rescales_dashes_and_caps_make_dots)
{
    assert_strokes(SHEET(RING("pathLength='1' stroke-dasharray='.005 .015'")), 50, 20 * PI);
    assert_strokes(SHEET(RING("pathLength='12' stroke-dasharray='0 1' stroke-linecap='round'")
                             DASHED("stroke-dasharray='0 10'")),
                   12, 0);
    assert_strokes(SHEET(DASHED("stroke-dasharray='0 10' stroke-linecap='round'")), 10, 0);
}

TEST(dashes_that_are_too_fine_or_too_many_are_solid_and_noted)
{
    svg_losses_t losses;
    display_list_t list = svg_page_lines(
        SHEET(DASHED(
            "stroke-dasharray='.01'") "<g stroke='red'><path d='M5 5h90' stroke-dasharray='10'/>"
                                      "<path stroke-dasharray='.15' d='M5 9h90m0 9H5m0 9h90m0 "
                                      "9H5m0 9h90m0 9H5'/></g>"),
        &losses);
    assert_int_equal(list.count, 1 + 5 + 6);
    assert_int_equal(losses.findings.of[FINDING_DASHES].count, 2);
    display_list_free(&list);
}

#define RED_TO_BLUE "<stop stop-color='red'/><stop offset='1' stop-color='blue'/>"
#define BANDS "<stop offset='.5' stop-color='red'/><stop offset='.5' stop-color='lime'/>"

TEST(a_linear_gradient_colours_an_outline_with_few_pieces)
{
    display_list_t list =
        svg_page_lines(SHEET("<linearGradient id='g'>" RED_TO_BLUE "</linearGradient>"
                             "<rect x='10' y='10' width='80' height='40' fill='url(#g)'/>"),
                       NULL);
    assert_colour_at(&list, 10, 30, RED);
    assert_colour_at(&list, 90, 30, BLUE);
    assert_colour_at(&list, 50, 10, ((colour_t){ 1, 0, 1 }));
    assert_int_equal(svg_count_strokes(&list), 1);
    assert_between(list.count, 10, 36);
    display_list_free(&list);
}

TEST(a_glow_is_outlined_but_a_shadow_is_not)
{
#define FADING(id, colour)                                                                         \
    "<radialGradient id='" id "'><stop stop-color='" colour "'/>"                                  \
    "<stop offset='1' stop-color='" colour "' stop-opacity='0'/></radialGradient>"
    assert_strokes(
        SHEET(FADING("a", "red") FADING(
            "b", "black") "<g opacity='.5'><circle cx='20' cy='20' r='10' fill='url(#a)'/>"
                          "<circle cx='60' cy='60' r='20' fill='url(#b)'/></g>"),
        1, 20 * PI);
}

TEST(gradients_obey_their_units_transform_spread_and_opacity)
{
    display_list_t list = svg_page_lines(
        SHEET("<g fill='none'><linearGradient id='a' gradientUnits='userSpaceOnUse' x2='0' y2='10' "
              "gradientTransform='rotate(-90) scale(2)' spreadMethod='repeat'>" BANDS
              "</linearGradient><linearGradient id='b' href='#a' spreadMethod='reflect'/>"
              "<radialGradient id='c' gradientUnits='userSpaceOnUse' cx='50' cy='50' fx='40' "
              "fy='50' r='40'>" BANDS "</radialGradient>"
              "<linearGradient id='d'><stop stop-color='blue'/>"
              "<stop offset='.5' stop-color='blue' stop-opacity='0'/></linearGradient>"
              "<path d='M0 10h80' stroke='url(#a)' transform='translate(10)'/>"
              "<path d='M0 20h80' stroke='url(#b)'/><path d='M0 50h99' stroke='url(#c)'/>"
              "<path d='M0 70h80v9' stroke='url(#d)'/></g>"),
        NULL);
    assert_colour_at(&list, 39, 10, RED);
    assert_colour_at(&list, 41, 10, GREEN);
    assert_colour_at(&list, 25, 20, GREEN);
    assert_colour_at(&list, 35, 20, RED);
    assert_colour_at(&list, 24, 50, GREEN);
    assert_colour_at(&list, 26, 50, RED);
    assert_colour_at(&list, 64, 50, RED);
    assert_colour_at(&list, 66, 50, GREEN);
    assert_colour_at(&list, 20, 70, colour_scale(BLUE, 0.5f));
    assert_true(list_distance(&list, (point_t){ 60, 70 }) > 15);
    display_list_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_in_the_colour_of_a_bare_page_is_not_drawn),
        cmocka_unit_test(shapes_and_strokes_in_the_colour_of_their_ground_only_hide),
        cmocka_unit_test(white_is_drawn_where_its_author_saw_it),
        cmocka_unit_test(white_that_is_lost_on_a_page_of_no_colour_is_noted),
        cmocka_unit_test(dashes_follow_their_list_offset_and_transform),
        cmocka_unit_test(a_path_length_rescales_dashes_and_caps_make_dots),
        cmocka_unit_test(dashes_that_are_too_fine_or_too_many_are_solid_and_noted),
        cmocka_unit_test(a_linear_gradient_colours_an_outline_with_few_pieces),
        cmocka_unit_test(gradients_obey_their_units_transform_spread_and_opacity),
        cmocka_unit_test(white_marks_on_a_colour_do_not_hide_each_other),
        cmocka_unit_test(a_glow_is_outlined_but_a_shadow_is_not),
        cmocka_unit_test(a_white_line_that_crosses_a_coloured_one_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void)
{
    return EXIT_SUCCESS;
}

#endif
