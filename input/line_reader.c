#include "input/line_reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
enum { BYTE_ORDER_MARK_BYTES = sizeof BYTE_ORDER_MARK - 1 };

void line_reader_free(line_reader_t *reader)
{
    free(reader->text);
    *reader = (line_reader_t){ 0 };
}

char line_reader_skim(bytes_t *text, uint64_t *number)
{
    const char *next = text->data, *const end = next + text->size;
    char first = '\0';
    while (next < end && first == '\0') {
        const char *start = next;
        while (next < end && *next != '\n' && *next != '\r') {
            next++;
        }
        while (start < next && (strchr(" \t\f\v,;", *start) || strchr(BYTE_ORDER_MARK, *start))) {
            start++;
        }
        if (start < next && *start != '#') {
            first = *start;
        }
        const bool crlf = end - next >= 2 && next[0] == '\r' && next[1] == '\n';
        next += (next < end) + crlf;
        ++*number;
    }
    *text = (bytes_t){ next, (size_t)(end - next) };
    return first;
}

// For one more byte and a NUL.
static bool make_room(line_reader_t *reader)
{
    if (reader->length == LINE_MAX_BYTES) {
        return false;
    }
    if (reader->length + 2 <= reader->capacity) {
        return true;
    }
    return ARRAY_RESERVE(reader->text, reader->capacity, reader->length + 2);
}

static void take_byte(line_reader_t *reader, char byte)
{
    reader->not_text |= byte == '\0';
    reader->in_comment |= byte == '#';
    if (reader->in_comment || reader->too_long) {
        return;
    }
    if (!make_room(reader)) {
        reader->too_long = true;
        return;
    }
    if (byte == '\t' || byte == '\f' || byte == '\v') {
        byte = ' ';
    }
    if (byte != ' ' || reader->length > 0) {
        reader->text[reader->length++] = byte;
    }
    // At the start of any line, since files get joined with cat.
    if (reader->length == BYTE_ORDER_MARK_BYTES &&
        memcmp(reader->text, BYTE_ORDER_MARK, BYTE_ORDER_MARK_BYTES) == 0) {
        reader->length = 0;
    }
}

// Returns whether there is now a line for the caller.
static bool end_line(line_reader_t *reader)
{
    reader->number++;
    reader->in_comment = false;
    while (reader->length > 0 && strchr(" ,;", reader->text[reader->length - 1])) {
        reader->length--;
    }
    if (reader->joins_lines && reader->length > 0 && reader->text[reader->length - 1] == '\\') {
        reader->text[reader->length - 1] = ' ';
        return false;
    }
    reader->in_line = false;
    if (reader->length > 0) {
        reader->text[reader->length] = '\0';
        const char *numbers = reader->text + strcspn(reader->text, "0123456789");
        reader->only_commas = !strpbrk(numbers, " ;");
        reader->bare_commas = reader->only_commas && !strchr(numbers, '.');
    }
    return reader->length > 0 || reader->too_long || reader->not_text;
}

bool line_reader_next(line_reader_t *reader, bytes_t *input, bool last)
{
    while (input->size > 0) {
        const char byte = *input->data;
        input->data++;
        input->size--;
        const bool rest_of_crlf = reader->after_cr && byte == '\n';
        reader->after_cr = byte == '\r';
        if (rest_of_crlf) {
            continue;
        }
        if (!reader->in_line) {
            reader->length = reader->next_word = 0;
            reader->too_long = reader->not_text = false;
            reader->in_line = true;
        }
        if (byte != '\n' && byte != '\r') {
            take_byte(reader, byte);
        } else if (end_line(reader)) {
            return true;
        }
    }
    if (last && reader->in_line) {
        return end_line(reader);
    }
    return false;
}

bool line_reader_check(const line_reader_t *reader, problem_t *problem)
{
    if (reader->not_text) {
        return FAIL(problem, "this is binary data or UTF-16; save it as plain UTF-8 text");
    }
    if (reader->too_long) {
        return FAIL(problem, "the line is longer than the limit of %d bytes", LINE_MAX_BYTES);
    }
    return true;
}

static bool parts_words(const line_reader_t *reader, const char *at)
{
    if (*at != ',' || reader->only_commas) {
        return *at == ' ' || *at == ';' || *at == ',';
    }
    // What follows a decimal comma is digits, with no point of their own.
    const size_t digits = strspn(at + 1, "0123456789");
    return digits == 0 || at[1 + digits] == '.';
}

const char *line_reader_word(line_reader_t *reader)
{
    if (reader->next_word >= reader->length) {
        return NULL;
    }
    char *const word = reader->text + reader->next_word;
    char *end = word;
    while (*end && !parts_words(reader, end)) {
        end++;
    }
    char *next = end + strspn(end, " ");
    if (*next && parts_words(reader, next)) {
        next += 1 + strspn(next + 1, " ");
    }
    reader->next_word = *next ? (size_t)(next - reader->text) : reader->length;
    *end = '\0';
    return word;
}

bool line_reader_doubt_commas(problem_t *problem)
{
    return FAIL(problem, "some of these commas may be decimal ones; write numbers with a decimal "
                         "point, and part them with spaces");
}

bool line_reader_blame(const line_reader_t *reader, const char *name, problem_t *problem)
{
    return FAIL(problem, "%s:%" PRIu64 ": %s", name, reader->number, problem->text);
}
