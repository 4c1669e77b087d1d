// Text on a path, and bitmaps.
#include "tests/support/sandbox.h"
#include "tests/support/svg_page.h"

#include <stdlib.h>
#include <string.h>

#include "input/drawing.h"

#ifdef HAVE_RSVG

#include <glib.h>
#include <png.h>

static const colour_t BLACK = { 0, 0, 0 }, RED = { 1, 0, 0 }, GREEN = { 0, 1, 0 },
                      BLUE = { 0, 0, 1 };

static box_t bounds_in(const display_list_t *list, colour_t colour)
{
    box_t bounds = box_empty();
    for (size_t i = 0; i < list->count; i++) {
        if (colour_equal(list->segments[i].pen.colour, colour)) {
            box_include(&bounds, list->segments[i].from);
            box_include(&bounds, list->segments[i].to);
        }
    }
    assert_false(box_is_empty(bounds));
    return bounds;
}

static void assert_same_box(box_t a, box_t b)
{
    assert_near(point_distance(a.low, b.low), 0, 0.4);
    assert_near(point_distance(a.high, b.high), 0, 0.4);
}

TEST(letters_stand_on_their_curve)
{
    svg_losses_t losses;
    display_list_t list = svg_page_lines(
        SHEET("<path d='M5 5h90v90H5z' fill='none' stroke='red'/>"
              "<defs><path id='p' d='M15 60Q50 15 85 60'/></defs>"
              "<text font-size='12' fill='#0f0'><textPath xlink:href='#p'>ROUND</textPath></text>"),
        &losses);
    display_list_t curve =
        svg_page_lines(SHEET("<path d='M15 60Q50 15 85 60' fill='none' stroke='red'/>"), NULL);
    assert_false(findings_have(&losses.findings, VERDICT_MISSING));
    assert_int_equal(svg_count_strokes(&list), 1 + 8);
    for (size_t i = 4; i < list.count; i++) {
        assert_true(list_distance(&curve, list.segments[i].to) < 10.5f);
    }
    assert_between(bounds_in(&list, GREEN).high.x, 42, 62);
    display_list_free(&curve);
    display_list_free(&list);
}

// The red words are ordinary text, and the others should come out just beside them.
TEST(text_on_a_straight_path_is_set_as_plain_text_is)
{
#define WORDS "Ab <tspan font-size='150%' dy='2'>8%</tspan>"
    display_list_t list = svg_page_lines(
        SHEET("<style>g > text{font:bold 1em serif} path{fill:none} textPath.g{fill:lime}</style>"
              "<g font-size='9' text-anchor='middle' transform='translate(5) scale(.9)'>"
              "<path id='p' d='M0 0h40' transform='translate(10 50) scale(2)' pathLength='8'/>"
              "<text x='40' y='20' fill='red'>" WORDS "</text>"
              "<text><textPath class='g' href='#p' startOffset='3'>" WORDS "</textPath></text>"
              "<text fill='blue' transform='translate(0 30)'>"
              "<textPath href='#p' startOffset='37.5%'>" WORDS "</textPath></text></g>"),
        NULL);
    const box_t plain = bounds_in(&list, RED);
    const point_t down = { 0, 27 }, twice = { 0, 54 };
    assert_same_box(bounds_in(&list, GREEN),
                    (box_t){ point_add(plain.low, down), point_add(plain.high, down) });
    assert_same_box(bounds_in(&list, BLUE),
                    (box_t){ point_add(plain.low, twice), point_add(plain.high, twice) });
    display_list_free(&list);
}

TEST(text_goes_on_round_a_closed_path_and_falls_off_an_open_one)
{
    display_list_t list = svg_page_lines(
        SHEET("<defs><circle id='c' cx='50' cy='50' r='30'/><path id='p' d='M10 95h20'/></defs>"
              "<g font-size='8'><text fill='red' text-anchor='middle'><textPath "
              "href='#c'>IIIIIIII</textPath></text>"
              "<text fill='lime'><textPath href='#c' side='right'>IIII</textPath></text>"
              "<text fill='blue'><textPath href='#p'>IIIIIIIIIIIIIIIIIIII</textPath></text></g>"),
        NULL);
    const box_t round = bounds_in(&list, RED), inside = bounds_in(&list, GREEN);
    assert_near((round.low.y + round.high.y) / 2, 50, 0.5);
    assert_between(round.high.x, 84, 87);
    assert_true(inside.high.y < 50.5f && inside.high.x < 80.5f && inside.low.x > 70);
    assert_between(bounds_in(&list, BLUE).high.x, 26, 32);
    display_list_free(&list);
}

TEST(a_short_path_is_found_wherever_it_is)
{
#define SMALL(x, colour)                                                                           \
    "<text font-size='2' fill='" colour "' transform='translate(-" x ")'>"                         \
    "<textPath path='M" x " 25q1 -1 3 0'>I</textPath></text>"
    display_list_t list = svg_page_lines(
        SHEET("<g transform='translate(9)'>" SMALL(
            "60", "red") "</g><g transform='translate(9 9)'>" SMALL("7000", "blue") "</g>"),
        NULL);
    assert_near(bounds_in(&list, RED).high.y, 25, 0.5);
    assert_near(bounds_in(&list, BLUE).high.y, 34, 0.5);
    display_list_free(&list);
}

// A picture of 60 x 40 with a red bar from (10, 10) to (40, 14). The caller frees the address.
static char *bar_picture(uint8_t ground_opacity)
{
    enum { WIDTH = 60, HEIGHT = 40 };
    uint8_t pixels[HEIGHT][WIDTH][4], file[4096];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH, y = i / WIDTH;
        const bool on_bar = x >= 10 && x < 40 && y >= 10 && y < 14;
        const uint8_t bar[] = { 255, 0, 0, 255 }, ground[] = { 255, 255, 255, ground_opacity };
        memcpy(pixels[y][x], on_bar ? bar : ground, sizeof bar);
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT, .format = PNG_FORMAT_RGBA
    };
    png_alloc_size_t size = sizeof file;
    assert_true(png_image_write_to_memory(&image, file, &size, 0, pixels, 0, NULL));
    char *text = g_base64_encode(file, size);
    char *address = g_strconcat("data:image/png;base64,", text, NULL);
    g_free(text);
    return address;
}

// The picture's address goes between the two texts.
static display_list_t lines_with_bar(const char *before, uint8_t ground_opacity, const char *after,
                                     trace_mode_t mode)
{
    char *address = bar_picture(ground_opacity);
    char *text = g_strconcat(OPEN "viewBox='0 0 100 100'>", before, " href='", address, "'/>",
                             after, "</svg>", NULL);
    animation_t animation = { 0 };
    svg_losses_t losses;
    problem_t problem;
    assert_true(svg_parse(bytes_of(text), "a.svg", mode, &animation, &losses, &problem));
    assert_false(findings_have(&losses.findings, VERDICT_MISSING));
    display_list_t list = { 0 };
    display_list_append(&list, animation.frames);
    display_list_transform(&list, 0, &(transform_t){ .x_axis.x = 1, .y_axis.y = -1 },
                           colour_grey(1));
    animation_free(&animation);
    g_free(text);
    g_free(address);
    return list;
}

TEST(a_bitmap_is_traced_as_asked_where_it_lies)
{
#define CENTRED "<image y='10' width='90' height='80' transform='translate(5)'"
    display_list_t list = lines_with_bar(CENTRED, 255, "", TRACE_OUTLINE);
    assert_same_box(list_bounds(&list), (box_t){ { 20, 35 }, { 65, 41 } });
    assert_colour_at(&list, 40, 35, RED);
    display_list_free(&list);
    list = lines_with_bar(CENTRED, 255, "", TRACE_CENTRE);
    assert_near(list_distance(&list, (point_t){ 40, 38 }), 0, 0.8);
    assert_between(list_length(&list), 35, 48);
    display_list_free(&list);

    // As Figma writes one.
    list =
        lines_with_bar("<rect x='9' width='60' height='40' fill='url(#p)'/><defs><pattern id='p' "
                       "width='1' height='1'><use href='#i'/></pattern><image id='i'",
                       255, "</defs>", TRACE_OUTLINE);
    assert_same_box(list_bounds(&list), (box_t){ { 19, 10 }, { 49, 14 } });
    display_list_free(&list);
}

TEST(a_bitmap_is_clipped_and_hidden_and_hides_where_it_is_opaque)
{
#define UNDER                                                                                      \
    "<path d='M20 0v90' stroke='blue'/><clipPath id='c'><path d='M0 0h35v99H0z'/></clipPath>"      \
    "<image clip-path='url(#c)'"
#define OVER "<path d='M25 5h4v20h-4z' fill='white'/>"
    for (int opacity = 0; opacity <= 255; opacity += 255) {
        display_list_t list = lines_with_bar(UNDER, (uint8_t)opacity, OVER, TRACE_OUTLINE);
        assert_colour_at(&list, 32, 10, RED);
        assert_colour_at(&list, 37, 10, BLACK);
        assert_colour_at(&list, 27, 10, BLACK);
        assert_colour_at(&list, 25, 20, BLACK);
        assert_colour_at(&list, 20, 12, BLACK);
        assert_colour_at(&list, 20, 30, opacity ? BLACK : BLUE);
        assert_colour_at(&list, 20, 50, BLUE);
        display_list_free(&list);
    }
}

static void a_bitmap_that_cannot_be_read_is_named_and_so_is_a_vain_choice(void **state)
{
    (void)state;
    write_text("a.svg", SHEET("<path d='M0 0h9' stroke='red'/><image width='9' height='9' "
                              "href='data:image/png;base64,iVBORw0KGgoAAAA'/>"));
    drawing_options_t options = { .rig = test_rig("scope", ""), .budget = 2000 };
    drawing_t drawing;
    problem_t problem;
    assert_true(style_set(&options.style, STYLE_TRACE, "centre", &problem));
    assert_true(drawing_load(&drawing, "a.svg", &options, &problem));
    assert_int_equal(drawing.findings.of[FINDING_BITMAP].count, 1);
    assert_int_equal(drawing.findings.of[FINDING_NOTHING_TRACED].count, 1);
    drawing_free(&drawing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letters_stand_on_their_curve),
        cmocka_unit_test(text_on_a_straight_path_is_set_as_plain_text_is),
        cmocka_unit_test(text_goes_on_round_a_closed_path_and_falls_off_an_open_one),
        cmocka_unit_test(a_bitmap_is_traced_as_asked_where_it_lies),
        cmocka_unit_test(a_bitmap_is_clipped_and_hidden_and_hides_where_it_is_opaque),
        SANDBOX_TEST(a_bitmap_that_cannot_be_read_is_named_and_so_is_a_vain_choice),
        cmocka_unit_test(a_short_path_is_found_wherever_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void)
{
    return EXIT_SUCCESS;
}

#endif
