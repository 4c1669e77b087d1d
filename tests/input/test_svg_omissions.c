#include "tests/support/art.h"
#include "tests/support/sandbox.h"

#include <stdlib.h>
#include <string.h>

#include "input/drawing.h"

#ifdef HAVE_RSVG

#include "input/svg/helper/masks.h"
#include "input/svg/helper/omissions.h"

#define IMAGE(attributes) "<image " attributes " width='9' height='9' xlink:href='a.png'/>"
#define LINE(attributes) "<path " attributes " d='M0 0h9' stroke='red'/>"
#define GREY_MASK "<mask id='m'><rect width='9' height='9' fill='grey'/></mask>"
#define SPIN "@keyframes spin { from { opacity: 0 } to { opacity: 1 } }"

// `expected` is the names of the findings, parted by spaces.
static void assert_found(const char *content, const char *expected)
{
    char *text = g_strconcat("<svg>", content, "</svg>", NULL);
    xml_tree_t tree;
    findings_t findings = { 0 };
    assert_true(xml_tree_parse(&tree, bytes_of(text)));
    masks_to_clips(&tree);
    omissions_find(&tree, NULL, &findings);
    xml_tree_free(&tree);
    g_free(text);
    char names[256] = "";
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (findings.of[kind].count > 0) {
            g_strlcat(names, *names ? " " : "", sizeof names);
            g_strlcat(names, finding_name(kind), sizeof names);
        }
    }
    if (strcmp(names, expected) != 0) {
        fail_msg("found \"%s\", not \"%s\", in %s", names, expected, content);
    }
}

TEST(what_would_show_and_is_not_drawn_is_named)
{
    const char *const cases[][2] = {
        { "<text><textPath href='#p'><tspan>A</tspan></textPath></text>", "text_path" },
        { "<flowRoot><flowRegion><rect/></flowRegion><flowPara>A</flowPara></flowRoot>",
          "flowed_text" },
        { IMAGE(""), "bitmap" },
        { "<s:g><s:image l:href='a.png'/></s:g>", "bitmap" },
        { "<symbol id='s'>" IMAGE("") "</symbol><use href='#s'/>", "bitmap" },
        { "<marker id='k'>" IMAGE("") "</marker>" LINE("marker-end='url(#k)'"), "bitmap" },
        { "<g visibility='hidden'>" IMAGE("visibility='visible'") "</g>", "bitmap" },
        { "<foreignObject><div><b>A</b></div></foreignObject>", "foreign_object" },
        { "<circle><animate attributeName='r'/></circle>", "smil_animation" },
        { "<g display='none'><set attributeName='display'/>" LINE("") "</g>", "smil_animation" },
        { LINE("id='p'") "<defs><animateMotion href='#p'/></defs>", "smil_animation" },
        { "<linearGradient id='f'><stop><animate/></stop></linearGradient><rect fill='url(#f)'/>",
          "smil_animation" },
        { "<style>" SPIN " g > .a { animation: spin 1s }</style><g>" LINE("class='b a'") "</g>",
          "css_animation" },
        { "<style>" SPIN
          "@media (x) { path:nth-child(2n + 2) { animation-name: spin } }</style>" LINE(
              "opacity='0'"),
          "css_animation" },
        { "<script>draw()</script>", "script" },
        { GREY_MASK LINE("mask='url(#m)'"), "mask" },
        { "<style>.a{mask:url(#m);}</style>" GREY_MASK "<g class='a'>" LINE("") "</g>", "mask" },
        { "<pattern id='h'>" LINE("") "</pattern><rect style='fill: url(\"#h\")'/>", "pattern" },
        { "<use href='other.svg#a'/>", "other_file" },
        { "<meshgradient id='g'/><rect fill='url(#g)'/>", "unknown_element" },
        { "<video/>", "unknown_element" },
        { LINE("filter='url(#f)'"), "filter" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_found(cases[i][0], cases[i][1]);
    }
}

TEST(what_is_hidden_empty_or_unused_is_not)
{
    const char *const cases[] = {
        "<text><textPath href='#p'> <title>A</title></textPath></text>",
        "<flowRoot><flowRegion><rect/></flowRegion><flowPara/></flowRoot>",
        "<image width='0' href='a.png'/><image href=''/><foreignObject><div/></foreignObject>",
        "<g style='fill:red; DISPLAY : none'>" IMAGE("") "</g>",
        "<g visibility='hidden'>" IMAGE("") "</g>" IMAGE("opacity='0'"),
        "<defs>" IMAGE("") "</defs><symbol>" IMAGE("") "</symbol>" GREY_MASK,
        "<style><![CDATA[/* } */ .b, .a{display:none;}]]></style><g class='a'>" IMAGE("") "</g>",
        "<switch><foreignObject requiredFeatures='x'>A</foreignObject><text>A</text></switch>",
        "<g display='none'><circle><animate attributeName='r'/></circle></g>",
        "<style>" SPIN
        ".a { animation: spin 1s } path:hover { animation: spin 1s }</style>" LINE(""),
        "<mask id='m'><rect fill='white'/></mask>" LINE("mask='url(#m)'"),
        GREY_MASK "<g mask='url(#m)'/>",
        "<script/>" LINE("filter='none'"),
        "<g id='a'><use href='#a'/></g>",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_found(cases[i], "");
    }
}

// No version of librsvg knows this colour or this unit.
#define ODD "no-such-space(1 0 0)"
#define RING(attributes) "<circle r='9' fill='none' " attributes "/>"

TEST(what_librsvg_cannot_read_is_named_unless_it_draws_the_shape_anyway)
{
    const char *const cases[][2] = {
        { RING("stroke='" ODD "'"), "unread_paint" },
        { "<g style='stroke:" ODD "'><path d='M0 0h9M0 5h9'/></g>", "unread_paint" },
        { "<style>text{fill:" ODD "}</style><g fill='none'><text>A</text></g>", "unread_paint" },
        { "<defs>" RING("id='r'") "</defs><use href='#r' stroke='red'/>"
                                  "<use href='#r' stroke='#12345'/>",
          "unread_paint" },
        { "<solidColor id='s'/><rect fill='url(#s)'/>", "unread_paint" },
        { "<rect fill='" ODD "'/>", "other_colour" },
        { "<rect stroke='" ODD "'/>", "other_colour" },
        { "<rect fill='url(a.svg#g) red'/>", "other_colour" },
        { "<linearGradient id='g'/><rect fill='url(a.svg#g)'/>", "other_file" },
        { LINE("marker-end='url(a.svg#m)'"), "other_file" },
        { "<style>@import 'a.css';</style>", "other_file" },
        { "<circle r='2nounit'/>", "unread_geometry" },
        { "<path d='M0 0h9L9 NaN L5 5'/>", "path_error" },
        { "<polygon points='0,0 9,0 x 9,9'/>", "path_error" },
        { "<text><altGlyph>A</altGlyph></text>", "unknown_element" },
        { "<filter id='f'><feImage href='data:,'/></filter><rect filter='url(#f)'/>",
          "bitmap filter" },

        { RING("stroke='red' style='stroke:" ODD "'"), "" },
        { RING("style='stroke:rgb(1, 2, 3) !important;stroke:" ODD "'"), "" },
        { RING("stroke='currentColor'") RING("stroke='null'") RING("stroke='#010203'"), "" },
        { RING("stroke='" ODD "' display='none'") "<g stroke='" ODD "'>" LINE("") "</g>", "" },
        { "<style>@media print{circle{stroke:red}}</style>" RING(""), "" },
        { "<style>@media (x){path{stroke:blue}}</style>" LINE(""), "" },
        { "<style>@import url(https://fonts.example/css?a;b);</style>", "" },
        { "<rect x='1e1' y='-2mm' width='50%' height='1em' rx='auto'/><text x='1 2'>A</text>", "" },
        { "<path d='M0 0a1 1 0 011 1l.5.5-1e-1,2zm1 1 2 2 L'/><path d=''/>", "" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_found(cases[i][0], cases[i][1]);
    }
}

TEST(the_strongest_rule_decides_what_is_hidden)
{
#define STYLED(sheet, attributes) "<style>" sheet "</style>" IMAGE("id='i' class='a b' " attributes)
    assert_found(STYLED(".a{display:none} .b{display:inline}", ""), "bitmap");
    assert_found(STYLED(".b{display:inline} .a{display:none}", "display='inline'"), "");
    assert_found(STYLED("#i{display:inline} image.a.b{display:none}", ""), "bitmap");
    assert_found(STYLED(".a{display:none}", "style='display:inline'"), "bitmap");
    assert_found(STYLED("*{display:none!important}", "style='display:inline'"), "");
    assert_found(STYLED("g .a, .a.c, .a[x]{display:none}", ""), "bitmap");
    assert_found(STYLED("svg > :nth-child(2):first-of-type{display:none}", ""), "");
    assert_found(STYLED(":nth-child(odd):nth-child(-n+2) > g, image:nth-child(3n+1), :root > * > "
                        ".a{display:none}",
                        ""),
                 "bitmap");
    assert_found(STYLED("@media print{.a{display:none}}", ""), "bitmap");
    assert_found(STYLED("@media print{.c{fill:red}} svg .a{display:none}", ""), "");
}

static bool load(const char *path, findings_t *findings, problem_t *problem)
{
    const drawing_options_t options = { .rig = test_rig("scope", ""), .budget = 2000 };
    drawing_t drawing;
    const bool loaded = drawing_load(&drawing, path, &options, problem);
    *findings = drawing.findings;
    drawing_free(&drawing);
    return loaded;
}

#define OPEN                                                                                       \
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "          \
    "viewBox='0 0 9 9'>"

static void it_is_found_however_the_file_was_saved(void **state)
{
    write_text("plain", "<!DOCTYPE svg [<!ENTITY a 'b'>]>" OPEN "<title>&a;€</title>\n" IMAGE("")
                            LINE("") "</svg>");
    assert_int_equal(sandbox_run(*state,
                                 "gzip <plain >a.svgz && iconv -f UTF-8 -t UTF-16 plain >b.svg && "
                                 "(printf '<?xml version=\"1.0\" encoding=\"windows-1252\"?>'; "
                                 "iconv -f UTF-8 -t CP1252 plain) >c.svg"),
                     0);
    const char *const paths[] = { "a.svgz", "b.svg", "c.svg" };
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        findings_t findings;
        problem_t problem;
        assert_true(load(paths[i], &findings, &problem));
        assert_int_equal(findings.of[FINDING_BITMAP].line, 2);
    }
}

static size_t load_segments(const char *prologue, const char *content, findings_t *findings)
{
    char *text = g_strconcat(prologue, OPEN LINE(""), content, "</svg>", NULL);
    write_text("a.svg", text);
    g_free(text);
    const drawing_options_t options = { .rig = test_rig("scope", ""), .budget = 2000 };
    drawing_t drawing;
    problem_t problem;
    assert_true(drawing_load(&drawing, "a.svg", &options, &problem));
    const size_t count = drawing.animation.frames[0].count;
    *findings = drawing.findings;
    drawing_free(&drawing);
    return count;
}

// These depend on the version of librsvg, or on how strict it is.
static void a_shape_is_named_if_and_only_if_it_is_not_drawn(void **state)
{
    (void)state;
#define AFTER(data) "<path fill='none' stroke='red' d='" data " M1 1L5 5'/>"
    const char *const cases[] = {
        RING("stroke='var(--a, red)'"),
        RING("stroke='oklch(0.6 0.2 30)'"),
        RING("stroke='hsl(30, 100%, 50%)'"),
        "<style>@media screen{circle{stroke:red}}</style>" RING(""),
        "<circle r='0.5rem'/>",
        "<path style='d:path(\"M1 1L5 5\")' stroke='red'/>",
        AFTER("M2,2,"),
        AFTER("M,2 2"),
        AFTER("M2. 2.e0"),
        AFTER("M2 2e"),
        AFTER("M2"),
        AFTER("L2 2"),
    };
    findings_t findings;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const bool drawn = load_segments("", cases[i], &findings) > 1;
        if (drawn == findings_have(&findings, VERDICT_MISSING)) {
            fail_msg("%s is %s", cases[i], drawn ? "drawn, but named" : "lost in silence");
        }
    }
    load_segments("\n<?xml-stylesheet type='text/css' href='a.css'?>", "", &findings);
    assert_int_equal(findings.of[FINDING_OTHER_FILE].line, 2);
}

static void a_file_with_nothing_else_is_refused_with_the_cause(void **state)
{
    write_text("a.svg", OPEN "<text><textPath href='#p'>A</textPath></text></svg>");
    assert_int_equal(sandbox_run(*state, "head -c 17000000 /dev/zero | gzip -1 >huge.svgz && "
                                         "head -c 99 huge.svgz >cut.svgz"),
                     0);
    const char *const cases[][2] = { { "a.svg", "on its page; text on a path" },
                                     { "huge.svgz", "unpacks to more than the limit of 16 MB" },
                                     { "cut.svgz", "truncated or damaged" } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        findings_t findings;
        problem_t problem;
        assert_false(load(cases[i][0], &findings, &problem));
        assert_contains(problem.text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_would_show_and_is_not_drawn_is_named),
        cmocka_unit_test(what_is_hidden_empty_or_unused_is_not),
        cmocka_unit_test(what_librsvg_cannot_read_is_named_unless_it_draws_the_shape_anyway),
        cmocka_unit_test(the_strongest_rule_decides_what_is_hidden),
        SANDBOX_TEST(it_is_found_however_the_file_was_saved),
        SANDBOX_TEST(a_shape_is_named_if_and_only_if_it_is_not_drawn),
        SANDBOX_TEST(a_file_with_nothing_else_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void)
{
    return EXIT_SUCCESS;
}

#endif
