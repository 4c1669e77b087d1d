#include "engine/show/file/curve_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/ini_value.h"
#include "base/letter_case.h"
#include "base/number.h"
#include "engine/show/file/show_values.h"

static const int64_t SHORTEST_PERIOD_US = US_PER_S / 100;

bool ease_parse(const char *text, ease_t *ease, problem_t *problem)
{
    static const char *const NAMES[] = { [EASE_LINEAR] = "linear",
                                         [EASE_SMOOTH] = "smooth",
                                         [EASE_IN] = "in",
                                         [EASE_OUT] = "out",
                                         [EASE_STEP] = "step" };
    for (size_t i = EASE_LINEAR; i < COUNT_OF(NAMES); i++) {
        if (same_word(text, NAMES[i])) {
            *ease = (ease_t)i;
            return true;
        }
    }
    return FAIL(problem, "\"%.40s\" is not linear, smooth, in, out or step", text);
}

static bool is_space(char character)
{
    return isspace((unsigned char)character);
}

// Where `word` first stands by itself; the length of the text if it does not.
static size_t place_of(const char *text, const char *word)
{
    const size_t length = strlen(word);
    size_t at = 0;
    for (; text[at]; at++) {
        const bool starts =
            (at == 0 || is_space(text[at - 1])) && same_start(text + at, word, length);
        if (starts && (!text[at + length] || is_space(text[at + length]))) {
            break;
        }
    }
    return at;
}

static bool has_word(const char *text, const char *word)
{
    return text[place_of(text, word)] != '\0';
}

// Ends the text before `word`, and returns what follows that; NULL if it is not there.
static char *split_at_word(char *text, const char *word)
{
    char *found = text + place_of(text, word);
    if (!*found) {
        return NULL;
    }
    *found = '\0';
    return found + strlen(word);
}

static char *trim(char *text)
{
    const text_span_t kept = span_trimmed(span_of(text));
    text[kept.end - text] = '\0';
    return text + (kept.start - text);
}

static bool parse_value(const char *text, value_form_t form, curve_value_t *value,
                        problem_t *problem)
{
    if (form.kind == VALUE_NUMBER) {
        return number_parse_within(text, form.low, form.high, false, &value->parts[0], problem);
    }
    if (form.kind == VALUE_POSITION) {
        point_t position;
        const bool parsed = position_parse(text, &position, problem);
        *value = (curve_value_t){ { position.x, position.y } };
        return parsed;
    }
    colour_t colour = { 0 };
    const bool parsed = colour_parse(text, &colour, problem);
    *value = (curve_value_t){ { colour.r, colour.g, colour.b } };
    return parsed;
}

static bool add_key(curve_t *curve, char *text, value_form_t form, keyframe_t key,
                    problem_t *problem)
{
    if (!parse_value(trim(text), form, &key.value, problem)) {
        return false;
    }
    if (!ARRAY_RESERVE(curve->keys, curve->capacity, curve->count + 1)) {
        return FAIL(problem, "out of memory");
    }
    curve->keys[curve->count++] = key;
    return true;
}

// TIME [EASE].
static bool parse_moment(char *text, keyframe_t *key, problem_t *problem)
{
    if (has_word(text, "at")) {
        return FAIL(problem, "put a comma between keyframes, as in 0 at 0, 1 at 2 s");
    }
    char *last_word = text + strlen(text);
    while (last_word > text && !is_space(last_word[-1])) {
        last_word--;
    }
    problem_t is_no_ease;
    if (last_word > text && ease_parse(last_word, &key->ease, &is_no_ease)) {
        *last_word = '\0';
    }
    return duration_parse(trim(text), 0, LONGEST_US, &key->at_us, problem);
}

// Reads one, and moves `text` past it and its comma.
static bool parse_keyframe(curve_t *curve, char **text, value_form_t form, problem_t *problem)
{
    char *value = *text, *moment = split_at_word(value, "at");
    if (!moment) {
        return FAIL(problem, "\"%.40s\" has no time; write VALUE at TIME, with no decimal comma",
                    value);
    }
    char *end = moment + strcspn(moment, ",");
    *text = trim(*end ? end + 1 : end);
    *end = '\0';
    keyframe_t key = { 0 };
    if (!parse_moment(trim(moment), &key, problem)) {
        return false;
    }
    if (curve->count > 0 && key.at_us < curve->keys[curve->count - 1].at_us) {
        return FAIL(problem, "the keyframe at %.40s comes before the one in front of it",
                    trim(moment));
    }
    return add_key(curve, value, form, key, problem);
}

static bool parse_keyframes(curve_t *curve, char *text, value_form_t form, problem_t *problem)
{
    curve->kind = CURVE_KEYFRAMES;
    do {
        if (!parse_keyframe(curve, &text, form, problem)) {
            return false;
        }
    } while (*text && !same_word(text, "repeat"));
    if (!*text) {
        return true;
    }
    curve->period_us = curve->keys[curve->count - 1].at_us;
    if (curve->period_us < SHORTEST_PERIOD_US) {
        return FAIL(problem, "keyframes that repeat must last 0.01 s or more");
    }
    return true;
}

static bool parse_band(const char *text, band_t *band, problem_t *problem)
{
    static const char *const NAMES[] = { [BAND_ALL] = "music",
                                         [BAND_BASS] = "bass",
                                         [BAND_MIDDLE] = "middle",
                                         [BAND_TREBLE] = "treble" };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (same_word(text, NAMES[i])) {
            *band = (band_t)i;
            return true;
        }
    }
    return FAIL(problem, "\"%.40s\" is not music, bass, middle or treble", text);
}

static bool parse_two_ends(curve_t *curve, char *from, char *to, value_form_t form,
                           problem_t *problem)
{
    char *period = split_at_word(to, "every");
    char *band = period ? NULL : split_at_word(to, "with");
    if (!period && !band) {
        return FAIL(problem, "write A to B every TIME, or A to B with music; for one move, write "
                             "A at TIME, B at TIME");
    }
    curve->kind = period ? CURVE_SWING : CURVE_MUSIC;
    if (!add_key(curve, from, form, (keyframe_t){ 0 }, problem) ||
        !add_key(curve, to, form, (keyframe_t){ 0 }, problem)) {
        return false;
    }
    if (band) {
        return parse_band(trim(band), &curve->band, problem);
    }
    return duration_parse(trim(period), SHORTEST_PERIOD_US, LONGEST_US, &curve->period_us, problem);
}

static bool parse_copy(curve_t *curve, char *text, value_form_t form, problem_t *problem)
{
    char *to = split_at_word(text, "to");
    if (to) {
        return parse_two_ends(curve, text, to, form, problem);
    }
    if (has_word(text, "at")) {
        return parse_keyframes(curve, text, form, problem);
    }
    curve->kind = CURVE_FIXED;
    return add_key(curve, text, form, (keyframe_t){ 0 }, problem);
}

bool curve_parse(curve_t *curve, const char *text, value_form_t form, problem_t *problem)
{
    char *copy = strdup(text);
    if (!copy) {
        return FAIL(problem, "out of memory");
    }
    const bool parsed = parse_copy(curve, copy, form, problem);
    free(copy);
    return parsed;
}

bool curve_goes_on(const curve_t *curve, const char *text)
{
    return curve->kind == CURVE_KEYFRAMES && curve->period_us == 0 && has_word(text, "at") &&
           !has_word(text, "to");
}

bool curve_text_moves(const char *text)
{
    return has_word(text, "at") || has_word(text, "to");
}
