#include "app/ini_file.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "vector/geometry.h"

enum { LINE_BYTES = 200 }; // all that inih holds

typedef struct {
    const char *next, *end;
    int line_number;
    char line[LINE_BYTES];
    bool heading_due; // inih reports only keys, so each heading is followed by an empty one
    bool entry_due;   // inih has a line that it has not reported
    bool failed;
    ini_take_t *take;
    void *context;
    problem_t *problem;
} reader_t;

static bool is_blank(char c)
{
    return isspace((unsigned char)c);
}

// Finds the next line that is neither empty nor a comment, and returns its length; 0 at the end.
static size_t next_content(reader_t *reader, const char **content)
{
    while (reader->next < reader->end) {
        const char *start = reader->next, *stop = start;
        while (stop < reader->end && *stop != '\n' && *stop != '\r') {
            stop++;
        }
        const bool crlf = reader->end - stop > 1 && stop[0] == '\r' && stop[1] == '\n';
        reader->next = stop + (stop < reader->end) + crlf;
        reader->line_number++;
        while (start < stop && is_blank(*start)) {
            start++;
        }
        while (start < stop && is_blank(stop[-1])) {
            stop--;
        }
        if (start < stop && *start != '#' && *start != ';') {
            *content = start;
            return (size_t)(stop - start);
        }
    }
    return 0;
}

static bool load_line(reader_t *reader)
{
    const char *content = NULL;
    const size_t length = reader->entry_due ? 0 : next_content(reader, &content);
    if (reader->entry_due || (length > 0 && *content == '[' && !memchr(content, ']', length))) {
        return FAIL(reader->problem, "expected KEY = VALUE or [SECTION]");
    }
    if (length > LINE_BYTES - 3) {
        return FAIL(reader->problem, "the line is longer than %d bytes", LINE_BYTES - 3);
    }
    snprintf(reader->line, sizeof reader->line, "%.*s", (int)length, length ? content : "");
    reader->heading_due = reader->line[0] == '[';
    reader->entry_due = length > 0;
    return true;
}

static char *give_line(char *buffer, int size, void *stream)
{
    reader_t *reader = stream;
    if (reader->heading_due) {
        reader->heading_due = false;
        snprintf(buffer, (size_t)size, "=");
        return buffer;
    }
    reader->failed = reader->failed || !load_line(reader);
    snprintf(buffer, (size_t)size, "%s", reader->line);
    return reader->failed || !buffer[0] ? NULL : buffer;
}

// Copies the first `length` bytes of `text` without the blanks around them.
static char *trimmed(char copy[LINE_BYTES], const char *text, size_t length)
{
    for (; length > 0 && is_blank(*text); length--) {
        text++;
    }
    while (length > 0 && is_blank(text[length - 1])) {
        length--;
    }
    snprintf(copy, LINE_BYTES, "%.*s", (int)length, text);
    return copy;
}

static const char *lowered(char copy[LINE_BYTES], const char *name)
{
    for (char *c = trimmed(copy, name, strlen(name)); *c; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    return copy;
}

static size_t length_before_comment(const char *value)
{
    const char *c = value;
    while (*c && !(is_blank(c[0]) && c[1] == '#' && (!c[2] || is_blank(c[2])))) {
        c++;
    }
    return (size_t)(c - value);
}

static int take_pair(void *user, const char *section, const char *key, const char *value)
{
    reader_t *reader = user;
    const bool heading = reader->line[0] == '[';
    const char *rest = heading ? "" : reader->line + strcspn(reader->line, "=:") + 1;
    char copies[4][LINE_BYTES];
    const ini_entry_t entry = {
        .section = lowered(copies[0], section),
        .key = heading ? NULL : lowered(copies[1], key),
        .value = trimmed(copies[2], value, length_before_comment(value)),
        .verbatim = trimmed(copies[3], rest, strlen(rest)),
        .line = reader->line_number,
    };
    reader->entry_due = false;
    reader->failed = !reader->take(reader->context, &entry, reader->problem);
    return !reader->failed;
}

bool ini_read_text(const char *name, const char *text, size_t size, ini_take_t *take, void *context,
                   problem_t *problem)
{
    if (memchr(text, '\0', size)) {
        return FAIL(problem, "%s: this is not UTF-8 text; if it is UTF-16, save it as UTF-8", name);
    }
    const size_t bom = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    reader_t reader = {
        .next = text + bom, .end = text + size, .take = take, .context = context, .problem = problem
    };
    if (ini_parse_stream(give_line, &reader, take_pair, &reader) != 0 && !reader.failed) {
        return FAIL(problem, "%s: a [SECTION] heading is malformed", name);
    }
    return !reader.failed || FAIL(problem, "%s:%d: %s", name, reader.line_number, problem->text);
}

bool ini_read_file(const char *path, ini_take_t *take, void *context, problem_t *problem)
{
    FILE *file = fopen(path, "rb");
    char *text = file ? malloc(INI_FILE_MAX_BYTES + 1) : NULL;
    const size_t size = text ? fread(text, 1, INI_FILE_MAX_BYTES + 1, file) : 0;
    bool read;
    if (!text || ferror(file)) {
        read = FAIL(problem, "cannot read %s: %s", path, strerror(errno));
    } else if (size > INI_FILE_MAX_BYTES) {
        read = FAIL(problem, "%s: the file is over the limit of 1 MiB", path);
    } else {
        read = ini_read_text(path, text, size, take, context, problem);
    }
    free(text);
    if (file) {
        fclose(file);
    }
    return read;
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
