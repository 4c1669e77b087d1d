#include "tests/support/art.h"
#include "tests/support/sandbox.h"

#include <stdlib.h>
#include <string.h>

#include "input/drawing.h"

#ifdef HAVE_RSVG

#include "input/svg/masks.h"
#include "input/svg/omissions.h"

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
    omissions_find(&tree, &findings);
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
          "@media (x) { path:nth-child(2n + 1) { animation-name: spin } }</style>" LINE(
              "opacity='0'"),
          "css_animation" },
        { "<script>draw()</script>", "script" },
        { GREY_MASK LINE("mask='url(#m)'"), "mask" },
        { "<style>.a{mask:url(#m);}</style>" GREY_MASK "<g class='a'>" LINE("") "</g>", "mask" },
        { "<pattern id='h'>" LINE("") "</pattern><rect style='fill: url(\"#h\")'/>", "pattern" },
        { "<use href='other.svg#a'/>", "other_file" },
        { "<meshgradient id='g'/><rect fill='url(#g)'/>", "unknown_element" },
        { "<video/>", "unknown_element" },
        { LINE("filter='url(#f)' stroke-dasharray='0.5'"), "filter dashes" },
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
        "<script/>" LINE("filter='none' stroke-dasharray='none'") LINE("stroke-dasharray='0'"),
        "<g id='a'><use href='#a'/></g>",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_found(cases[i], "");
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
        cmocka_unit_test(the_strongest_rule_decides_what_is_hidden),
        SANDBOX_TEST(it_is_found_however_the_file_was_saved),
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
