#include "tests/support/svg_page.h"

#include <stdlib.h>
#include <string.h>

#ifdef HAVE_RSVG

#include "input/svg/helper/document.h"

// A mark is drawn in a page if its letter, which is in its text, is written there and not hidden.
#define MARK(letter) "<path class='mark-" letter "' d='M0 0h9' stroke='red'/>"
#define GROUP(attributes, letter, inside) "<g " attributes ">" MARK(letter) inside "</g>"
#define LOOP " repeatCount='indefinite'/>"

static document_t read_document(const char *content)
{
    char *text = g_strconcat(OPEN "viewBox='0 0 9 9'>", content, "</svg>", NULL);
    document_t document;
    problem_t problem;
    if (!document_read(&document, bytes_of(text), TRACE_BEST, 0, &problem)) {
        fail_msg("%s", problem.text);
    }
    g_free(text);
    return document;
}

// `expected` has, for each frame, its marks and when it ends in milliseconds; then what is
// reported.
static void assert_plays(const char *content, const char *expected)
{
    document_t document = read_document(content);
    GString *found = g_string_new(NULL);
    for (guint i = 0; i < document.frames->len; i++) {
        const flip_frame_t *frame = &g_array_index(document.frames, flip_frame_t, i);
        const GString *page = document.pages->pdata[frame->page];
        for (const char *at = strstr(page->str, "mark-"); at; at = strstr(at + 1, "mark-")) {
            g_string_append_c(found, at[strlen("mark-")]);
        }
        g_string_append_printf(found, "%.0f ", 1000 * frame->end_s);
    }
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        g_string_append(found, document.losses.findings.of[kind].count ? finding_name(kind) : "");
    }
    if (strcmp(g_strchomp(found->str), expected) != 0) {
        fail_msg("found \"%s\", not \"%s\", in %s", found->str, expected, content);
    }
    g_string_free(found, TRUE);
    document_free(&document);
}

TEST(smil_shows_groups_in_turn)
{
#define TURN(letter, rest) GROUP("", letter, "<animate dur='.6s' " rest LOOP)
    assert_plays(MARK("s") TURN("a", "attributeName='display' values='inline;none;none'")
                     TURN("b", "attributeName='visibility' values='hidden;visible' keyTimes='0;.5'")
                         TURN("c", "attributeName='opacity' values='0;1;0' calcMode='discrete'"),
                 "sa200 sc300 sbc400 sb600");
    assert_plays(TURN("a", "attributeName='opacity' values='1;1;0;0' keyTimes='0;.49;.5;1'"),
                 "a300 600");

    // Freestyle starts each in the past, and rounds its times.
#define FREESTYLE(letter, begin)                                                                   \
    GROUP("", letter,                                                                              \
          "<animate attributeName='display' values='none;none;inline;none' dur='0.125s' "          \
          "keyTimes='0.0;0.333;0.667;1' begin='" begin "s'" LOOP)
    assert_plays(FREESTYLE("a", "-0.125") FREESTYLE("b", "-0.083") FREESTYLE("c", "-0.042"),
                 "b41 c83 a125");
}

#define SET(letter, rest)                                                                          \
    GROUP("display='none'", letter, "<set attributeName='display' to='inline' " rest "/>")

TEST(smil_follows_chains_and_plays_a_single_pass_again)
{
    assert_plays(SET("a", "id='x.1' begin='0; z.end+100ms' dur='1'")
                     SET("b", "id='y' begin='x\\.1.end' end='z.begin'")
                         SET("c", "id='z' begin='y.begin + 0:00.5' dur='.25s' repeatCount='2'"),
                 "a1000 b1500 c2000 2100");
    assert_plays(SET("a", "dur='1s'") SET("b", "begin='1s' end='3s'"), "a1000 b3000");
    assert_plays(SET("a", "begin='0s'") SET("b", "begin='1s' dur='1ms' fill='freeze'"),
                 "a1000 ab1001");
    assert_plays(SET("a", "begin='0s'") SET("b", "begin='1s'"), "a1000 ab2000");
    assert_plays("<rect><animate id='t' begin='0;t.end' dur='2s'/></rect>" SET(
                     "a", "begin='t.begin+1s' dur='.5s'"),
                 "1000 a1500 2000");
    assert_plays(SET("a", "dur='9s'") SET("b", "begin='40ms' dur='8.96s'")
                     SET("c", "begin='80ms' dur='8.92s'") SET("d", "begin='120ms' dur='8.88s'")
                         SET("e", "begin='160ms' dur='8.84s'"),
                 "a40 ab80 abc120 abcd160 abcde9000");
}

TEST(a_use_copies_one_frame_after_another)
{
    assert_plays("<g display='none'>" GROUP("id='f.1'", "a", "")
                     GROUP("id='f.2'", "b",
                           "<video/>") "</g>"
                                       "<use xlink:href='#f.1'><animate attributeName='xlink:href' "
                                       "dur='.3s' values='#f.2;#f.1;#f.1;'" LOOP "</use>",
                 "b100 a300 unknown_element");
}

#define STYLED(sheet)                                                                              \
    "<style>" sheet "</style><g id='f'>" GROUP("id='a'", "a", "") GROUP("id='b'", "b", "") "</g>"

TEST(css_shows_groups_in_turn)
{
    // As svgasm writes it.
    assert_plays(
        STYLED("#a,#b{visibility:hidden;animation:.2s linear k infinite}#b{animation-delay:.1s}"
               "@keyframes k{0%,50%{visibility:visible}50.1%,100%{visibility:hidden}}"),
        "a100 b200");
    assert_plays(STYLED("#f>*{opacity:0;animation:k 3s steps(1) "
                        "infinite}#f>:nth-child(2){animation-delay:-2000ms}"
                        "@keyframes k{from{opacity:1}33.333%{opacity:0}}"),
                 "a1000 b2000 3000");
    assert_plays(
        STYLED("#a{animation-name:k;animation-duration:1s;animation-iteration-count:infinite;"
               "animation-direction:alternate-reverse;animation-timing-function:step-start}"
               "@keyframes k{25%{opacity:0}to{opacity:1}}"),
        "ab750 b1250 ab2000");
    assert_plays(
        STYLED(
            "#b{visibility:hidden;animation:k 0s 1s forwards}@keyframes k{to{visibility:visible}}"),
        "a1000 ab2000");
}

TEST(groups_may_take_turns_by_fading)
{
#define FADE(letter, begin)                                                                        \
    GROUP("", letter,                                                                              \
          "<animate attributeName='opacity' values='1;1;0;0;1' keyTimes='0;.4;.5;.9;1' dur='1s' "  \
          "begin='" begin "'" LOOP)
    assert_plays(FADE("a", "0") FADE("b", ".5"), "a400 ab450 ab500 b900 ab950 ab1000");
}

TEST(groups_that_are_named_as_frames_need_no_timing)
{
    assert_plays(GROUP("id='frame10' display='none'", "b", "")
                     GROUP("inkscape:label='Frame 9'", "a", ""),
                 "a33 b67");
    assert_plays(GROUP("id='Frame 1'", "a", "") GROUP("id='Frame 2'", "b", ""), "");
}

TEST(what_is_not_played_is_reported)
{
#define BLINK GROUP("", "a", "<animate attributeName='display' values='inline;none' dur='1s'" LOOP)
    assert_plays(GROUP("", "a", "<animate attributeName='opacity' values='0;1' dur='1s'" LOOP),
                 "smil_animation");
    assert_plays(SET("a", "begin='click'"), "smil_animation");
    assert_plays(BLINK "<path><animateMotion path='M0 0h9' dur='1s'/></path>",
                 "a500 1000 smil_animation");
    assert_plays(BLINK SET("b", "begin='1s' dur='1s'"), "a500 1000 smil_animation");
    assert_plays(STYLED("#a{animation:k 1s}@keyframes k{to{opacity:0}}"), "css_animation");
    assert_plays(STYLED("#a{animation:k 1s steps(2)}@keyframes k{to{transform:scale(2)}}"),
                 "css_animation");
    assert_plays(STYLED("#a{animation:k 1s steps(1) calc(2*1s)}@keyframes k{50%{opacity:0}}"),
                 "css_animation");
}

TEST(frames_are_drawn_on_one_page_with_what_they_refer_to)
{
    animation_t book = svg_page_load(
        SHEET("<style>.b{stroke:url(#g)}</style><rect width='100' height='100' fill='navy'/>"
              "<defs><linearGradient id='g'><stop stop-color='lime'/></linearGradient>"
              "<path id='a' d='M10 10h10' stroke='red'/><path id='b' class='b' d='M50 50l40 "
              "40'/></defs>"
              "<use><animate attributeName='href' dur='4s' values='#a;#b;#a;#none'" LOOP "</use>"),
        NULL);
    assert_int_equal(book.count, 4);
    assert_near(book.ends_s[2], 3, 1e-6);
    assert_colour_at(&book.frames[0], 15, 10, ((colour_t){ 1, 0, 0 }));
    assert_colour_at(&book.frames[1], 70, 70, ((colour_t){ 0, 1, 0 }));
    assert_true(book.frames[1].count == 1 && lists_equal(&book.frames[0], &book.frames[2]));
    assert_int_equal(book.frames[3].count, 0);
    animation_free(&book);
}

TEST(a_stroke_that_would_draw_itself_is_shown_whole)
{
    display_list_t list = svg_page_lines(
        SHEET("<style>path{stroke-dasharray:99;stroke-dashoffset:99;animation:k 2s forwards}"
              "@keyframes k{to{stroke-dashoffset:0}}</style><path d='M0 9h90' stroke='red'/>"),
        NULL);
    assert_near(list_length(&list), 90, 0.1);
    display_list_free(&list);
}

// Frames of random lengths, each cued by the one before.
TEST(a_long_chain_keeps_its_times_and_each_page_stays_small)
{
    enum { COUNT = 300 };
    uint64_t seed = 15;
    int ends_ms[COUNT];
    GString *content = g_string_new(NULL);
    for (int i = 0; i < COUNT; i++) {
        const int length_ms = (int)random_between(&seed, 10, 500);
        ends_ms[i] = length_ms + (i > 0 ? ends_ms[i - 1] : 0);
        g_string_append_printf(content,
                               "<style>#g%d{stroke:red}</style><clipPath id='c%d'/>" SET(
                                   "a", "id='s%d' begin='%ss%d.end' dur='%dms'"),
                               i, i, i, i == 0 ? "0;" : "", (i + COUNT - 1) % COUNT, length_ms);
    }
    document_t document = read_document(content->str);
    assert_int_equal(document.frames->len, COUNT);
    for (int i = 0; i < COUNT; i++) {
        assert_near(1000 * g_array_index(document.frames, flip_frame_t, i).end_s, ends_ms[i], 1e-3);
        assert_true(((const GString *)document.pages->pdata[i])->len < 300);
    }
    document_free(&document);
    g_string_free(content, TRUE);
}

TEST(too_long_a_flip_book_is_refused)
{
    svg_assert_refused(SHEET(GROUP("", "a",
                                   "<animate attributeName='display' values='inline;none' "
                                   "dur='1s' repeatCount='50001'/>")),
                       "limit of 100000 frames");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smil_shows_groups_in_turn),
        cmocka_unit_test(smil_follows_chains_and_plays_a_single_pass_again),
        cmocka_unit_test(a_use_copies_one_frame_after_another),
        cmocka_unit_test(css_shows_groups_in_turn),
        cmocka_unit_test(groups_that_are_named_as_frames_need_no_timing),
        cmocka_unit_test(what_is_not_played_is_reported),
        cmocka_unit_test(frames_are_drawn_on_one_page_with_what_they_refer_to),
        cmocka_unit_test(a_stroke_that_would_draw_itself_is_shown_whole),
        cmocka_unit_test(a_long_chain_keeps_its_times_and_each_page_stays_small),
        cmocka_unit_test(too_long_a_flip_book_is_refused),
        cmocka_unit_test(groups_may_take_turns_by_fading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void)
{
    return EXIT_SUCCESS;
}

#endif
