#include "input/svg/helper/named_frames.h"

#include <stdlib.h>
#include <string.h>

#include "input/animation.h"
#include "input/svg/helper/styles.h"

typedef struct {
    xml_node_t *group;
    long number;
} named_frame_t;

// Takes "frame_0001", "Frame 2" or "blender_frame.3". Less than 0 for any other name.
static long number_in(const char *name)
{
    name = name ? name : "";
    name += g_str_has_prefix(name, "blender_") ? strlen("blender_") : 0;
    if (g_ascii_strncasecmp(name, "frame", strlen("frame")) != 0) {
        return -1;
    }
    name += strlen("frame");
    name += strspn(name, " _-.");
    char *end;
    const long number = strtol(name, &end, 10);
    return end != name && !*end ? number : -1;
}

static long number_of(const xml_node_t *node)
{
    if (!xml_is_named(node, "g")) {
        return -1;
    }
    const long labelled = number_in(xml_attribute(node, "inkscape:label"));
    return labelled >= 0 ? labelled : number_in(xml_attribute(node, "id"));
}

bool named_frames_has_name(const xml_node_t *node)
{
    return number_of(node) >= 0;
}

// Adds the children of `parent` if they are frames.
static void find_frames(const xml_node_t *parent, GArray *frames)
{
    const guint before = frames->len;
    size_t stacked = 0;
    for (xml_node_t *child = parent->first_child; child; child = child->next) {
        const named_frame_t frame = { child, number_of(child) };
        if (frame.number >= 0) {
            const element_style_t style = styles_of(&(styles_t){ 0 }, NULL, child);
            stacked += !xml_value_is(style.values[PROPERTY_DISPLAY], "none") &&
                       !xml_value_is(xml_attribute(child, "inkscape:groupmode"), "frame");
            g_array_append_val(frames, frame);
        }
    }
    if (stacked > 1 || frames->len < before + 2) {
        g_array_set_size(frames, before);
    }
}

static int by_number(const void *a, const void *b)
{
    const named_frame_t *first = a, *second = b;
    return (first->number > second->number) - (first->number < second->number);
}

void named_frames_read(xml_tree_t *tree, GPtrArray *tracks)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(named_frame_t));
    for (guint i = 0; i < tree->nodes->len; i++) {
        find_frames(tree->nodes->pdata[i], found);
    }
    g_array_sort(found, by_number);
    const named_frame_t *frames = (const named_frame_t *)found->data;
    double count = 0, turn = -1;
    for (guint i = 0; i < found->len; i++) {
        count += i == 0 || frames[i].number != frames[i - 1].number;
    }
    const char *hidden = track_value(tree, "none", strlen("none"));
    for (guint i = 0; i < found->len; i++) {
        turn += i == 0 || frames[i].number != frames[i - 1].number;
        track_t *track = tracks_add(tracks, frames[i].group);
        track->target = frames[i].group;
        track->attribute = "display";
        track->duration = moment_of(count / ANIMATION_USUAL_FPS);
        track->active = FOREVER;
        g_array_append_vals(track->cues, &(cue_t){ 0 }, 1);
        track_add_step(track, 0, hidden);
        track_add_step(track, turn / count, track_value(tree, "inline", strlen("inline")));
        track_add_step(track, (turn + 1) / count, hidden);
    }
    g_array_unref(found);
}
