#include "input/text/text.h"

#include <inttypes.h>
#include <string.h>

#include "input/text/installed_fonts.h"

enum { NAMES_A_MESSAGE = 20 };

static void unescape(const char *typed, char *text)
{
    for (; *typed; typed++, text++) {
        if (typed[0] == '\\' && (typed[1] == 'n' || typed[1] == '\\')) {
            typed++;
            *text = *typed == 'n' ? '\n' : '\\';
        } else {
            *text = *typed;
        }
    }
    *text = '\0';
}

static bool needs_installed_fonts(const char *text)
{
    while (*text) {
        const uint32_t character = font_next_character(&text);
        if (!font_has(character) && !lettering_is_unprintable(character)) {
            return true;
        }
    }
    return false;
}

static bool make_lettering(lettering_t *lettering, const char *text, const style_t *style,
                           const reporter_t *reporter, problem_t *problem)
{
    const bool has_font = style_has(style, STYLE_FONT);
    if (has_font || needs_installed_fonts(text)) {
        const fonts_result_t result = lettering_from_fonts(lettering, text, style, problem);
        if (has_font || result != FONTS_NONE) {
            const transform_t enlarge =
                transform_make((point_t){ 0, 0 }, 1 / LETTERING_CAPITAL_EMS, 0);
            display_list_transform(&lettering->lines, 0, &enlarge, colour_grey(1));
            return result == FONTS_OK;
        }
        report(reporter, "%s", problem->text);
    } else if (style->trace == TRACE_OUTLINE) {
        return FAIL(problem, "the stroke font has no outlines; choose a font, such as sans-serif");
    }
    if (!lettering_from_strokes(lettering, text, style)) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

static void add_name(problem_t *names, uint32_t character)
{
    if (character == FONT_BAD_BYTE) {
        problem_list_add(names, "bytes not in UTF-8");
    } else if (lettering_is_unprintable(character)) {
        problem_list_add(names, "U+%04" PRIX32, character);
    } else {
        const int more = 1 + (character >= 0x800) + (character >= 0x10000);
        unsigned char utf8[5] = { (unsigned char)(0xff80U >> more | character >> 6 * more) };
        for (int i = 1; i <= more; i++) {
            utf8[i] = (unsigned char)(0x80 | (character >> 6 * (more - i) & 0x3f));
        }
        problem_list_add(names, "%s (U+%04" PRIX32 ")", (const char *)utf8, character);
    }
}

static void name_lacking(const lacking_t *lacking, const reporter_t *reporter, findings_t *findings)
{
    problem_t names = { "" };
    for (size_t i = 0; i < lacking->count; i++) {
        add_name(&names, lacking->characters[i]);
        findings_add(findings, FINDING_GLYPH, 0);
        if ((i + 1) % NAMES_A_MESSAGE == 0 || i + 1 == lacking->count) {
            report(reporter, "every font lacks %s; a box stands for each", names.text);
            names.text[0] = '\0';
        }
    }
}

bool text_set(const char *text, const style_t *style, const reporter_t *reporter,
              animation_t *animation, findings_t *findings, problem_t *problem)
{
    if (strlen(text) > TEXT_MAX_BYTES) {
        return FAIL(problem, "the text is longer than the limit of %d bytes; shorten it",
                    TEXT_MAX_BYTES);
    }
    char plain[TEXT_MAX_BYTES + 1];
    unescape(text, plain);

    lettering_t lettering = { 0 };
    bool good = make_lettering(&lettering, plain, style, reporter, problem);
    if (good && lettering.lines.count == 0) {
        good = FAIL(problem, "the text is empty; give it some words");
    }
    if (good) {
        name_lacking(&lettering.lacking, reporter, findings);
        good = animation_add_frame(animation, &lettering.lines, problem);
    }
    display_list_free(&lettering.lines);
    return good;
}
