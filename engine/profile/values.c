#include "engine/profile/values.h"

#include <stdlib.h>
#include <string.h>

#include "base/ini_file.h"
#include "base/letter_case.h"
#include "base/number.h"
#include "output/audio/device_list.h"
#include "vector/laser/keep_out.h"
#include "vector/laser/zone_order.h"

static const char SEPARATORS[] = " \t,;";
static const char SIGNAL_NAMES[] = "- x y z r g b";

// The index'th of the words in `choices`, or NULL.
static const char *choice_at(const char *choices, int index, int *length)
{
    *length = 0;
    for (; index > 0; index--) {
        const char *space = strchr(choices, ' ');
        if (!space) {
            return NULL;
        }
        choices = space + 1;
    }
    *length = (int)strcspn(choices, " ");
    return choices;
}

static void add_word(value_text_t *value, const char *separator, const char *word, int length)
{
    const size_t used = strlen(value->text);
    snprintf(value->text + used, sizeof value->text - used, "%s%.*s", used > 0 ? separator : "",
             length, word);
}

// With the fewest digits that read back exactly.
static void add_number(value_text_t *value, const char *separator, float number)
{
    char word[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(word, sizeof word, "%.*g", digits, number);
        if ((float)strtod(word, NULL) == number) {
            break;
        }
    }
    add_word(value, separator, word, (int)strlen(word));
}

static void add_points(value_text_t *value, const point_t *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        add_number(value, ", ", points[i].x);
        add_number(value, " ", points[i].y);
    }
}

static void add_choice(value_text_t *value, const char *prefix, const char *choices, int index)
{
    int length;
    const char *choice = choice_at(choices, index, &length);
    add_word(value, " ", prefix, (int)strlen(prefix));
    add_word(value, "", choice ? choice : "", length);
}

static bool parse_choice(const char *choices, const char *word, int *index, problem_t *problem)
{
    for (int i = 0;; i++) {
        int length;
        const char *choice = choice_at(choices, i, &length);
        if (!choice) {
            return FAIL(problem, "\"%.40s\" is not one of: %s", word, choices);
        }
        if (same_start(word, choice, (size_t)length) && !word[length]) {
            *index = i;
            return true;
        }
    }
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
         word = strtok_r(NULL, SEPARATORS, &rest)) {
        double value;
        if (!number_parse_within(word, key->low, key->high, false, &value, problem)) {
            return false;
        }
        const size_t point = numbers / 2;
        if (point < most && numbers % 2 == 0) {
            points[point].x = (float)value;
        } else if (point < most) {
            points[point].y = (float)value;
        }
        numbers++;
    }
    *count = numbers / 2;
    if (numbers % 2 == 0 && *count >= least && *count <= most) {
        return true;
    }
    if (most == 1) {
        return FAIL(problem, "expected two numbers, X Y");
    }
    return FAIL(problem, "expected %zu to %zu corners: X Y, X Y, X Y", least, most);
}

static bool refuse_crossed(const keep_out_t *zone, problem_t *problem)
{
    const keep_out_t mended = zone_uncrossed(zone);
    value_text_t order = { "" };
    add_points(&order, mended.corners, mended.corner_count);
    return FAIL(problem,
                "the zone's sides cross, so a part of it would not be guarded; give the corners in "
                "order round its edge: %s",
                order.text);
}

static bool parse_zone(laser_rig_t *laser, const profile_key_t *key, char *text, problem_t *problem)
{
    if (laser->keep_out_count == KEEP_OUT_MAX_ZONES) {
        return FAIL(problem, "there are more than %d zones", KEEP_OUT_MAX_ZONES);
    }
    keep_out_t *zone = &laser->keep_out[laser->keep_out_count];
    if (!parse_points(key, text, zone->corners, 3, KEEP_OUT_MAX_CORNERS, &zone->corner_count,
                      problem)) {
        return false;
    }
    if (zone_crosses_itself(zone)) {
        return refuse_crossed(zone, problem);
    }
    laser->keep_out_count++;
    return true;
}

static bool parse_device(char device[RIG_DEVICE_SIZE], const char *text, problem_t *problem)
{
    const char *name = device_name_in(text);
    if (strlen(name) >= RIG_DEVICE_SIZE) {
        return FAIL(problem, "the name is longer than %d bytes", RIG_DEVICE_SIZE - 1);
    }
    memset(device, 0, RIG_DEVICE_SIZE);
    memcpy(device, name, strlen(name) + 1);
    return true;
}

float profile_number(const rig_t *rig, const profile_key_t *key)
{
    return *(const float *)((const char *)rig + key->offset);
}

void profile_set_number(rig_t *rig, const profile_key_t *key, float number)
{
    for (const profile_key_t *part = profile_key_next_part(key, NULL); part;
         part = profile_key_next_part(key, part)) {
        *(float *)((char *)rig + part->offset) = number;
    }
}

static bool axes_alike(const rig_t *rig, const profile_key_t *joint)
{
    const profile_key_t *x = profile_key_next_part(joint, NULL);
    return profile_number(rig, x) == profile_number(rig, profile_key_next_part(joint, x));
}

bool profile_key_describes(const profile_key_t *key, const rig_t *rig, const rig_t *other)
{
    if (key->role == KEY_SINGLE) {
        return true;
    }
    const profile_key_t *joint = key->role == KEY_JOINT ? key : profile_key_joint(key);
    const bool alike = axes_alike(rig, joint) && axes_alike(other, joint);
    return alike == (key == joint);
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
            profile_set_number(rig, key, (float)number);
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
    case KEY_DEVICE:
        return parse_device(field, text, problem);
    case KEY_ZONE:
        break;
    }
    return parse_zone(&rig->laser, key, copy, problem);
}

value_text_t profile_value_text(const rig_t *rig, const profile_key_t *key)
{
    const void *field = (const char *)rig + key->offset;
    value_text_t value = { "" };
    switch (key->type) {
    case KEY_NUMBER:
        add_number(&value, "", *(const float *)field);
        break;
    case KEY_WHOLE:
        snprintf(value.text, sizeof value.text, "%lu", (unsigned long)*(const uint32_t *)field);
        break;
    case KEY_SWITCH:
        add_choice(&value, "", "no yes", *(const bool *)field);
        break;
    case KEY_CHOICE:
        add_choice(&value, "", key->choices, *(const int *)field);
        break;
    case KEY_POINT:
        add_points(&value, field, 1);
        break;
    case KEY_CHANNELS:
        for (size_t i = 0; i < rig->channel_count; i++) {
            add_choice(&value, rig->channels[i].negated ? "-" : "", SIGNAL_NAMES,
                       (int)rig->channels[i].signal);
        }
        break;
    case KEY_DEVICE:
        snprintf(value.text, sizeof value.text, "%s", rig->device);
        break;
    case KEY_ZONE:
        break;
    }
    return value;
}

static void print_device(FILE *out, const profile_key_t *key, const char *device)
{
    if (*device) {
        fprintf(out, "%s = ", key->name);
        ini_print_quoted(out, device); // or else it is left empty, and does not read back
        fputc('\n', out);
    }
}

void profile_value_print(FILE *out, const rig_t *rig, const profile_key_t *key)
{
    if (key->type == KEY_DEVICE) {
        print_device(out, key, rig->device);
        return;
    }
    if (key->type != KEY_ZONE) {
        const value_text_t value = profile_value_text(rig, key);
        fprintf(out, "%s = %s\n", key->name, value.text);
        return;
    }
    for (size_t i = 0; i < rig->laser.keep_out_count; i++) {
        value_text_t value = { "" };
        add_points(&value, rig->laser.keep_out[i].corners, rig->laser.keep_out[i].corner_count);
        fprintf(out, "%s = %s\n", key->name, value.text);
    }
}

static bool zones_equal(const laser_rig_t *a, const laser_rig_t *b)
{
    if (a->keep_out_count != b->keep_out_count) {
        return false;
    }
    for (size_t i = 0; i < a->keep_out_count; i++) {
        if (!keep_out_equal(&a->keep_out[i], &b->keep_out[i])) {
            return false;
        }
    }
    return true;
}

static bool values_equal(const rig_t *a, const rig_t *b, const profile_key_t *key)
{
    const void *first = (const char *)a + key->offset, *second = (const char *)b + key->offset;
    switch (key->type) {
    case KEY_NUMBER:
        return *(const float *)first == *(const float *)second;
    case KEY_WHOLE:
        return *(const uint32_t *)first == *(const uint32_t *)second;
    case KEY_SWITCH:
        return *(const bool *)first == *(const bool *)second;
    case KEY_CHOICE:
        return *(const int *)first == *(const int *)second;
    case KEY_POINT:
        return point_equal(*(const point_t *)first, *(const point_t *)second);
    case KEY_CHANNELS:
        return rig_channels_equal(a, b);
    case KEY_DEVICE:
        return strcmp(first, second) == 0;
    case KEY_ZONE:
        break;
    }
    return zones_equal(&a->laser, &b->laser);
}

bool profile_value_is_initial(const rig_t *rig, const profile_key_t *key)
{
    rig_t initial = *rig;
    problem_t cannot_fail;
    profile_value_parse(&initial, key, key->initial, &cannot_fail);
    return values_equal(rig, &initial, key);
}

const profile_key_t *profile_next_difference(const rig_t *rig, const rig_t *other,
                                             const profile_key_t *key)
{
    do {
        key = profile_key_next(key);
    } while (key && (!profile_key_applies(key, rig) || !profile_key_describes(key, rig, other) ||
                     values_equal(rig, other, key)));
    return key;
}
