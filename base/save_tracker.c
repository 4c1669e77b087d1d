#include "base/save_tracker.h"

save_tracker_t save_tracker_start(file_info_t first)
{
    return (save_tracker_t){ .handled = first, .seen = first };
}

bool save_tracker_look(save_tracker_t *tracker, file_info_t now)
{
    const file_info_t before = tracker->seen;
    tracker->seen = now;
    tracker->settled = file_info_same_save(now, before);
    const bool growing = file_info_same_file(now, before) && now.size > before.size;
    if (growing || file_info_same_save(now, tracker->handled)) {
        return false;
    }
    tracker->changed_looks++;
    return tracker->settled || tracker->changed_looks >= SAVE_RESTLESS_LOOKS;
}

bool save_tracker_accept(save_tracker_t *tracker, bool loaded, file_info_t after)
{
    // A save by renaming leaves the old file whole, but one in place may have torn what was read.
    const bool overwritten =
        file_info_same_file(after, tracker->seen) && !file_info_same_save(after, tracker->seen);
    if (!loaded && (overwritten || !tracker->settled)) {
        return false;
    }
    if (overwritten && tracker->changed_looks < 2 * SAVE_RESTLESS_LOOKS) {
        return false;
    }
    tracker->handled = tracker->seen;
    tracker->changed_looks = 0;
    return true;
}
