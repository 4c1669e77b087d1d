#include "app/profile/values.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/ini_file.h"
#include "input/number.h"

static const char SEPARATORS[] = " \t,;";
static const char SIGNAL_NAMES[] = "- x y z r g b";

const profile_key_t *profile_key_next(const profile_key_t *key)
{
    static const profile_key_t *const TABLES[] = { COMMON_KEYS, SCOPE_KEYS, LASER_KEYS };
    bool passed = key == NULL;
    for (size_t t = 0; t < COUNT_OF(TABLES); t++) {
        for (const profile_key_t *row = TABLES[t]; row->name; row++) {
            if (passed) {
                return row;
            }
            passed = row == key;
        }
    }
    return NULL;
}

const profile_key_t *profile_key_find(const char *name)
{
    const profile_key_t *key = profile_key_next(NULL);
    while (key && strcasecmp(key->name, name) != 0) {
        key = profile_key_next(key);
    }
    return key;
}

size_t profile_key_index(const profile_key_t *key)
{
    size_t index = 0;
    for (const profile_key_t *row = profile_key_next(NULL); row != key;
         row = profile_key_next(row)) {
        index++;
    }
    assert(index < PROFILE_MAX_KEYS);
    return index;
}

static bool is_in_table(const profile_key_t *table, const profile_key_t *key)
{
    while (table->name && table != key) {
        table++;
    }
    return table == key;
}

static bool sets_z_level(const profile_key_t *key)
{
    return key->offset == offsetof(rig_t, scope.z_gain) ||
           key->offset == offsetof(rig_t, scope.z_offset) ||
           key->offset == offsetof(rig_t, scope.z_invert);
}

bool profile_key_applies(const profile_key_t *key, const rig_t *rig)
{
    if (is_in_table(LASER_KEYS, key)) {
        return rig->kind == RIG_LASER;
    }
    if (!is_in_table(SCOPE_KEYS, key) || rig->kind == RIG_SCOPE) {
        return true;
    }
    // A monitor's WAV file may have a Z channel, which is encoded like a scope's.
    return rig->kind == RIG_MONITOR && sets_z_level(key) && rig_has_signal(rig, SIGNAL_Z);
}

const char *rig_kind_name(rig_kind_t kind)
{
    return kind == RIG_SCOPE ? "scope" : kind == RIG_LASER ? "laser" : "monitor";
}

// The index'th of the words in `choices`, or NULL.
static const char *choice_at(const char *choices, int index, int *length)
{
    for (; index > 0 && choices; index--) {
        choices = strchr(choices, ' ');
        choices = choices ? choices + 1 : NULL;
    }
    *length = choices ? (int)strcspn(choices, " ") : 0;
    return choices;
}

static bool parse_choice(const char *choices, const char *word, int *index, problem_t *problem)
{
    int length;
    const char *choice;
    for (int i = 0; (choice = choice_at(choices, i, &length)); i++) {
        if (strncasecmp(word, choice, (size_t)length) == 0 && !word[length]) {
            *index = i;
            return true;
        }
    }
    return FAIL(problem, "\"%.40s\" is not one of: %s", word, choices);
}

static bool parse_channels(rig_t *rig, char *text, problem_t *problem)
{
    char *rest = NULL;
    rig->channel_count = 0;
    for (char *word = strtok_r(text, SEPARATORS, &rest); word;
         word = strtok_r(NULL, SEPARATORS, &rest)) {
        const bool negated = word[0] == '-' && word[1];
        int signal;
        if (rig->channel_count == RIG_MAX_CHANNELS) {
            return FAIL(problem, "there are more than %d channels", RIG_MAX_CHANNELS);
        }
        if (!parse_choice(SIGNAL_NAMES, word + negated, &signal, problem)) {
            return false;
        }
        rig->channels[rig->channel_count++] = (channel_t){ (signal_t)signal, negated };
    }
    return true;
}

// "0,5 0,5" could be one point with decimal commas or two points without.
static bool may_have_decimal_comma(const char *text)
{
    for (const char *c = strchr(text, ','); c; c = strchr(c + 1, ',')) {
        const char *before = c;
        while (before > text && strchr("0123456789", before[-1])) {
            before--;
        }
        const size_t digits_after = strspn(c + 1, "0123456789");
        if (before < c && (before == text || before[-1] != '.') && digits_after > 0 &&
            c[1 + digits_after] != '.') {
            return true;
        }
    }
    return false;
}

static bool parse_points(const profile_key_t *key, char *text, point_t *points, size_t least,
                         size_t most, size_t *count, problem_t *problem)
{
    if (may_have_decimal_comma(text)) {
        return FAIL(problem, "a comma between digits could be a decimal comma; use decimal points, "
                             "and put a space after each comma");
    }
    char *rest = NULL;
    size_t numbers = 0;
    for (char *word = strtok_r(text, SEPARATORS, &rest); word && numbers <= 2 * most;
         word = strtok_r(NULL, SEPARATORS, &rest), numbers++) {
        double value;
        if (!number_parse_within(word, key->low, key->high, false, &value, problem)) {
            return false;
        }
        if (numbers < 2 * most) {
            *(numbers % 2 ? &points[numbers / 2].y : &points[numbers / 2].x) = (float)value;
        }
    }
    *count = numbers / 2;
    if (numbers % 2 == 0 && *count >= least && *count <= most) {
        return true;
    }
    return most == 1 ? FAIL(problem, "expected two numbers, X Y")
                     : FAIL(problem, "expected %zu to %zu corners: X Y, X Y, X Y", least, most);
}

static bool parse_zone(laser_rig_t *laser, const profile_key_t *key, char *text, problem_t *problem)
{
    if (laser->keep_out_count == KEEP_OUT_MAX_ZONES) {
        return FAIL(problem, "there are more than %d zones", KEEP_OUT_MAX_ZONES);
    }
    keep_out_t *zone = &laser->keep_out[laser->keep_out_count];
    const bool parsed = parse_points(key, text, zone->corners, 3, KEEP_OUT_MAX_CORNERS,
                                     &zone->corner_count, problem);
    laser->keep_out_count += parsed;
    return parsed;
}

bool profile_value_parse(rig_t *rig, const profile_key_t *key, const char *text, problem_t *problem)
{
    void *field = (char *)rig + key->offset;
    char copy[INI_LINE_MAX_BYTES + 1];
    double number;
    size_t count;
    if (strlen(text) > INI_LINE_MAX_BYTES) {
        return FAIL(problem, "the value is longer than %d bytes", INI_LINE_MAX_BYTES);
    }
    span_copy_words(copy, span_of(text));
    switch (key->type) {
    case KEY_NUMBER:
    case KEY_WHOLE:
        if (!number_parse_within(copy, key->low, key->high, key->type == KEY_WHOLE, &number,
                                 problem)) {
            return false;
        }
        if (key->type == KEY_WHOLE) {
            *(uint32_t *)field = (uint32_t)number;
        } else {
            *(float *)field = (float)number;
        }
        return true;
    case KEY_SWITCH:
        return ini_parse_switch(copy, field, problem);
    case KEY_CHOICE:
        return parse_choice(key->choices, copy, field, problem);
    case KEY_POINT:
        return parse_points(key, copy, field, 1, 1, &count, problem);
    case KEY_CHANNELS:
        return parse_channels(rig, copy, problem);
    case KEY_ZONE:
        break;
    }
    return parse_zone(&rig->laser, key, copy, problem);
}

// With the fewest digits that read back exactly.
static void print_number(FILE *out, float value)
{
    char text[32];
    int digits = 6;
    do {
        snprintf(text, sizeof text, "%.*g", digits++, value);
    } while ((float)strtod(text, NULL) != value && digits <= 9);
    fprintf(out, " %s", text);
}

static void print_points(FILE *out, const point_t *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "," : "", out);
        print_number(out, points[i].x);
        print_number(out, points[i].y);
    }
}

static void print_choice(FILE *out, const char *prefix, const char *choices, int index)
{
    int length;
    const char *choice = choice_at(choices, index, &length);
    fprintf(out, " %s%.*s", prefix, length, choice ? choice : "");
}

void profile_value_print(FILE *out, const rig_t *rig, const profile_key_t *key)
{
    const void *field = (const char *)rig + key->offset;
    const size_t lines = key->type == KEY_ZONE ? rig->laser.keep_out_count : 1;
    for (size_t line = 0; line < lines; line++) {
        fprintf(out, "%s =", key->name);
        switch (key->type) {
        case KEY_NUMBER:
            print_number(out, *(const float *)field);
            break;
        case KEY_WHOLE:
            fprintf(out, " %lu", (unsigned long)*(const uint32_t *)field);
            break;
        case KEY_SWITCH:
            fputs(*(const bool *)field ? " yes" : " no", out);
            break;
        case KEY_CHOICE:
            print_choice(out, "", key->choices, *(const int *)field);
            break;
        case KEY_POINT:
            print_points(out, field, 1);
            break;
        case KEY_CHANNELS:
            for (size_t i = 0; i < rig->channel_count; i++) {
                print_choice(out, rig->channels[i].negated ? "-" : "", SIGNAL_NAMES,
                             (int)rig->channels[i].signal);
            }
            break;
        case KEY_ZONE:
            print_points(out, rig->laser.keep_out[line].corners,
                         rig->laser.keep_out[line].corner_count);
            break;
        }
        fputc('\n', out);
    }
}
