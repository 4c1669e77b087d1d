#include "input/text/line_breaks.h"

#include <stdlib.h>
#include <string.h>

#include "vector/font.h"

static const char SOFT_HYPHEN[] = "\u00ad";

static bool is_among(uint32_t character, const char *characters)
{
    while (*characters) {
        if (font_next_character(&characters) == character) {
            return true;
        }
    }
    return false;
}

static bool may_break_between(uint32_t earlier, uint32_t before, uint32_t after)
{
    static const char SPACES[] = " \t\u2002\u2003\u2009\u200b";
    if (is_among(after, SPACES) || is_among(after, "!?,.:;)]}»›…")) {
        return false;
    }
    if (is_among(before, SPACES)) {
        return !is_among(earlier, "([{«‹");
    }
    // Not after a minus sign or within a date.
    const bool within_word = earlier > ' ' && !is_among(after, "0123456789-/");
    return within_word && is_among(before, "-/\u00ad\u2010–—");
}

void line_breaks_find(const char *text, text_place_t *places)
{
    memset(places, 0, strlen(text) * sizeof *places);
    uint32_t earlier = 0, before = 0;
    for (const char *next = text; *next;) {
        text_place_t *place = &places[next - text];
        const uint32_t character = font_next_character(&next);
        place->starts_letter = font_takes_room(character);
        place->may_break = place->starts_letter && may_break_between(earlier, before, character);
        earlier = before;
        before = character;
    }
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

// Blanks at the end of a line do not count against it.
static size_t first_line_bytes(const char *text, const text_place_t *places, unsigned most_letters)
{
    size_t end = 0, last_break = 0;
    bool has_word = false;
    for (unsigned letters = 0; text[end] && text[end] != '\n'; end++) {
        if (places[end].may_break && has_word) {
            last_break = end;
        }
        if (places[end].starts_letter && !is_blank(text[end])) {
            if (most_letters > 0 && letters >= most_letters && has_word) {
                return last_break > 0 ? last_break : end;
            }
            has_word = true;
        }
        letters += places[end].starts_letter;
    }
    return end;
}

// Drops the blanks before `end`, and shows a soft hyphen there. Returns the new end.
static char *finish_line(const char *start, char *end)
{
    const size_t soft_bytes = strlen(SOFT_HYPHEN);
    if ((size_t)(end - start) >= soft_bytes &&
        memcmp(end - soft_bytes, SOFT_HYPHEN, soft_bytes) == 0) {
        return stpcpy(end - soft_bytes, "-");
    }
    while (end > start && is_blank(end[-1])) {
        end--;
    }
    return end;
}

char *line_breaks_insert(const char *text, const text_place_t *places, unsigned most_letters,
                         const char *separator)
{
    char *wrapped = malloc(strlen(text) * (1 + strlen(separator)) + 1);
    if (!wrapped) {
        return NULL;
    }
    char *end = wrapped;
    for (size_t at = 0; text[at];) {
        const size_t bytes = first_line_bytes(text + at, places + at, most_letters);
        char *start = memcpy(end, text + at, bytes);
        end += bytes;
        at += bytes;
        if (text[at] == '\n') {
            *end++ = text[at++];
        } else if (text[at]) {
            end = stpcpy(finish_line(start, end), separator);
        }
    }
    *end = '\0';
    return wrapped;
}
