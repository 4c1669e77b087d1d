#include "input/script/script_text.h"

#include <string.h>
#include <zlib.h>

#include "base/file_info.h"
#include "base/ini_value.h"
#include "base/letter_case.h"
#include "base/paths.h"

bool script_is_named(const char *name)
{
    return name && path_has_ending(name, ".lua");
}

bool script_text_read(const char *path, bytes_t *text, problem_t *problem)
{
    const file_info_t info = file_info_of(path);
    if (info.kind == FILE_REGULAR && info.size == 0) {
        *text = (bytes_t){ strdup(""), 0 };
        if (!text->data) {
            return FAIL(problem, "out of memory");
        }
        return true;
    }
    return whole_file_read(path, SCRIPT_MAX_MEGABYTES, text, problem);
}

bool script_text_is_readable(const char *path, problem_t *problem)
{
    bytes_t text;
    if (!script_text_read(path, &text, problem)) {
        return false;
    }
    whole_file_free(&text);
    return true;
}

static bool starts_with(text_span_t span, const char *start)
{
    const size_t length = strlen(start);
    return (size_t)(span.end - span.start) >= length && same_start(span.start, start, length);
}

static const char *end_of_line(text_span_t span)
{
    while (span.start < span.end && *span.start != '\n' && *span.start != '\r') {
        span.start++;
    }
    return span.start;
}

// Takes a line from the front, and gives it without its ending.
static text_span_t take_line(text_span_t *rest)
{
    const text_span_t line = { rest->start, end_of_line(*rest) };
    rest->start = line.end;
    if (starts_with(*rest, "\r\n")) {
        rest->start += 2;
    } else if (rest->start < rest->end) {
        rest->start++;
    }
    return line;
}

static text_span_t code_of(bytes_t text)
{
    text = bytes_without_bom(text);
    text_span_t code = { text.data, text.data + text.size };
    if (starts_with(code, "#")) {
        code.start = end_of_line(code);
    }
    return code;
}

bytes_t script_text_code(bytes_t text)
{
    const text_span_t code = code_of(text);
    return (bytes_t){ code.start, (size_t)(code.end - code.start) };
}

uint32_t script_text_checksum(bytes_t text)
{
    uLong checksum = 0;
    for (text_span_t rest = code_of(text); rest.start < rest.end;) {
        const text_span_t line = take_line(&rest);
        checksum = crc32_z(checksum, (const Bytef *)line.start, (size_t)(line.end - line.start));
        checksum = crc32_z(checksum, (const Bytef *)"\n", 1);
    }
    return (uint32_t)checksum;
}

// If the span starts with `word`, moves past that and any spaces.
static bool take_word(text_span_t *span, const char *word)
{
    if (!starts_with(*span, word)) {
        return false;
    }
    *span = span_trimmed((text_span_t){ span->start + strlen(word), span->end });
    return true;
}

// If the comment is "KEY: VALUE", gives the value.
static bool find_value(text_span_t comment, const char *key, text_span_t *value)
{
    *value = comment;
    return take_word(value, key) && take_word(value, ":");
}

static bool read_comment(text_span_t comment, script_heading_t *heading, problem_t *problem)
{
    text_span_t value;
    if (find_value(comment, "title", &value)) {
        if (value.end - value.start > SCRIPT_TITLE_BYTES) {
            return FAIL(problem, "a title can have at most %d bytes", SCRIPT_TITLE_BYTES);
        }
        span_copy(heading->title, value);
    } else if (find_value(comment, "summary", &value)) {
        if (value.end - value.start > SCRIPT_SUMMARY_BYTES) {
            return FAIL(problem, "a summary can have at most %d bytes", SCRIPT_SUMMARY_BYTES);
        }
        span_copy(heading->summary, value);
    } else if (find_value(comment, "players", &value)) {
        if (value.end - value.start != 1 || (*value.start != '1' && *value.start != '2')) {
            return FAIL(problem, "the number of players must be 1 or 2");
        }
        heading->players = *value.start - '0';
    }
    return true;
}

bool script_text_heading(bytes_t text, const char *name, script_heading_t *heading,
                         problem_t *problem)
{
    *heading = (script_heading_t){ .players = 1 };
    text_span_t rest = code_of(text);
    for (int number = 1; rest.start < rest.end; number++) {
        text_span_t line = span_trimmed(take_line(&rest));
        if (line.start == line.end) {
            continue;
        }
        if (!take_word(&line, "--")) {
            break;
        }
        if (!read_comment(line, heading, problem)) {
            return FAIL(problem, "%s:%d: %s", name, number, problem->text);
        }
    }
    return true;
}
