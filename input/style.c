#include "input/style.h"

#include <stdio.h>
#include <string.h>

#include "base/letter_case.h"
#include "base/number.h"

enum { MOST_WRAP_CHARACTERS = 1000, VIEW_MAX_BYTES = 64 };

static const struct {
    const char *name;
    unsigned made_of; // the pieces that it is for
} KEYS[STYLE_KEY_COUNT] = {
    [STYLE_LINES] = { "lines", MADE_OF_MODEL },
    [STYLE_VIEW] = { "view", MADE_OF_MODEL },
    [STYLE_UP] = { "up", MADE_OF_MODEL },
    [STYLE_TURN] = { "turn", MADE_OF_MODEL },
    [STYLE_TRACE] = { "trace", MADE_OF_BITMAP | MADE_OF_TEXT },
    [STYLE_FONT] = { "font", MADE_OF_TEXT },
    [STYLE_ALIGN] = { "align", MADE_OF_TEXT },
    [STYLE_WRAP] = { "wrap", MADE_OF_TEXT },
};

typedef struct {
    const char *word;
    int value;
} choice_t;

// Each list ends with an empty row.
static const choice_t LINES[] = {
    { "all", LINES_ALL }, { "visible", LINES_VISIBLE }, { "outline", LINES_OUTLINE }, { 0 }
};
static const choice_t AXES[] = {
    { "x", UP_X },        { "y", UP_Y },        { "z", UP_Z }, { "-x", UP_MINUS_X },
    { "-y", UP_MINUS_Y }, { "-z", UP_MINUS_Z }, { 0 }
};
static const choice_t TRACES[] = { { "outline", TRACE_OUTLINE },
                                   { "centre", TRACE_CENTRE },
                                   { 0 } };
static const choice_t SIDES[] = {
    { "left", ALIGN_LEFT }, { "centre", ALIGN_CENTRE }, { "right", ALIGN_RIGHT }, { 0 }
};

const char *style_key_name(style_key_t key)
{
    return KEYS[key].name;
}

bool style_key_find(const char *name, style_key_t *key)
{
    for (style_key_t next = 0; next < STYLE_KEY_COUNT; next++) {
        if (strcmp(name, KEYS[next].name) == 0) {
            *key = next;
            return true;
        }
    }
    return false;
}

static bool choose(const choice_t *choices, const char *word, int *value, problem_t *problem)
{
    const char *spelling = same_word(word, "center") ? "centre" : word;
    problem_t list = { "" };
    for (; choices->word; choices++) {
        if (same_word(spelling, choices->word)) {
            *value = choices->value;
            return true;
        }
        problem_list_add(&list, "%s", choices->word);
    }
    problem_list_end_with_or(&list);
    return FAIL(problem, "\"%.40s\" is not %s", word, list.text);
}

static bool parse_float(const char *word, double limit, float *value, problem_t *problem)
{
    double number;
    if (!number_parse_within(word, -limit, limit, false, &number, problem)) {
        return false;
    }
    *value = (float)number;
    return true;
}

static bool parse_view(style_t *style, const char *value, problem_t *problem)
{
    static const char PARTING[] = ", \t";
    char text[VIEW_MAX_BYTES + 1];
    snprintf(text, sizeof text, "%s", value);
    char *rest;
    const char *yaw = strtok_r(text, PARTING, &rest);
    const char *pitch = strtok_r(NULL, PARTING, &rest);
    if (!pitch || strtok_r(NULL, PARTING, &rest) || strlen(value) > VIEW_MAX_BYTES) {
        return FAIL(problem, "\"%.40s\" is not two angles in degrees, such as 30,22.5", value);
    }
    return parse_float(yaw, 360, &style->yaw_deg, problem) &&
           parse_float(pitch, 360, &style->pitch_deg, problem);
}

static bool parse_font(style_t *style, const char *name, problem_t *problem)
{
    if (!*name || strlen(name) > STYLE_FONT_MAX_BYTES) {
        return FAIL(problem, "give the name of an installed font, in at most %d bytes",
                    STYLE_FONT_MAX_BYTES);
    }
    // The rest is zeroed, so that equal styles have equal bytes.
    strncpy(style->font, name, STYLE_FONT_MAX_BYTES);
    return true;
}

bool style_set(style_t *style, style_key_t key, const char *value, problem_t *problem)
{
    int choice = 0;
    double number = 0;
    bool good;
    switch (key) {
    case STYLE_LINES:
        good = choose(LINES, value, &choice, problem);
        style->lines = (lines_t)choice;
        break;
    case STYLE_VIEW:
        good = parse_view(style, value, problem);
        break;
    case STYLE_UP:
        good = choose(AXES, value, &choice, problem);
        style->up = (up_axis_t)choice;
        break;
    case STYLE_TURN:
        good = parse_float(value, 3600, &style->turn_deg_per_s, problem);
        break;
    case STYLE_TRACE:
        good = choose(TRACES, value, &choice, problem);
        style->trace = (trace_mode_t)choice;
        break;
    case STYLE_FONT:
        good = parse_font(style, value, problem);
        break;
    case STYLE_ALIGN:
        good = choose(SIDES, value, &choice, problem);
        style->align = (text_align_t)choice;
        break;
    default:
        good = number_parse_within(value, 1, MOST_WRAP_CHARACTERS, true, &number, problem);
        style->wrap_characters = (unsigned)number;
    }
    style->given |= 1U << key;
    return good;
}

bool style_set_named(style_t *style, const char *name, const char *value, problem_t *problem)
{
    style_key_t key;
    if (style_key_find(name, &key)) {
        return style_set(style, key, value, problem);
    }
    problem_t names = { "" };
    for (key = 0; key < STYLE_KEY_COUNT; key++) {
        problem_list_add(&names, "%s", KEYS[key].name);
    }
    problem_list_end_with_or(&names);
    return FAIL(problem, "there is no such choice; use %s", names.text);
}

bool style_equal(const style_t *a, const style_t *b)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding and no NaN.
    return memcmp(a, b, sizeof *a) == 0;
}

static const char *pieces_named(unsigned made_of)
{
    if (made_of & MADE_OF_MODEL) {
        return "a model";
    }
    return made_of & MADE_OF_BITMAP ? "a bitmap, a film or text" : "text";
}

bool style_suits(const style_t *style, unsigned made_of, const char *name, problem_t *problem)
{
    for (style_key_t key = 0; key < STYLE_KEY_COUNT; key++) {
        if (style_has(style, key) && !(KEYS[key].made_of & made_of)) {
            return FAIL(problem, "`%s` is for %s, and would do nothing to %s", KEYS[key].name,
                        pieces_named(KEYS[key].made_of), name);
        }
    }
    return true;
}
