// save_tracker.h: tells from regular looks at a file when a save has finished. It does no I/O.
#pragma once

#include <math.h>

#include "base/file_info.h"

// A file that a script saves over and over never settles. It is tried after this many looks, and
// after twice as many even a load that was overtaken by the next save is used.
enum { SAVE_RESTLESS_LOOKS = 3 };

typedef struct {
    file_info_t handled; // the last save that was used or blamed
    file_info_t seen;    // at the last look
    bool settled;        // the last two looks found the same
    unsigned changed_looks;
} save_tracker_t;

// How long to wait after a round of looks that took `took_s`. A folder of many files takes a while.
static inline double save_look_rest_s(double usual_s, double took_s)
{
    enum { RESTS_A_LOOK = 20 };
    return fmin(fmax(usual_s, RESTS_A_LOOK * took_s), 2);
}

// `first` is the file as it was just before its first load.
save_tracker_t save_tracker_start(file_info_t first);

// Returns whether the file should be loaded now. One that is still growing never should.
bool save_tracker_look(save_tracker_t *tracker, file_info_t now);

// Whether the load that a look called for counts, given the file as it was just after it. If not,
// a later look calls for another. A failure counts only once the file has settled.
bool save_tracker_accept(save_tracker_t *tracker, bool loaded, file_info_t after);
