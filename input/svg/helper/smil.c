#include "input/svg/helper/smil.h"

#include <math.h>
#include <string.h>

static const char SPACE[] = " \t\r\n";

bool smil_is_animation(const xml_node_t *node)
{
    static const char *const ANIMATIONS[] = { "animate",       "animateTransform",
                                              "animateMotion", "animateColor",
                                              "set",           NULL };
    return xml_is_one_of(node, ANIMATIONS);
}

// Takes "2", "2s", "40ms", "1.5min", "01:02.5" and the like, with a sign. NAN for anything else.
static double read_clock_s(const char *text)
{
    static const struct {
        const char *name;
        double seconds;
    } UNITS[] = { { "", 1 }, { "s", 1 }, { "ms", 1e-3 }, { "min", 60 }, { "h", 3600 } };
    text += strspn(text, SPACE);
    const double sign = *text == '-' ? -1 : 1;
    text += strspn(text, "+- ");
    double number = 0;
    char *end;
    do {
        if (!g_ascii_isdigit(*text) && *text != '.') {
            return NAN;
        }
        number = 60 * number + g_ascii_strtod(text, &end);
        text = end + 1;
    } while (*end == ':');
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++) {
        if (xml_value_is(end, UNITS[i].name)) {
            return sign * number * UNITS[i].seconds;
        }
    }
    return NAN;
}

// FOREVER unless it is a time of more than 0.
static moment_t read_duration(const char *text)
{
    const double seconds = text ? read_clock_s(text) : NAN;
    return seconds > 0 ? MAX(moment_of(seconds), 1) : FOREVER;
}

// Takes "id.begin" or "id.end", and perhaps a delay. The text is changed.
static bool read_link(const xml_tree_t *tree, char *text, cue_t *cue)
{
    char *begin = g_strrstr(text, ".begin"), *end = g_strrstr(text, ".end");
    cue->from_end = end && (!begin || end > begin);
    char *dot = cue->from_end ? end : begin;
    if (!dot) {
        return false;
    }
    const char *rest = dot + strlen(cue->from_end ? ".end" : ".begin");
    rest += g_str_has_prefix(rest, "Event") ? strlen("Event") : 0;
    const double delay_s = xml_is_blank(rest) ? 0 : read_clock_s(rest);
    *dot = '\0';
    GString *id = g_string_new(text);
    g_string_replace(id, "\\", "", 0); // a dot or a dash in it may be escaped
    cue->source = g_hash_table_lookup(tree->by_id, id->str);
    g_string_free(id, TRUE);
    cue->offset = delay_s >= 0 ? moment_of(delay_s) : 0;
    return delay_s >= 0 && smil_is_animation(cue->source);
}

// A cue that needs a pointer never comes. Returns false if one that would come is not understood.
static bool read_cues(const xml_tree_t *tree, const char *list, bool stops, track_t *track)
{
    char **items = g_strsplit(list, ";", 0);
    bool understood = true;
    for (char **item = items; *item; item++) {
        char *text = g_strstrip(*item);
        const double seconds = read_clock_s(text);
        const bool is_timed =
            strstr(text, ".begin") || strstr(text, ".end") || strstr(text, ".repeat");
        cue_t cue = { .offset = isnan(seconds) ? 0 : moment_of(seconds), .stops = stops };
        if (!isnan(seconds) || read_link(tree, text, &cue)) {
            g_array_append_val(track->cues, cue);
        } else {
            understood &= !is_timed;
        }
    }
    g_strfreev(items);
    return understood;
}

static bool read_timing(const xml_tree_t *tree, const xml_node_t *node, track_t *track)
{
    const char *count = xml_attribute(node, "repeatCount"),
               *span = xml_attribute(node, "repeatDur");
    track->duration = read_duration(xml_attribute(node, "dur"));
    track->active = span ? read_duration(span) : track->duration;
    const double passes =
        xml_value_is(count, "indefinite") ? INFINITY : g_ascii_strtod(count ? count : "", NULL);
    if (passes > 0) {
        track->active = MIN(moment_times(track->duration, passes), span ? track->active : FOREVER);
    }
    track->freezes = xml_value_is(xml_attribute(node, "fill"), "freeze");
    const char *begin = xml_attribute(node, "begin"), *end = xml_attribute(node, "end");
    const char *restart = xml_attribute(node, "restart");
    const bool restarts_freely =
        !restart || xml_value_is(restart, "always") || !begin || !strchr(begin, ';');
    return restarts_freely && !xml_attribute(node, "min") && !xml_attribute(node, "max") &&
           read_cues(tree, xml_is_blank(begin) ? "0" : begin, false, track) &&
           read_cues(tree, end ? end : "", true, track);
}

static const char *keep_value(xml_tree_t *tree, const xml_node_t *node, const char *text,
                              size_t length)
{
    if (!xml_is_named(node, "animateTransform")) {
        return track_value(tree, text, length);
    }
    const char *type = xml_attribute(node, "type");
    char *whole = g_strdup_printf("%s(%.*s)", type ? type : "translate", (int)length, text);
    const char *value = track_value(tree, whole, strlen(whole));
    g_free(whole);
    return value;
}

// The caller frees the list. A first NULL is the element's own value.
static GPtrArray *read_values(xml_tree_t *tree, const xml_node_t *node)
{
    GPtrArray *values = g_ptr_array_new();
    const bool is_set = xml_is_named(node, "set");
    const char *list = is_set ? NULL : xml_attribute(node, "values");
    const char *from = xml_attribute(node, "from"), *to = xml_attribute(node, "to");
    if (!list && to) {
        if (!is_set) {
            g_ptr_array_add(values,
                            from ? (void *)keep_value(tree, node, from, strlen(from)) : NULL);
        }
        g_ptr_array_add(values, (void *)keep_value(tree, node, to, strlen(to)));
    }
    while (list && !xml_is_blank(list)) {
        const size_t length = strcspn(list, ";");
        g_ptr_array_add(values, (void *)keep_value(tree, node, list, length));
        list += length + (list[length] == ';');
    }
    return values;
}

static bool read_steps(xml_tree_t *tree, const xml_node_t *node, track_t *track)
{
    static const char *const WORDS[] = { "display", "visibility", "href", NULL };
    const bool discrete = xml_is_named(node, "set") || g_strv_contains(WORDS, track->attribute) ||
                          xml_value_is(xml_attribute(node, "calcMode"), "discrete");
    GPtrArray *values = read_values(tree, node);
    const char *times = xml_attribute(node, "keyTimes");
    const double parts = discrete || values->len == 1 ? values->len : values->len - 1.0;
    bool good = values->len > 0;
    double before = 0;
    for (guint i = 0; good && i < values->len; i++) {
        double at = i / parts;
        if (times) {
            char *end;
            at = g_ascii_strtod(times, &end);
            good = end != times && at >= before && at <= 1;
            times = end + strspn(end, "; \t\r\n");
        }
        if (good && !discrete && i > 0) {
            good = track_add_ramp(tree, track, (step_t){ before, values->pdata[i - 1] },
                                  (step_t){ at, values->pdata[i] });
        }
        track_add_step(track, at, values->pdata[i]);
        before = at;
    }
    g_ptr_array_unref(values);
    return good;
}

static bool is_text_on_path(const xml_node_t *node)
{
    bool found = false;
    for (const xml_node_t *child = node->first_child; child; child = child->next) {
        found |= xml_is_named(node, "text") && xml_is_named(child, "textPath");
    }
    return found || xml_is_named(node, "textPath") || xml_is_named(node->parent, "textPath");
}

// Whether a value can simply be written in the place of the target's own. Classes, bitmaps and text
// on a path have had their effect by then.
static bool can_be_set(const xml_node_t *node, const xml_node_t *target, const char *attribute)
{
    static const char NAME[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-12";
    static const char *const FIXED[] = { "class", "style", "id", "xmlns", NULL };
    if (!g_ascii_isalpha(*attribute) || attribute[strspn(attribute, NAME)] ||
        g_strv_contains(FIXED, attribute) || xml_is_named(node, "animateMotion") ||
        xml_value_is(xml_attribute(node, "additive"), "sum") ||
        xml_value_is(xml_attribute(node, "accumulate"), "sum")) {
        return false;
    }
    if (strcmp(attribute, "href") == 0) {
        return xml_is_named(target, "use");
    }
    return attribute_hides(attribute) || !is_text_on_path(target);
}

static void read_animation(xml_tree_t *tree, xml_node_t *node, GPtrArray *tracks)
{
    const char *address = xml_href(node), *name = xml_attribute(node, "attributeName");
    xml_node_t *target = address ? xml_follow(tree, address) : node->parent;
    track_t *track = tracks_add(tracks, node);
    if (!read_timing(tree, node, track)) {
        g_array_set_size(track->cues, 0);
    }
    if (!target || !name) {
        return;
    }
    track->attribute = g_str_has_suffix(name, ":href") ? "href" : name;
    if (can_be_set(node, target, track->attribute) && read_steps(tree, node, track)) {
        track->target = target;
    } else {
        track_silence(track);
        track_reveal_stroke(tree, target, name);
    }
}

void smil_read(xml_tree_t *tree, GPtrArray *tracks)
{
    for (guint i = 0; i < tree->nodes->len; i++) {
        if (smil_is_animation(tree->nodes->pdata[i])) {
            read_animation(tree, tree->nodes->pdata[i], tracks);
        }
    }
}
