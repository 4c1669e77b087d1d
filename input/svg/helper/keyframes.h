// keyframes.h: the values that a @keyframes gives to one property.
#pragma once

#include "input/svg/helper/track.h"

typedef struct {
    const char *body;   // what is inside its braces
    const char *easing; // the animation's own timing function, or NULL
    const char *own;    // the element's value, for an end that has no keyframe
} keyframes_t;

// Gives a track, whose attribute and duration are set, the steps of one forward pass. It gets none
// if no keyframe has that property.
void keyframes_read(xml_tree_t *tree, const keyframes_t *keyframes, track_t *track);

// The first property in it that does not hide, or NULL; one of dashes comes before any other. The
// caller frees the name.
char *keyframes_other_property(const char *body);
