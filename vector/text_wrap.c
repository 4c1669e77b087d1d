#include "vector/text_wrap.h"

#include <stdio.h>
#include <string.h>

#include "vector/font.h"

enum { LINE_BYTES = 256 };

// How many bytes of the text go on its first line. It is at least one character.
static int first_line_bytes(const char *text, float width)
{
    const char *fits = text, *word_end = NULL;
    for (const char *next = text; *next; fits = next) {
        if (*next == ' ' && next > text) {
            word_end = next;
        }
        font_next_character(&next);
        char line[LINE_BYTES];
        const int length = snprintf(line, sizeof line, "%.*s", (int)(next - text), text);
        if (fits > text && (length >= LINE_BYTES || font_width(line, 1) > width)) {
            return (int)((word_end ? word_end : fits) - text);
        }
    }
    return (int)(fits - text);
}

wrapped_text_t text_wrap(const char *text, float width, size_t most_lines)
{
    wrapped_text_t wrapped = { "" };
    const size_t room = sizeof wrapped.text - sizeof "\n…" - LINE_BYTES;
    size_t used = 0;
    for (size_t lines = 0; *text && lines < most_lines && used < room; lines++) {
        const int length = first_line_bytes(text, width);
        used += (size_t)snprintf(wrapped.text + used, sizeof wrapped.text - used, "%s%.*s",
                                 lines > 0 ? "\n" : "", length, text);
        text += length;
        text += strspn(text, " ");
    }
    snprintf(wrapped.text + used, sizeof wrapped.text - used, "%s", *text ? "…" : "");
    return wrapped;
}
