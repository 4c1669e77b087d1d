#include "input/svg/helper/track.h"

#include <math.h>
#include <string.h>

// A fade may also be a cut by being a small share of its pass.
static const double LONGEST_CUT_S = 0.05, LONGEST_CUT_SHARE = 0.0201;
enum { FADE_STEPS = 8 };

static void free_track(void *data)
{
    track_t *track = data;
    g_array_unref(track->steps);
    g_array_unref(track->cues);
    g_free(track);
}

GPtrArray *tracks_make(void)
{
    return g_ptr_array_new_with_free_func(free_track);
}

track_t *tracks_add(GPtrArray *tracks, xml_node_t *owner)
{
    track_t *track = g_new(track_t, 1);
    *track = (track_t){ .owner = owner,
                        .steps = g_array_new(FALSE, FALSE, sizeof(step_t)),
                        .cues = g_array_new(FALSE, FALSE, sizeof(cue_t)) };
    g_ptr_array_add(tracks, track);
    return track;
}

void track_add_step(track_t *track, double at, const char *value)
{
    GArray *steps = track->steps;
    at = steps->len == 0 ? 0 : fmin(at, 1);
    if (steps->len > 0 && !(at > g_array_index(steps, step_t, steps->len - 1).at)) {
        at = g_array_index(steps, step_t, steps->len - 1).at;
        g_array_set_size(steps, steps->len - 1);
    }
    if (steps->len == 0 || g_array_index(steps, step_t, steps->len - 1).value != value) {
        const step_t step = { at, value };
        g_array_append_val(steps, step);
    }
}

const char *track_opacity_between(xml_tree_t *tree, const char *from, const char *to, double share)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    const double low = g_ascii_strtod(from, NULL), high = g_ascii_strtod(to, NULL);
    g_ascii_formatd(text, sizeof text, "%.3g", low + share * (high - low));
    return track_value(tree, text, strlen(text));
}

bool track_add_ramp(xml_tree_t *tree, track_t *track, step_t from, step_t to)
{
    const double share = to.at - from.at,
                 seconds = share * (double)track->duration / MOMENTS_A_SECOND;
    if (from.value == to.value || seconds <= LONGEST_CUT_S) {
        return true;
    }
    if (strcmp(track->attribute, "opacity") != 0 || !from.value) {
        return false;
    }
    const int count =
        share <= LONGEST_CUT_SHARE ? 0 : (int)fmin(ceil(seconds / LONGEST_CUT_S), FADE_STEPS);
    for (int i = 0; i < count; i++) {
        track_add_step(track, from.at + share * i / count,
                       track_opacity_between(tree, from.value, to.value, (i + 0.5) / count));
    }
    track->fades |= count > 0;
    return true;
}

void track_silence(track_t *track)
{
    track->target = NULL;
    track->waits = false;
    g_array_set_size(track->steps, 0);
}

moment_t moment_of(double seconds)
{
    return llround(fmax(-LONGEST_S, fmin(seconds, LONGEST_S)) * MOMENTS_A_SECOND);
}

moment_t moment_times(moment_t duration, double count)
{
    const double seconds = (double)duration / MOMENTS_A_SECOND * count;
    if (duration == 0 || !(count > 0)) {
        return 0;
    }
    return seconds >= LONGEST_S ? FOREVER : moment_of(seconds);
}

const char *track_value(xml_tree_t *tree, const char *text, size_t length)
{
    char *copy = g_strstrip(g_strndup(text, length));
    char *end, number[G_ASCII_DTOSTR_BUF_SIZE];
    const double value = g_ascii_strtod(copy, &end);
    const bool is_number = end != copy && !*end;
    const char *kept = g_string_chunk_insert_const(
        tree->strings, is_number ? g_ascii_formatd(number, sizeof number, "%.9g", value) : copy);
    g_free(copy);
    return kept;
}

bool attribute_hides(const char *attribute)
{
    static const char *const HIDING[] = { "display", "visibility", "opacity", NULL };
    return attribute && g_strv_contains(HIDING, attribute);
}

void track_reveal_stroke(xml_tree_t *tree, xml_node_t *target, const char *attribute)
{
    static const char SOLID[] = "stroke-dasharray:none!important";
    const char *style = xml_attribute(target, "style");
    if (g_str_has_prefix(attribute, "stroke-dash") && !(style && g_str_has_suffix(style, SOLID))) {
        xml_add_style(tree, target, SOLID);
    }
}
