#include "engine/show/file/show_values.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/letter_case.h"
#include "base/number.h"
#include "input/line_reader.h"

static const float LEAST_REGION_SIDE = 0.01f;

static double seconds_per(const char *unit)
{
    static const struct {
        const char *name;
        double seconds;
    } UNITS[] = { { "", 1 }, { "s", 1 }, { "ms", 0.001 }, { "min", 60 }, { "h", 3600 } };
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (same_word(unit, UNITS[i].name)) {
            return UNITS[i].seconds;
        }
    }
    return 0;
}

static bool is_no_time(const char *text, problem_t *problem)
{
    return FAIL(problem, "\"%.40s\" is not a time such as 2.5, 90 s, 5 min, 1 h or 1:30", text);
}

static bool parse_with_unit(const char *text, double *seconds, problem_t *problem)
{
    char number[40];
    const size_t length = strspn(text, "+-0123456789.,");
    const double unit_s = seconds_per(text + length + strspn(text + length, " \t"));
    if (length == 0 || length >= sizeof number || unit_s == 0) {
        return is_no_time(text, problem);
    }
    snprintf(number, sizeof number, "%.*s", (int)length, text);
    if (!number_parse(number, seconds, problem)) {
        return false;
    }
    *seconds *= unit_s;
    return true;
}

static bool parse_clock(const char *text, double *seconds, problem_t *problem)
{
    enum { MOST_COLONS = 2 };
    double minutes = 0;
    const char *field = text;
    for (int colons = 0; strchr(field, ':'); colons++) {
        const size_t digits = strspn(field, "0123456789");
        const double count = strtod(field, NULL);
        if (digits == 0 || field[digits] != ':' || colons == MOST_COLONS ||
            (colons > 0 && count >= 60)) {
            return is_no_time(text, problem);
        }
        minutes = 60 * minutes + count;
        field += digits + 1;
    }
    if (!isdigit((unsigned char)*field) || !number_parse(field, seconds, problem) ||
        *seconds >= 60) {
        return is_no_time(text, problem);
    }
    *seconds += 60 * minutes;
    return true;
}

bool duration_parse(const char *text, int64_t least_us, int64_t most_us, int64_t *duration_us,
                    problem_t *problem)
{
    if (most_us == FOREVER_US && same_word(text, "forever")) {
        *duration_us = FOREVER_US;
        return true;
    }
    double seconds = 0;
    const bool parsed = strchr(text, ':') ? parse_clock(text, &seconds, problem)
                                          : parse_with_unit(text, &seconds, problem);
    if (!parsed) {
        return false;
    }
    const double least_s = seconds_of(least_us), most_s = seconds_of(us_min(most_us, LONGEST_US));
    if (seconds < least_s || seconds > most_s) {
        return FAIL(problem, "%.40s is not from %g to %.0f seconds", text, least_s, most_s);
    }
    *duration_us = us_of(seconds);
    return true;
}

// Counts them all, and keeps the first `count`.
static bool read_numbers(line_reader_t *reader, double low, double high, float *numbers,
                         size_t count, size_t *found, problem_t *problem)
{
    *found = 0;
    for (const char *word = line_reader_word(reader); word; word = line_reader_word(reader)) {
        double value;
        if (!number_parse_within(word, low, high, false, &value, problem)) {
            return false;
        }
        if (*found < count) {
            numbers[*found] = (float)value;
        }
        *found += 1;
    }
    return true;
}

// Reads exactly `count` numbers; `form` tells the user what they are.
static bool numbers_parse(const char *text, const char *form, double low, double high,
                          float *numbers, size_t count, problem_t *problem)
{
    line_reader_t reader = { 0 };
    bytes_t input = { text, strlen(text) };
    line_reader_next(&reader, &input, true);
    size_t found;
    const bool read = read_numbers(&reader, low, high, numbers, count, &found, problem);
    line_reader_free(&reader);
    if (!read) {
        return FAIL(problem, "%s; write %s", problem->text, form);
    }
    if (found != count) {
        return FAIL(problem, "\"%.60s\" is not %s", text, form);
    }
    return true;
}

bool position_parse(const char *text, point_t *position, problem_t *problem)
{
    float n[2] = { 0 };
    const bool good = numbers_parse(text, "X Y, such as 0.5 -0.25", -APPEARANCE_MAX_POSITION,
                                    APPEARANCE_MAX_POSITION, n, COUNT_OF(n), problem);
    *position = (point_t){ n[0], n[1] };
    return good;
}

bool region_parse(const char *text, box_t *region, problem_t *problem)
{
    float n[4] = { 0 };
    if (!numbers_parse(text, "LEFT BOTTOM RIGHT TOP, such as -2 -1 0 1", -APPEARANCE_MAX_POSITION,
                       APPEARANCE_MAX_POSITION, n, COUNT_OF(n), problem)) {
        return false;
    }
    if (n[2] - n[0] < LEAST_REGION_SIDE || n[3] - n[1] < LEAST_REGION_SIDE) {
        return FAIL(problem, "the order is LEFT BOTTOM RIGHT TOP, with y up, such as -2 -1 0 1");
    }
    *region = (box_t){ { n[0], n[1] }, { n[2], n[3] } };
    return true;
}

static bool hex_colour_parse(const char *text, colour_t *colour, problem_t *problem)
{
    if (strlen(text) != strlen("#rrggbb") || text[1 + strspn(text + 1, "0123456789abcdefABCDEF")]) {
        return FAIL(problem, "\"%.40s\" does not have the six hexadecimal digits of #ff8000", text);
    }
    const unsigned long rgb = strtoul(text + 1, NULL, 16);
    *colour = (colour_t){ (float)(rgb >> 16) / 255, (float)(rgb >> 8 & 0xff) / 255,
                          (float)(rgb & 0xff) / 255 };
    return true;
}

bool colour_parse(const char *text, colour_t *colour, problem_t *problem)
{
    static const struct {
        const char *name;
        colour_t colour;
    } NAMED[] = { { "white", { 1, 1, 1 } },     { "red", { 1, 0, 0 } },
                  { "orange", { 1, 0.5f, 0 } }, { "yellow", { 1, 1, 0 } },
                  { "green", { 0, 1, 0 } },     { "cyan", { 0, 1, 1 } },
                  { "blue", { 0, 0, 1 } },      { "magenta", { 1, 0, 1 } } };
    for (size_t i = 0; i < COUNT_OF(NAMED); i++) {
        if (same_word(text, NAMED[i].name)) {
            *colour = NAMED[i].colour;
            return true;
        }
    }
    if (text[0] == '#') {
        return hex_colour_parse(text, colour, problem);
    }
    if (isalpha((unsigned char)text[0])) {
        return FAIL(problem,
                    "\"%.40s\" is not white, red, orange, yellow, green, cyan, blue or magenta; "
                    "write any other as #ff8000",
                    text);
    }
    float n[3] = { 0 };
    const bool good = numbers_parse(text, "R G B, such as 1 0.5 0", 0, 1, n, COUNT_OF(n), problem);
    *colour = (colour_t){ n[0], n[1], n[2] };
    return good;
}

bool fade_style_parse(const char *text, fade_style_t *style, problem_t *problem)
{
    static const char *const NAMES[] = {
        [FADE_AUTO] = "auto", [FADE_DIM] = "dim", [FADE_DRAW] = "draw", [FADE_SHRINK] = "shrink"
    };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (same_word(text, NAMES[i])) {
            *style = (fade_style_t)i;
            return true;
        }
    }
    return FAIL(problem, "\"%.40s\" is not auto, dim, draw or shrink", text);
}

bool osc_address_parse(const char *text, osc_address_t *osc, problem_t *problem)
{
    *osc = (osc_address_t){ 0 };
    if (same_word(text, "off")) {
        return true;
    }
    if (!ip_address_parse(&osc->address, text)) {
        return FAIL(problem,
                    "\"%.60s\" is not a port such as 9000, one of this computer's IPv4 addresses "
                    "and a port such as 192.0.2.7:9000, or off",
                    text);
    }
    osc->on = true;
    return true;
}
