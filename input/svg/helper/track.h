// track.h: an animation, of SMIL or CSS, that takes one attribute of an element through some values
// in steps.
#pragma once

#include "input/svg/helper/xml_tree.h"

// In microseconds, so that what repeats does so exactly.
typedef gint64 moment_t;
#define MOMENTS_A_SECOND 1000000
#define FOREVER ((moment_t)1 << 60)

// No time or duration is longer, but for FOREVER.
#define LONGEST_S 1e6

typedef struct {
    double at;         // from 0 to 1 of the duration; one at 1 is only for a frozen track
    const char *value; // NULL for the element's own. Equal values are one pointer
} step_t;

// A time at which a track starts or stops.
typedef struct {
    const xml_node_t *source; // the animation that it counts from, or NULL for the document
    bool from_end;
    moment_t offset;
    bool stops;
} cue_t;

typedef struct {
    xml_node_t *owner;  // the animation element; for CSS, the target
    xml_node_t *target; // NULL for one that is not played, and only gives others their cues
    const char *attribute;
    GArray *steps; // the first is at 0
    GArray *cues;
    moment_t duration, active; // of one pass, and of them all
    bool freezes;              // its last value stays
    bool waits;                // its first value holds until it starts
    bool fades;                // some of its steps stand for a gradual change of opacity
} track_t;

// The list frees its tracks.
GPtrArray *tracks_make(void);
track_t *tracks_add(GPtrArray *tracks, xml_node_t *owner);

// Adds a step, unless the value is that of the last. It replaces one at the same place.
void track_add_step(track_t *track, double at, const char *value);

// Adds the steps between two that a change goes through gradually. One that is so quick that it is
// meant as a cut needs none. False for a longer one of anything but opacity.
bool track_add_ramp(xml_tree_t *tree, track_t *track, step_t from, step_t to);

// The opacity at a share of the way between two.
const char *track_opacity_between(xml_tree_t *tree, const char *from, const char *to, double share);

// Leaves it with nothing to play, though it still gives its cues.
void track_silence(track_t *track);

moment_t moment_of(double seconds);

// `count` may be infinite.
moment_t moment_times(moment_t duration, double count);

// A value without the space around it, as one pointer for equal texts. It lasts as the tree does.
const char *track_value(xml_tree_t *tree, const char *text, size_t length);

// Whether an attribute is display, visibility or opacity.
bool attribute_hides(const char *attribute);

// A stroke that draws itself does so by its dashes, and would be blank while that is not played. So
// for an animation of one of their attributes, this makes it solid.
void track_reveal_stroke(xml_tree_t *tree, xml_node_t *target, const char *attribute);
