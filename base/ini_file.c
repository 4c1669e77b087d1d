#include "base/ini_file.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char EXPECTED[] = "expected KEY = VALUE or [SECTION]";

typedef char line_copy_t[INI_LINE_MAX_BYTES + 1];

// What an entry points into.
typedef struct {
    line_copy_t section, key, value, words, list, text, comment;
} entry_copies_t;

text_span_t ini_take_line(text_span_t *text)
{
    text_span_t line = { text->start, text->start };
    while (line.end < text->end && *line.end != '\n' && *line.end != '\r') {
        line.end++;
    }
    const bool crlf = text->end - line.end > 1 && line.end[0] == '\r' && line.end[1] == '\n';
    text->start = line.end + (line.end < text->end) + crlf;
    return line;
}

static bool is_empty_or_comment(text_span_t trimmed)
{
    return trimmed.start == trimmed.end || *trimmed.start == '#' || *trimmed.start == ';';
}

static char *lowered(char *name)
{
    for (char *c = name; *c; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    return name;
}

static bool holds_comment(text_span_t span)
{
    for (const char *c = span.start + 1; c < span.end; c++) {
        if (*c == ';' && isspace((unsigned char)c[-1])) {
            return true;
        }
    }
    return false;
}

static bool parse_heading(text_span_t line, entry_copies_t *copies, problem_t *problem)
{
    const char *close = memchr(line.start, ']', (size_t)(line.end - line.start));
    // A bracket in a comment closes nothing.
    if (!close || holds_comment((text_span_t){ line.start, close })) {
        return FAIL(problem, "%s", EXPECTED);
    }
    const text_span_t rest = span_trimmed((text_span_t){ close + 1, line.end });
    if (!is_empty_or_comment(rest)) {
        return FAIL(problem, "\"%.60s\" follows the ]; put it on a line of its own",
                    span_copy(copies->value, rest));
    }
    lowered(span_copy(copies->section, span_trimmed((text_span_t){ line.start + 1, close })));
    return true;
}

bool ini_check_section_name(const char *name, ini_is_key_t *is_key, problem_t *problem)
{
    static const char BREAKS[] = " \t,;\"'=:";
    line_copy_t words, word;
    span_copy_words(words, span_of(name));
    const char *const first = words + strspn(words, BREAKS);
    for (const char *start = first; *start;) {
        const char *end = start + strcspn(start, BREAKS);
        const char sign = end[strspn(end, " \t")];
        span_copy(word, (text_span_t){ start, end });
        const bool may_be_prose = start != first && !strchr(word, '_');
        if ((sign == '=' || (sign == ':' && !may_be_prose)) && is_key(word)) {
            return FAIL(problem,
                        "%s is a key, and sets nothing inside [ ]; put it on a line of its own "
                        "below, or rename the section",
                        word);
        }
        start = end + strspn(end, BREAKS);
    }
    return true;
}

static bool parse_pair(text_span_t line, entry_copies_t *copies, ini_entry_t *entry,
                       problem_t *problem)
{
    const char *sign = line.start;
    while (sign < line.end && *sign != '=' && *sign != ':') {
        sign++;
    }
    if (sign == line.end || sign == line.start ||
        holds_comment((text_span_t){ line.start, sign })) {
        return FAIL(problem, "%s", EXPECTED);
    }
    const ini_readings_t read = ini_value_read((text_span_t){ sign + 1, line.end });
    entry->key = lowered(span_copy_words(copies->key, (text_span_t){ line.start, sign }));
    entry->value = span_copy(copies->value, read.value);
    entry->words = span_copy_words(copies->words, read.words);
    entry->list = span_copy_words(copies->list, read.list);
    entry->comment = span_copy_words(copies->comment, read.comment);
    entry->text = NULL;
    if (read.text.start) {
        entry->text = span_copy(copies->text, read.text);
    }
    return true;
}

// The line is trimmed, and is no comment.
static bool parse_line(text_span_t line, entry_copies_t *copies, ini_entry_t *entry,
                       problem_t *problem)
{
    if (line.end - line.start > INI_LINE_MAX_BYTES) {
        return FAIL(problem, "the line is longer than the limit of %d bytes", INI_LINE_MAX_BYTES);
    }
    if (*line.start == '[') {
        return parse_heading(line, copies, problem);
    }
    return parse_pair(line, copies, entry, problem);
}

bool ini_read_past_errors(const char *text, size_t size, ini_take_t *take, ini_blame_t *blame,
                          void *context)
{
    problem_t cause;
    if (memchr(text, '\0', size)) {
        problem_set(&cause, "this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
        blame(context, INI_BAD_ENCODING, 0, &cause);
        return false;
    }
    entry_copies_t copies;
    copies.section[0] = '\0';
    text_span_t rest = { text, text + size };
    for (int number = 1; rest.start < rest.end; number++) {
        const text_span_t line = span_trimmed(ini_take_line(&rest));
        if (is_empty_or_comment(line)) {
            continue;
        }
        ini_entry_t entry = { copies.section, NULL, number, "", "", "", "", "" };
        ini_fault_t fault = INI_NOT_TAKEN;
        if (!parse_line(line, &copies, &entry, &cause)) {
            fault = *line.start == '[' ? INI_BAD_HEADING : INI_BAD_LINE;
        } else if (take(context, &entry, &cause)) {
            continue;
        }
        if (!blame(context, fault, number, &cause)) {
            return false;
        }
    }
    return true;
}

// A reading that ends at the first error.
typedef struct {
    const char *name;
    ini_take_t *take;
    void *context;
    problem_t *problem;
} strict_reading_t;

static bool pass_on(void *context, const ini_entry_t *entry, problem_t *problem)
{
    const strict_reading_t *strict = context;
    return strict->take(strict->context, entry, problem);
}

static bool give_up(void *context, ini_fault_t fault, int line, const problem_t *cause)
{
    const strict_reading_t *strict = context;
    if (fault == INI_BAD_ENCODING) {
        return FAIL(strict->problem, "%s: %s", strict->name, cause->text);
    }
    return FAIL(strict->problem, "%s:%d: %s", strict->name, line, cause->text);
}

bool ini_read_text(const char *name, const char *text, size_t size, ini_take_t *take, void *context,
                   problem_t *problem)
{
    strict_reading_t strict = { name, take, context, problem };
    return ini_read_past_errors(text, size, pass_on, give_up, &strict);
}

static char *load_stream(FILE *file, const char *path, size_t *size, problem_t *problem)
{
    char *text = malloc(INI_FILE_MAX_BYTES + 1);
    if (text) {
        *size = fread(text, 1, INI_FILE_MAX_BYTES + 1, file);
    }
    if (!text || ferror(file)) {
        problem_set(problem, "cannot read %s: %s", path, strerror(errno));
    } else if (*size > INI_FILE_MAX_BYTES) {
        problem_set(problem, "%s: the file is over the limit of 1 MiB", path);
    } else {
        return text;
    }
    free(text);
    return NULL;
}

char *ini_load_file(const char *path, size_t *size, problem_t *problem)
{
    *size = 0;
    FILE *file = fopen(path, "rb");
    if (!file) {
        problem_set(problem, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    char *text = load_stream(file, path, size, problem);
    fclose(file);
    return text;
}

bool ini_read_file(const char *path, ini_take_t *take, void *context, problem_t *problem)
{
    size_t size;
    char *text = ini_load_file(path, &size, problem);
    if (!text) {
        return false;
    }
    const bool read = ini_read_text(path, text, size, take, context, problem);
    free(text);
    return read;
}
