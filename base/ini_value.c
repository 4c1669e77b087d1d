#include "base/ini_value.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"

// Each string is a set of characters. Any mark of a kind opens a quotation and any closes it, since
// languages disagree on which goes where.
static const char *const QUOTE_KINDS[] = { "\"", "'", "“”„«»", "‘’‚‹›" };

// Those without width count too, and so does the byte order mark.
static const char WIDE_SPACES[] = "\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007"
                                  "\u2008\u2009\u200a\u200b\u202f\u205f\u2060\u3000\ufeff";

// The bytes of the character at `at` if it is one of `set`; otherwise 0.
static size_t length_if_in(const char *set, const char *at, const char *end)
{
    while (*set) {
        const unsigned char lead = (unsigned char)*set;
        const size_t length = 1 + (size_t)(lead >= 0xc0) + (size_t)(lead >= 0xe0);
        if ((size_t)(end - at) >= length && memcmp(at, set, length) == 0) {
            return length;
        }
        set += length;
    }
    return 0;
}

typedef size_t space_length_t(const char *at, const char *end);

static size_t ascii_space_length(const char *at, const char *end)
{
    return at < end && (*at == ' ' || (*at >= '\t' && *at <= '\r'));
}

static size_t any_space_length(const char *at, const char *end)
{
    if (at < end && (unsigned char)*at >= 0xc0) {
        return length_if_in(WIDE_SPACES, at, end);
    }
    return ascii_space_length(at, end);
}

static const char *after_spaces(const char *at, const char *end)
{
    while (any_space_length(at, end) > 0) {
        at += any_space_length(at, end);
    }
    return at;
}

text_span_t span_of(const char *text)
{
    return (text_span_t){ text, text + strlen(text) };
}

text_span_t span_trimmed(text_span_t span)
{
    const char *start = after_spaces(span.start, span.end), *end = start;
    for (const char *at = start; at < span.end; at = after_spaces(end, span.end)) {
        end = at + 1;
    }
    return (text_span_t){ start, end };
}

char *span_copy(char *copy, text_span_t span)
{
    const size_t length = (size_t)(span.end - span.start);
    memcpy(copy, span.start, length);
    copy[length] = '\0';
    return copy;
}

char *span_copy_words(char *copy, text_span_t span)
{
    span = span_trimmed(span);
    char *out = copy;
    for (const char *at = span.start; at < span.end; out++) {
        const size_t space = any_space_length(at, span.end);
        if (space > 1) {
            *out = ' ';
            at += space;
        } else {
            *out = *at;
            at++;
        }
    }
    *out = '\0';
    return copy;
}

// Where the comment starts, or the end. A # needs a space on both sides and a word before it, so
// that #ff8000 is a colour and # alone is a key.
static const char *find_comment(text_span_t typed, space_length_t *space_length)
{
    bool after_space = false, after_word = false;
    for (const char *at = typed.start; at < typed.end;) {
        const bool lone_hash =
            *at == '#' && (at + 1 == typed.end || space_length(at + 1, typed.end) > 0);
        if (after_space && (*at == ';' || (lone_hash && after_word))) {
            return at;
        }
        const size_t space = space_length(at, typed.end);
        after_space = space > 0;
        after_word |= !after_space;
        at += after_space ? space : 1;
    }
    return typed.end;
}

static const char *opening_kind(text_span_t span)
{
    for (size_t i = 0; i < COUNT_OF(QUOTE_KINDS); i++) {
        if (length_if_in(QUOTE_KINDS[i], span.start, span.end) > 0) {
            return QUOTE_KINDS[i];
        }
    }
    return NULL;
}

typedef struct {
    text_span_t inside;
    const char *rest; // past the closing quote and the spaces after it
} quotation_t;

// Finds the first closing quote that is followed by the end or by one of `followers`.
static bool find_quotation(text_span_t span, const char *followers, quotation_t *found)
{
    const char *kind = opening_kind(span);
    if (!kind) {
        return false;
    }
    const char *start = span.start + length_if_in(kind, span.start, span.end);
    for (const char *at = start; at < span.end; at++) {
        const size_t length = length_if_in(kind, at, span.end);
        if (length == 0) {
            continue;
        }
        const char *rest = after_spaces(at + length, span.end);
        if (rest == span.end || length_if_in(followers, rest, span.end) > 0) {
            *found = (quotation_t){ { start, at }, rest };
            return true;
        }
    }
    return false;
}

// Whether the quotes round `inside` are those of two quotations, as in "Yes" or "No": the first
// quote within ends a word, and the last starts one.
static bool parts_two_quotations(text_span_t inside)
{
    const char *first = memchr(inside.start, '"', (size_t)(inside.end - inside.start));
    if (!first || first == inside.start) {
        return false;
    }
    const char *last = inside.end - 1;
    while (*last != '"') {
        last--;
    }
    const bool first_ends =
        first[-1] != ' ' && !isalnum((unsigned char)first[1]) && !strchr("([", first[-1]);
    const bool last_starts = last[-1] == ' ' && last + 1 < inside.end && last[1] != ' ';
    return first < last && first_ends && last_starts;
}

static bool has_file_ending(text_span_t span)
{
    const char *at = span.end;
    while (at > span.start && isalnum((unsigned char)at[-1])) {
        at--;
    }
    return at > span.start && at < span.end && at[-1] == '.' && isalpha((unsigned char)*at);
}

ini_readings_t ini_value_read(text_span_t typed)
{
    const text_span_t whole = span_trimmed(typed);
    const char *comment = find_comment(typed, any_space_length);
    const text_span_t bare = span_trimmed((text_span_t){ typed.start, comment });
    ini_readings_t read = { bare, bare, bare, { comment, typed.end }, whole };

    // French has a no-break space before each semicolon, so in a text or a file's name only plain
    // spaces make a comment.
    const char *plain_comment = find_comment(typed, ascii_space_length);
    const text_span_t name = span_trimmed((text_span_t){ typed.start, plain_comment });
    if (has_file_ending(name) && !has_file_ending(bare)) {
        read.value = name;
    }
    if (plain_comment < typed.end) {
        read.text = (text_span_t){ NULL, NULL };
    }

    quotation_t quotation;
    if (!find_quotation(whole, ";#", &quotation)) {
        return read;
    }
    if (*whole.start == '"') {
        if (!parts_two_quotations(quotation.inside)) {
            read.text = quotation.inside;
        }
    } else if (quotation.rest < whole.end && quotation.rest < comment) {
        return read; // the name of a file such as '90s' #1.svg
    }
    read.value = read.words = quotation.inside;
    read.comment = (text_span_t){ typed.end, typed.end };
    return read;
}

bool ini_next_item(text_span_t *list, text_span_t *item)
{
    const char *at = after_spaces(list->start, list->end);
    while (at < list->end && *at == ',') {
        at = after_spaces(at + 1, list->end);
    }
    if (at == list->end) {
        return false;
    }
    quotation_t quotation;
    if (find_quotation((text_span_t){ at, list->end }, ",", &quotation)) {
        *item = span_trimmed(quotation.inside);
        list->start = quotation.rest;
        return true;
    }
    const char *comma = memchr(at, ',', (size_t)(list->end - at));
    list->start = comma ? comma : list->end;
    *item = span_trimmed((text_span_t){ at, list->start });
    return true;
}

bool ini_print_quoted(FILE *out, const char *value)
{
    static const char *const PAIRS[][2] = {
        { "\"", "\"" }, { "'", "'" }, { "“", "”" }, { "‘", "’" }
    };
    if (strpbrk(value, "\r\n")) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        char quoted[PATH_MAX + sizeof "“”"];
        snprintf(quoted, sizeof quoted, "%s%s%s", PAIRS[i][0], value, PAIRS[i][1]);
        const text_span_t back = ini_value_read(span_of(quoted)).value;
        if (back.start == quoted + strlen(PAIRS[i][0]) && back.end == back.start + strlen(value)) {
            fputs(quoted, out);
            return true;
        }
    }
    return false;
}

bool ini_parse_switch(const char *word, bool *value, problem_t *problem)
{
    static const char *const WORDS[] = { "no", "yes", "false", "true", "off", "on", "0", "1" };
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (strcasecmp(word, WORDS[i]) == 0) {
            *value = i % 2;
            return true;
        }
    }
    return FAIL(problem, "\"%.40s\" is neither yes nor no", word);
}
