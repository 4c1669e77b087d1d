#include "input/svg/helper/keyframes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "input/svg/helper/styles.h"

enum { MOST_EASING_STEPS = 64 };

static const char EASING[] = "animation-timing-function";

typedef struct {
    double at;
    const char *value, *easing;
} keyframe_t;

// Moves `text` past the next "selectors { declarations }". The caller frees the declarations.
static char *next_block(const char **text, const char **selectors)
{
    const char *brace = strchr(*text, '{');
    if (!brace) {
        return NULL;
    }
    const size_t length = strcspn(brace + 1, "}");
    *selectors = *text;
    *text = brace + 1 + length + (brace[1 + length] == '}');
    return g_strndup(brace + 1, length);
}

// Takes "from, 50% {".
static void add_at_each(const char *selectors, keyframe_t keyframe, GArray *found)
{
    while (*selectors != '{') {
        selectors += strspn(selectors, ", \t\r\n");
        char *end;
        keyframe.at = g_ascii_strtod(selectors, &end) / 100;
        const bool is_to = g_ascii_strncasecmp(selectors, "to", 2) == 0;
        if (is_to || g_ascii_strncasecmp(selectors, "from", 4) == 0) {
            keyframe.at = is_to;
            g_array_append_val(found, keyframe);
        } else if (*end == '%' && keyframe.at >= 0 && keyframe.at <= 1) {
            g_array_append_val(found, keyframe);
        }
        selectors += strcspn(selectors, ",{");
    }
}

static int by_place(const void *a, const void *b)
{
    const keyframe_t *first = a, *second = b;
    return (first->at > second->at) - (first->at < second->at);
}

// In order, with one at each end unless there are none at all. The caller frees the list.
static GArray *find_keyframes(xml_tree_t *tree, const keyframes_t *keyframes, const char *property)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(keyframe_t));
    const char *text = keyframes->body, *selectors;
    for (char *block = next_block(&text, &selectors); block;
         block = next_block(&text, &selectors)) {
        keyframe_t keyframe = { .easing = keyframes->easing };
        css_declaration_t next;
        for (const char *rest = block; css_next_declaration(&rest, &next);) {
            if (css_declares(&next, property)) {
                keyframe.value = track_value(tree, next.value, next.value_length);
            } else if (css_declares(&next, EASING)) {
                keyframe.easing = track_value(tree, next.value, next.value_length);
            }
        }
        if (keyframe.value) {
            add_at_each(selectors, keyframe, found);
        }
        g_free(block);
    }
    g_array_sort(found, by_place);
    if (found->len > 0 && g_array_index(found, keyframe_t, 0).at > 0) {
        g_array_prepend_vals(found, &(keyframe_t){ 0, keyframes->own, keyframes->easing }, 1);
    }
    if (found->len > 0 && g_array_index(found, keyframe_t, found->len - 1).at < 1) {
        g_array_append_vals(found, &(keyframe_t){ 1, keyframes->own, NULL }, 1);
    }
    return found;
}

// A timing function that goes in steps: step i has the progress (i + first) / rises.
typedef struct {
    long count; // 0 if it is smooth
    long first, rises;
} stairs_t;

static stairs_t read_stairs(const char *easing)
{
    if (!easing || !g_str_has_prefix(easing, "step")) {
        return (stairs_t){ 0 };
    }
    const long given =
        g_str_has_prefix(easing, "steps(") ? strtol(easing + strlen("steps("), NULL, 10) : 1;
    const long count = given > MOST_EASING_STEPS ? 0 : MAX(given, 1);
    const bool both = strstr(easing, "both"), neither = strstr(easing, "none");
    return (stairs_t){ count, both || strstr(easing, "start"), MAX(count + both - neither, 1) };
}

static const char *value_between(xml_tree_t *tree, const char *property, const char *from,
                                 const char *to, double progress)
{
    if (progress <= 0 || progress >= 1 || from == to) {
        return progress >= 1 ? to : from;
    }
    if (strcmp(property, "opacity") != 0) {
        // What shows at either end shows all the way.
        return xml_value_is(from, "none") || xml_value_is(from, "hidden") ? to : from;
    }
    return track_opacity_between(tree, from, to, progress);
}

static void add_span(xml_tree_t *tree, const keyframe_t *from, const keyframe_t *to, track_t *track)
{
    const stairs_t stairs = read_stairs(from->easing);
    const double share = to->at - from->at;
    for (long i = 0; i < stairs.count; i++) {
        const double progress = (double)(i + stairs.first) / (double)stairs.rises;
        track_add_step(track, from->at + share * (double)i / (double)stairs.count,
                       value_between(tree, track->attribute, from->value, to->value, progress));
    }
    if (stairs.count > 0) {
        return;
    }
    const bool is_opacity = strcmp(track->attribute, "opacity") == 0;
    track_add_step(
        track, from->at,
        value_between(tree, track->attribute, from->value, to->value, is_opacity ? 0 : 0.5));
    if (is_opacity) {
        track_add_ramp(tree, track, (step_t){ from->at, from->value },
                       (step_t){ to->at, to->value });
    }
}

void keyframes_read(xml_tree_t *tree, const keyframes_t *keyframes, track_t *track)
{
    GArray *found = find_keyframes(tree, keyframes, track->attribute);
    const keyframe_t *all = (const keyframe_t *)found->data;
    for (guint i = 1; i < found->len; i++) {
        add_span(tree, &all[i - 1], &all[i], track);
    }
    if (found->len > 0) {
        track_add_step(track, 1, all[found->len - 1].value);
    }
    g_array_unref(found);
}

char *keyframes_other_property(const char *body)
{
    char *other = NULL;
    const char *selectors;
    for (char *block = next_block(&body, &selectors); block;
         block = next_block(&body, &selectors)) {
        css_declaration_t next;
        for (const char *rest = block; css_next_declaration(&rest, &next);) {
            char *name = g_ascii_strdown(next.name, (gssize)next.name_length);
            const bool counts = !attribute_hides(name) && !g_str_has_suffix(name, EASING);
            if (counts && (!other || g_str_has_prefix(name, "stroke-dash"))) {
                g_free(other);
                other = g_steal_pointer(&name);
            }
            g_free(name);
        }
        g_free(block);
    }
    return other;
}
