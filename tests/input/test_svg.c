#include "tests/support/sandbox.h"
#include "tests/support/svg_page.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Two rules keep a page from being blank.
#define RULES "<path d='M0 0H100M0 100H100' stroke='black'/>"
#define PAGE(shapes) OPEN "viewBox='0 0 100 100'>" shapes RULES "</svg>"

#ifdef HAVE_RSVG

#include "input/svg/helper/crowd.h"

// Without the rules, and with y down.
static animation_t page_of(const char *text, svg_losses_t *losses)
{
    animation_t animation = svg_page_load(text, losses);
    assert_true(animation.count == 1);
    animation.frames->count -= 2;
    return animation;
}

static void assert_ink(const char *text, double length)
{
    animation_t page = page_of(text, &(svg_losses_t){ 0 });
    assert_near(list_length(page.frames), length, 0.5);
    animation_free(&page);
}

static void assert_colour(const char *text, colour_t expected)
{
    animation_t page = page_of(text, &(svg_losses_t){ 0 });
    const colour_t colour = page.frames->segments[0].pen.colour;
    assert_near(colour.r, expected.r, 0.01);
    assert_near(colour.g, expected.g, 0.01);
    assert_near(colour.b, expected.b, 0.01);
    animation_free(&page);
}

TEST(a_thick_circle_is_drawn_along_its_middle_and_the_right_way_up)
{
    animation_t page = page_of(PAGE("<circle cx='40' cy='30' r='20' fill='none' stroke='red' "
                                    "stroke-width='9'/>"),
                               &(svg_losses_t){ 0 });
    for (size_t i = 0; i < page.frames->count; i++) {
        assert_near(point_distance(page.frames->segments[i].to, (point_t){ 40, 30 }), 20, 0.05);
    }
    assert_near(list_length(page.frames), 40 * PI, 0.2);
    animation_free(&page);
}

TEST(a_fill_is_closed_and_a_stroked_fill_is_drawn_once)
{
    assert_ink(PAGE("<path d='M10 10h30v40'/>"), 120);
    assert_ink(PAGE("<path d='M10 10h30v40z' fill='red' stroke='blue'/>"), 120);
    assert_ink(
        PAGE("<path d='M10 10h30v40z' fill-opacity='.5' stroke='blue' paint-order='stroke'/>"),
        120);
}

TEST(hues_are_kept_and_dark_ink_is_bright)
{
    assert_colour(PAGE("<path d='M9 9h9' stroke='#231f20'/>"), colour_grey(1));
    assert_colour(PAGE("<path d='M9 9h9' stroke='navy'/>"), (colour_t){ 0, 0, 1 });
    assert_colour(PAGE("<path d='M9 9h9v9' fill='red' stroke='#0f0' opacity='.5'/>"),
                  (colour_t){ 0, 0.5f, 0 });
}

TEST(backgrounds_and_invisible_shapes_are_left_out)
{
    assert_ink(
        PAGE("<style>.a{opacity:0}</style><rect width='100%' height='100%' fill='white'/>"
             "<rect x='9' y='9' width='50' height='50' fill='#fff'/><circle class='a' r='30'/>"
             "<g opacity='0.001'><circle r='40'/></g><circle r='20' fill-opacity='0'/>"
             "<circle r='10' visibility='hidden'/><circle cx='300' r='10'/>"),
        0);
}

TEST(covered_lines_and_the_seams_of_like_fills_are_left_out)
{
    assert_ink(
        PAGE("<path d='M10 50h80' stroke='red'/><rect x='40' y='40' width='20' height='20'/>"),
        60 + 80);
    assert_ink(PAGE("<path d='M10 50h80' stroke='red'/><rect x='40' y='40' width='20' height='20' "
                    "opacity='.5'/>"),
               80 + 80);
    assert_ink(PAGE("<path d='M10 10h20v20h-20z'/><path d='M20 20h20v20h-20z'/>"), 120);
}

TEST(clips_cut_strokes_and_outline_fills)
{
#define DISC "<clipPath id='c'><circle cx='50' cy='50' r='10'/></clipPath>"
    assert_ink(PAGE(DISC "<path d='M0 50h100' stroke='red' clip-path='url(#c)'/>"), 20);
    assert_ink(PAGE(DISC "<rect width='100' height='100' clip-path='url(#c)'/>"), 20 * PI);
    assert_ink(PAGE("<path d='M-500 50h1000' stroke='red'/>"), 100);
    assert_ink(PAGE("<rect x='-9' y='20' width='200' height='30'/>"), 260);
    assert_ink(PAGE("<clipPath id='c'><rect x='20' y='20' width='30' height='40'/></clipPath>"
                    "<circle r='200' clip-path='url(#c)'/>"),
               140);
}

TEST(a_mask_of_solid_shapes_cuts_like_a_clip)
{
#define MASKED(mask, shape)                                                                        \
    PAGE("<mask id='m' " mask "><" shape "/></mask><g mask='url(#m)'>"                             \
         "<path d='M0 50h100' stroke='red'/></g>")
    assert_ink(MASKED("style='mask-type:alpha'", "circle cx='50' cy='50' r='9' fill='#D9D9D9'"),
               18);
    assert_ink(MASKED("fill='white'", "path d='M9 9h80v80H9zM19 19h60v60H19z' fill-rule='evenodd'"),
               20);
    assert_ink(MASKED("", "rect width='30' height='99' style='opacity:1;fill:#FFFFFF'"), 30);
    assert_ink(MASKED("", "rect width='30' height='99' fill='#fff000'"), 100);
}

TEST(a_page_needs_no_view_box_or_size)
{
#define LINE "<path d='M20 50h60' stroke='red'/>"
    assert_ink(OPEN "width='3cm' height='3cm'>" LINE RULES "</svg>", 60);
    assert_ink(OPEN "><g transform='translate(-900 2000) scale(30)'>" LINE RULES "</g></svg>",
               1800);
    assert_ink(OPEN "><rect width='100%' height='100%' fill='white'/>" LINE RULES "</svg>", 60);
    assert_ink(
        "\xef\xbb\xbf<!DOCTYPE svg [<!ENTITY r 'red'>]>" PAGE("<path d='M20 50h60' stroke='&r;'/>"),
        60);
}

static void no_other_file_is_opened(void **state)
{
    const sandbox_t *box = *state;
    write_text("other.svg", PAGE("<circle id='a' cx='50' cy='50' r='20'/>"));
    char text[2048];
    snprintf(text, sizeof text,
             PAGE("<use xlink:href='other.svg#a'/><use xlink:href='file://%s/other.svg#a'/>"
                  "<image width='99' height='99' xlink:href='file://%s/other.svg'/>"),
             box->folder, box->folder);
    assert_ink(text, 0);
}

TEST(broken_and_blank_files_are_refused)
{
    svg_assert_refused(OPEN "><path d='M0 0", "truncated or is not valid SVG");
    svg_assert_refused("0 0 1 1\n", "not valid SVG");
    svg_assert_refused("<html/>", "not valid SVG");
    svg_assert_refused(OPEN "viewBox='0 0 9 9'/>", "no visible lines");
}

// Writes `count` pieces between two ends. The caller frees the text.
static char *repeated(const char *start, void (*piece)(FILE *, int), int count, const char *end)
{
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    fputs(start, file);
    for (int i = 0; i < count; i++) {
        piece(file, i);
    }
    fputs(end, file);
    fclose(file);
    return text;
}

static void doubling_group(FILE *file, int i)
{
    fprintf(file, "<g id='a%d'><use href='#a%d'/><use href='#a%d'/></g>", i + 1, i, i);
}

static void doubling_entity(FILE *file, int i)
{
    fprintf(file, "<!ENTITY a%d '&a%d;&a%d;'>", i + 1, i, i);
}

TEST(files_that_multiply_themselves_are_refused)
{
    char *text = repeated(OPEN "><circle id='a0' r='1'/>", doubling_group, 40, "</svg>");
    svg_assert_refused(text, "<use> multiplies it");
    free(text);
    text = repeated("<!DOCTYPE svg [<!ENTITY a0 'ha'>", doubling_entity, 40,
                    "]>" OPEN "><text>&a40;</text></svg>");
    svg_assert_refused(text, "its entities swell it");
    free(text);
}

static void short_line(FILE *file, int i)
{
    fprintf(file, "<line id='n%d' x1='%g' y1='9' x2='%g' y2='9' stroke='red'/>", i, i / 200.0,
            (i + 1) / 200.0);
}

static void odd_line(FILE *file, int i)
{
    fprintf(file, "<g><path d='m10 50h1' stroke='#%06x'/></g>", i);
}

TEST(a_crowd_of_like_lines_is_joined_without_loss)
{
    char *text = repeated(OPEN "viewBox='0 0 100 100'>", short_line, 17000, RULES "</svg>");
    assert_ink(text, 85);
    free(text);
}

TEST(a_crowd_of_unlike_lines_is_thinned_but_a_rare_shape_stays)
{
    char *text = repeated(OPEN "viewBox='0 0 100 100'>", odd_line, 20000,
                          "<circle cx='70' cy='50' r='9'/>" RULES "</svg>");
    svg_losses_t losses;
    animation_t page = page_of(text, &losses);
    assert_between(losses.share_thinned, 0.2, 0.3);
    assert_near(list_length(page.frames), 20000 * (1 - losses.share_thinned) + 18 * PI, 20);
    assert_near(list_distance(page.frames, (point_t){ 79, 50 }), 0, 0.1);
    animation_free(&page);
    free(text);
}

static void shaded_line(FILE *file, int i)
{
    fprintf(file,
            "<linearGradient id='g%d'><stop stop-color='red'/></linearGradient>"
            "<g><path d='m10 50h1' style='stroke:url(&quot;#g%d&quot;)'/></g>",
            i, i);
}

static void label(FILE *file, int i)
{
    fprintf(file, "<text>label %013d</text>", i);
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = text; *at; at++) {
        count += *at == '<' && strncmp(at, part, strlen(part)) == 0;
    }
    return count;
}

// Frees the text.
static GString *thinned(char *text)
{
    xml_tree_t tree;
    assert_true(xml_tree_parse(&tree, bytes_of(text)) && crowd_is_dense(&tree));
    crowd_thin(&tree);
    GString *out = xml_tree_write(&tree);
    xml_tree_free(&tree);
    free(text);
    return out;
}

TEST(thinning_takes_a_shapes_gradient_with_it_and_counts_letters)
{
    GString *out = thinned(repeated("<svg><switch>", shaded_line, 20000, "</switch></svg>"));
    assert_between(count_of(out->str, "<path"), 14000, 16000);
    assert_int_equal(count_of(out->str, "<linear"), count_of(out->str, "<path"));
    g_string_free(out, TRUE);

    out = thinned(repeated("<svg>", label, 2000, "</svg>"));
    assert_near(count_of(out->str, "<text"), 16000 / 20.0, 1);
    g_string_free(out, TRUE);
}

static void stipple_dot(FILE *file, int i)
{
    fprintf(file, "<circle cx='%d' cy='%d' r='.3'/>", i % 200, i / 200);
}

static void glyph_run(FILE *file, int i)
{
    fprintf(file, "<g transform='translate(%d %d)'><use/><use/><use/><use/></g>", i % 20, i / 20);
}

TEST(thinning_keeps_an_outline_a_lone_dot_and_whole_labels)
{
    GString *out = thinned(
        repeated("<svg>", stipple_dot, 40000,
                 "<circle cx='300' cy='300' r='.3'/><circle cx='99' cy='99' r='150'/></svg>"));
    assert_between(count_of(out->str, "<circle"), 15000, 17000);
    assert_contains(out->str, "cx=\"300\"");
    assert_contains(out->str, "r=\"150\"");
    g_string_free(out, TRUE);

    out = thinned(repeated("<svg>", glyph_run, 5000, "</svg>"));
    assert_between(count_of(out->str, "<g"), 2900, 3500);
    assert_int_equal(count_of(out->str, "<use"), 4 * count_of(out->str, "<g"));
    g_string_free(out, TRUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thick_circle_is_drawn_along_its_middle_and_the_right_way_up),
        cmocka_unit_test(a_fill_is_closed_and_a_stroked_fill_is_drawn_once),
        cmocka_unit_test(hues_are_kept_and_dark_ink_is_bright),
        cmocka_unit_test(backgrounds_and_invisible_shapes_are_left_out),
        cmocka_unit_test(covered_lines_and_the_seams_of_like_fills_are_left_out),
        cmocka_unit_test(clips_cut_strokes_and_outline_fills),
        cmocka_unit_test(a_mask_of_solid_shapes_cuts_like_a_clip),
        cmocka_unit_test(a_page_needs_no_view_box_or_size),
        SANDBOX_TEST(no_other_file_is_opened),
        cmocka_unit_test(broken_and_blank_files_are_refused),
        cmocka_unit_test(files_that_multiply_themselves_are_refused),
        cmocka_unit_test(a_crowd_of_like_lines_is_joined_without_loss),
        cmocka_unit_test(a_crowd_of_unlike_lines_is_thinned_but_a_rare_shape_stays),
        cmocka_unit_test(thinning_takes_a_shapes_gradient_with_it_and_counts_letters),
        cmocka_unit_test(thinning_keeps_an_outline_a_lone_dot_and_whole_labels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

TEST(a_build_without_librsvg_says_what_to_install)
{
    svg_assert_refused(PAGE(""), "install librsvg");
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(
        a_build_without_librsvg_says_what_to_install) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
