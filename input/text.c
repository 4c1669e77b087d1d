#include "input/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "vector/font.h"

enum { NAMES_A_MESSAGE = 20, NAME_MAX_BYTES = 24, FIRST_PRINTABLE = 0xa0 };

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

static bool comes_earlier(const char *text, const char *place, uint32_t character)
{
    while (text < place) {
        if (font_next_character(&text) == character) {
            return true;
        }
    }
    return false;
}

static void append_name(char *names, const char *start, const char *end, uint32_t character)
{
    const char *comma = *names ? ", " : "";
    names += strlen(names);
    if (character == FONT_BAD_BYTE) {
        snprintf(names, NAME_MAX_BYTES, "%sbytes not in UTF-8", comma);
    } else if (character < FIRST_PRINTABLE) {
        snprintf(names, NAME_MAX_BYTES, "%sU+%04" PRIX32, comma, character);
    } else {
        snprintf(names, NAME_MAX_BYTES, "%s%.*s (U+%04" PRIX32 ")", comma, (int)(end - start),
                 start, character);
    }
}

static void name_missing_characters(const char *text, const reporter_t *reporter,
                                    findings_t *findings)
{
    char names[NAMES_A_MESSAGE * NAME_MAX_BYTES] = "";
    size_t count = 0;
    for (const char *next = text; *next;) {
        const char *start = next;
        const uint32_t character = font_next_character(&next);
        if (!font_has(character) && !comes_earlier(text, start, character)) {
            append_name(names, start, next, character);
            findings_add(findings, FINDING_GLYPH, 0);
            count++;
        }
        if (count == NAMES_A_MESSAGE || (count > 0 && !*next)) {
            report(reporter, "the font lacks %s; a box stands for each", names);
            names[0] = '\0';
            count = 0;
        }
    }
}

bool text_set(const char *text, const reporter_t *reporter, animation_t *animation,
              findings_t *findings, problem_t *problem)
{
    if (strlen(text) > TEXT_MAX_BYTES) {
        return FAIL(problem, "the text is longer than the limit of %d bytes; shorten it",
                    TEXT_MAX_BYTES);
    }
    char plain[TEXT_MAX_BYTES + 1];
    unescape(text, plain);
    name_missing_characters(plain, reporter, findings);

    display_list_t list = { 0 };
    font_draw(&list, plain, (point_t){ 0, 0 },
              (text_style_t){ 1, ALIGN_CENTRE, { .colour = colour_grey(1) } });
    if (list.count == 0) {
        display_list_free(&list);
        return FAIL(problem, "the text is empty; give it some words");
    }
    const bool set = animation_add_frame(animation, &list, problem);
    display_list_free(&list);
    return set;
}
