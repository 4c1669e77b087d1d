// assessment.h: runs a piece through a rig's whole path, guard and hardware model included, and
// measures what comes out.
#pragma once

#include "engine/engine_desc.h"
#include "vector/laser/guard.h"

// Below this most people see a picture flicker.
#define FLICKER_HZ 30.0

// Lines that move further than this, 1% of the screen's width, no longer draw the same picture.
#define DISTORTING_MOVE 0.02f

// Above this picture error, letters look misshapen. Ordinary scenes stay under it on every shipped
// profile, even with the faint jumps of a scope that cannot blank.
#define VISIBLE_ERROR 0.05

// Counts of segments are those of the worst frame, with loading and planning taken together.
typedef struct {
    uint64_t source_frames;
    double seconds; // of one pass
    bool planned;   // false for ready-made samples, which have no segments or picture error
    size_t segments, clipped_segments, merged_segments, dropped_segments;
    float simplified_by, load;
    float share_thinned;                   // as in reduction_t
    bool lost_in_loading;                  // which the load and the picture error do not see
    double refresh_hz_min, refresh_hz_max; // 0 for X-Y audio, which has no frames
    double error_mean, error_max;
    float peak_speed_per_s; // of the faster mirror, in device units
    uint64_t lit_samples;   // before the guard
    struct {
        uint64_t samples;
        double first_s;
        point_t at;
    } guard[GUARD_REASON_COUNT];
    findings_t findings;
} assessment_t;

// `desc` has one output, without sinks, and a source that ends.
bool assess(engine_desc_t desc, assessment_t *assessment, problem_t *problem);

bool assessment_flickers(const assessment_t *assessment);
bool assessment_is_cut(const assessment_t *assessment);

// Whether it is none of those, nor dark or still, and lacks nothing.
bool assessment_is_fine(const assessment_t *assessment);

// Whether all of it is drawn, but visibly wrong. This is a warning: such a piece may still be fine.
bool assessment_is_ragged(const assessment_t *assessment);

// What would make a ragged piece look better on this rig.
problem_t assessment_ragged_advice(const assessment_t *assessment, const rig_t *rig);
