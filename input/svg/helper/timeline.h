// timeline.h: runs a document's tracks until they end or come round again, and lists what they do.
#pragma once

#include "base/report.h"
#include "input/svg/helper/track.h"

enum { TIMELINE_MOST_EVENTS = 1000000 };

// One attribute of one element.
typedef struct {
    xml_node_t *target;
    const char *attribute;
} slot_t;

typedef struct {
    moment_t time;
    guint slot;
    const char *value; // NULL for the element's own
} change_t;

typedef struct {
    GArray *slots;
    GArray *changes;     // in order, from before the start
    moment_t start, end; // of what is to be played; the same if nothing changes
} timeline_t;

// Marks the SMIL animations that it plays, and takes that mark from an element whose CSS animation
// it does not. Free the timeline whether or not this succeeds.
bool timeline_run(timeline_t *timeline, const GPtrArray *tracks, problem_t *problem);
void timeline_free(timeline_t *timeline);

// For telling states apart by sums.
guint64 timeline_hash(guint64 a, guint64 b);
