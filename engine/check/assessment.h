// assessment.h: what was measured of a piece on one rig, and the verdicts that follow.
#pragma once

#include "engine/check/meter.h"
#include "engine/sources/source.h"
#include "vector/laser/guard.h"
#include "vector/plan/planner.h"

// Below this most people see a picture flicker.
#define FLICKER_HZ 30.0

// Lines that move further than this, 1% of the screen's width, no longer draw the same picture.
#define DISTORTING_MOVE 0.02f

// Above this picture error, letters look misshapen. Ordinary scenes stay under it on every shipped
// profile, even with the faint jumps of a scope that cannot blank.
#define VISIBLE_ERROR 0.05

// A picture that is this much heavier than any that was scored is scored too.
#define CLEARLY_HEAVIER 1.1f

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
    uint64_t scored;                       // refreshes
    double error_mean, error_max;
    float peak_speed_per_s; // of the faster mirror, in device units
    uint64_t lit_samples;   // before the guard
    uint64_t lit_after_guard;
    struct {
        uint64_t samples;
        double first_s;
        point_t at;
    } guard[GUARD_REASON_COUNT];
    findings_t findings;
} assessment_t;

// Each adds to a zeroed assessment. The meter has just followed the guarded frame.
void assessment_add_refresh(assessment_t *result, const meter_t *meter, const picture_t *picture,
                            const plan_t *plan, const beam_frame_t *guarded);
void assessment_add_clipped(assessment_t *result, size_t segments);
void assessment_add_blanked(assessment_t *result, guard_reason_t reason, uint64_t samples,
                            double time_s, point_t at);
void assessment_add_error(assessment_t *result, double error);

// At the end: a source knows why its own picture is dark, but not what the guard and the planner
// make of it.
void assessment_find_laser_darkness(assessment_t *result, const rig_t *rig);

bool assessment_flickers(const assessment_t *assessment);
bool assessment_is_cut(const assessment_t *assessment);

// Whether it is none of those, nor dark or still, and lacks nothing.
bool assessment_is_fine(const assessment_t *assessment);

// Whether all of it is drawn, but visibly wrong. This is a warning: such a piece may still be fine.
bool assessment_is_ragged(const assessment_t *assessment);

// Says so, and what would make it look better on this rig.
problem_t assessment_ragged_warning(const assessment_t *assessment, const rig_t *rig);
