#include "input/svg/helper/css_animation.h"

#include <math.h>
#include <string.h>

#include "input/svg/helper/keyframes.h"
#include "input/svg/helper/selector.h"

enum { MOST_ANIMATIONS = 16 }; // of one element

typedef enum {
    FIELD_DURATION,
    FIELD_DELAY,
    FIELD_EASING,
    FIELD_PASSES,
    FIELD_DIRECTION,
    FIELD_FILL,
    FIELD_STATE,
    FIELD_NAME,
    FIELD_COUNT
} field_t;

static const char *const FIELD_NAMES[FIELD_COUNT] = {
    "animation-duration",        "animation-delay",     "animation-timing-function",
    "animation-iteration-count", "animation-direction", "animation-fill-mode",
    "animation-play-state",      "animation-name",
};

// The values of each field, of which a list that is too short repeats. NULL is the default.
typedef struct {
    const char *values[FIELD_COUNT][MOST_ANIMATIONS];
    size_t counts[FIELD_COUNT];
    bool important[FIELD_COUNT];
} animations_t;

// The length of what comes before the first of `stops` that is outside brackets.
static size_t span_until(const char *text, const char *stops)
{
    const char *end = text;
    while (*end && !strchr(stops, *end)) {
        end = *end == '(' ? css_past_brackets(end, '(', ')') : end + 1;
    }
    return (size_t)(end - text);
}

// NAN if it is no time.
static double read_time_s(const char *text)
{
    char *unit;
    const double number = g_ascii_strtod(text ? text : "0s", &unit);
    if (xml_value_is(unit, "ms")) {
        return number / 1000;
    }
    return xml_value_is(unit, "s") && unit != text ? number : NAN;
}

static field_t field_of_word(const char *word, bool has_duration)
{
    static const char *const EASINGS[] = { "linear",      "ease",       "ease-in",  "ease-out",
                                           "ease-in-out", "step-start", "step-end", NULL };
    static const char *const DIRECTIONS[] = { "normal", "reverse", "alternate", "alternate-reverse",
                                              NULL };
    static const char *const FILLS[] = { "forwards", "backwards", "both", NULL };
    if (!isnan(read_time_s(word)) || g_str_has_prefix(word, "calc(") ||
        g_str_has_prefix(word, "var(")) {
        return has_duration ? FIELD_DELAY : FIELD_DURATION;
    }
    if (g_strv_contains(EASINGS, word) || strchr(word, '(')) {
        return FIELD_EASING;
    }
    if (g_ascii_isdigit(*word) || strcmp(word, "infinite") == 0) {
        return FIELD_PASSES;
    }
    if (g_strv_contains(DIRECTIONS, word)) {
        return FIELD_DIRECTION;
    }
    if (g_strv_contains(FILLS, word) || strcmp(word, "none") == 0) {
        return FIELD_FILL;
    }
    return strcmp(word, "paused") == 0 || strcmp(word, "running") == 0 ? FIELD_STATE : FIELD_NAME;
}

static void read_shorthand(xml_tree_t *tree, const char *text, const char *values[FIELD_COUNT])
{
    while (*text) {
        const size_t length = span_until(text, " \t\r\n");
        const char *word = track_value(tree, text, length);
        values[field_of_word(word, values[FIELD_DURATION] != NULL)] = word;
        text += length + strspn(text + length, " \t\r\n");
    }
}

// `only` is the field that the declaration is for, or FIELD_COUNT for the shorthand.
static void declare(xml_tree_t *tree, const css_declaration_t *declaration, field_t only,
                    animations_t *animations)
{
    const bool important = declaration->value[declaration->value_length] == '!';
    const char *text = track_value(tree, declaration->value, declaration->value_length);
    for (size_t i = 0; *text && i < MOST_ANIMATIONS; i++) {
        const size_t length = span_until(text, ",");
        const char *item = track_value(tree, text, length), *values[FIELD_COUNT] = { 0 };
        text += length + (text[length] == ',');
        if (only == FIELD_COUNT) {
            read_shorthand(tree, item, values);
        }
        for (field_t field = 0; field < FIELD_COUNT; field++) {
            if ((only == FIELD_COUNT || only == field) &&
                important >= animations->important[field]) {
                animations->values[field][i] = only == field ? item : values[field];
                animations->counts[field] = i + 1;
                animations->important[field] = important;
            }
        }
    }
}

static animations_t animations_of(xml_tree_t *tree, const char *style)
{
    animations_t animations = { 0 };
    css_declaration_t next;
    while (css_next_declaration(&style, &next)) {
        for (field_t field = 0; field <= FIELD_COUNT; field++) {
            if (css_declares(&next, field == FIELD_COUNT ? "animation" : FIELD_NAMES[field])) {
                declare(tree, &next, field, &animations);
            }
        }
    }
    return animations;
}

// Adds a pass, perhaps backwards, as the part of a track's from `start` that takes `share` of it.
static void add_pass(track_t *track, const GArray *forward, bool backwards, double start,
                     double share)
{
    const step_t *steps = (const step_t *)forward->data;
    for (guint i = 0; i < forward->len; i++) {
        const guint own = backwards ? forward->len - 1 - i : i;
        const double end = own + 1 < forward->len ? steps[own + 1].at : 1;
        track_add_step(track, start + share * (backwards ? 1 - end : steps[own].at),
                       steps[own].value);
    }
}

static void set_direction(track_t *track, const char *direction)
{
    const bool alternates = direction && strstr(direction, "alternate");
    const bool reverses = direction && strstr(direction, "reverse");
    GArray *forward = g_array_copy(track->steps);
    g_array_set_size(track->steps, 0);
    add_pass(track, forward, reverses, 0, alternates ? 0.5 : 1);
    if (alternates) {
        add_pass(track, forward, !reverses, 0.5, 0.5);
        track->duration *= 2;
    }
    g_array_unref(forward);
}

static const char *own_value(xml_tree_t *tree, const xml_node_t *node, property_t property)
{
    static const char *const DEFAULTS[] = {
        [PROPERTY_DISPLAY] = "inline", [PROPERTY_VISIBILITY] = "visible", [PROPERTY_OPACITY] = "1"
    };
    const styles_t inlined = { 0 };
    const char *value = property == PROPERTY_VISIBILITY
                            ? styles_inherited(&inlined, node, property)
                            : styles_of(&inlined, NULL, node).values[property];
    value = value ? value : DEFAULTS[property];
    return track_value(tree, value, strcspn(value, ";!"));
}

// Returns false if its timing is not understood.
static bool add_tracks(xml_tree_t *tree, xml_node_t *node, const char *const *fields,
                       const char *body, GPtrArray *tracks)
{
    static const char *const HIDING[] = { [PROPERTY_DISPLAY] = "display",
                                          [PROPERTY_VISIBILITY] = "visibility",
                                          [PROPERTY_OPACITY] = "opacity" };
    const double duration_s = read_time_s(fields[FIELD_DURATION]);
    const double delay_s = read_time_s(fields[FIELD_DELAY]);
    const char *count = fields[FIELD_PASSES], *fill = fields[FIELD_FILL];
    const double passes =
        xml_value_is(count, "infinite") ? INFINITY : g_ascii_strtod(count ? count : "1", NULL);
    if (!(duration_s >= 0) || isnan(delay_s) || xml_value_is(fields[FIELD_STATE], "paused")) {
        return false;
    }
    for (property_t property = 0; property <= PROPERTY_OPACITY; property++) {
        track_t *track = tracks_add(tracks, node);
        track->target = node;
        track->attribute = HIDING[property];
        track->duration = moment_of(duration_s);
        track->active = moment_times(track->duration, passes);
        track->freezes = xml_value_is(fill, "forwards") || xml_value_is(fill, "both");
        track->waits = xml_value_is(fill, "backwards") || xml_value_is(fill, "both");
        g_array_append_vals(track->cues, &(cue_t){ .offset = moment_of(delay_s) }, 1);
        const keyframes_t keyframes = { body, fields[FIELD_EASING],
                                        own_value(tree, node, property) };
        keyframes_read(tree, &keyframes, track);
        if (track->steps->len > 0) {
            set_direction(track, fields[FIELD_DIRECTION]);
        } else {
            g_ptr_array_remove_index(tracks, tracks->len - 1);
        }
    }
    return true;
}

static void read_element(xml_tree_t *tree, const styles_t *styles, xml_node_t *node,
                         GPtrArray *tracks)
{
    const animations_t animations = animations_of(tree, xml_attribute(node, "style"));
    node->played = animations.counts[FIELD_NAME] > 0;
    for (size_t i = 0; i < animations.counts[FIELD_NAME]; i++) {
        const char *fields[FIELD_COUNT];
        for (field_t field = 0; field < FIELD_COUNT; field++) {
            fields[field] = animations.values[field][i % MAX(animations.counts[field], 1)];
        }
        const char *name = fields[FIELD_NAME];
        const char *body = name ? g_hash_table_lookup(styles->keyframes, name) : NULL;
        if (!body) {
            node->played &= !name || strcmp(name, "none") == 0;
            continue;
        }
        node->played &= add_tracks(tree, node, fields, body, tracks);
        char *other = keyframes_other_property(body);
        if (other) {
            node->played = false;
            track_reveal_stroke(tree, node, other);
        }
        g_free(other);
    }
}

void css_animation_read(xml_tree_t *tree, const styles_t *styles, GPtrArray *tracks)
{
    for (guint i = 0; styles_have_keyframes(styles) && i < tree->nodes->len; i++) {
        xml_node_t *node = tree->nodes->pdata[i];
        const char *style = xml_attribute(node, "style");
        if (style && strstr(style, "animation")) {
            read_element(tree, styles, node, tracks);
        }
    }
}
