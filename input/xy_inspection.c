#include "input/xy_inspection.h"

// An inverted channel reaches at least this far under zero. What it has above zero is ringing or
// an offset, and no more than this share of that.
static const float NEGATED_DEPTH = 0.01f, STRAY_SHARE = 0.1f;
static const double EVIDENCE_S = 1;

xy_inspection_t xy_inspection_make(const rig_t *rig, const xy_layout_t *layout, uint32_t rate_hz)
{
    return (xy_inspection_t){ .picture = inspection_make(rig),
                              .sample_s = 1.0 / rate_hz,
                              .has_z = xy_layout_has(layout, SIGNAL_Z) };
}

void xy_inspection_add(xy_inspection_t *inspection, const float *signals, size_t count)
{
    const rig_t *rig = inspection->picture.rig;
    for (size_t i = 0; i < count; i++, signals += XY_SIGNALS) {
        for (const float *light = signals + 2; light < signals + XY_SIGNALS; light++) {
            if (*light < inspection->lowest_light) {
                inspection->lowest_light = *light;
            } else if (*light > inspection->highest_light) {
                inspection->highest_light = *light;
            }
        }
        // The edge of a laser's field is the guard's to judge.
        const point_t at = { signals[0], signals[1] };
        const beam_sample_t sample = {
            rig_traits(rig)->hazardous ? at : rig_to_device_unsized(rig, at),
            { clampf(signals[2], 0, 1), clampf(signals[3], 0, 1), clampf(signals[4], 0, 1) }
        };
        inspection_add_sample(&inspection->picture, sample, inspection->sample_s);
    }
}

findings_t xy_inspection_findings(const xy_inspection_t *inspection, bool whole)
{
    findings_t findings = inspection_findings(&inspection->picture, whole);
    const bool black = findings.of[FINDING_BLACK].count > 0;
    const bool negated = inspection->picture.blanks && inspection->lowest_light < -NEGATED_DEPTH &&
                         inspection->highest_light < -STRAY_SHARE * inspection->lowest_light;
    findings.of[FINDING_BLACK].count = 0;
    if (negated && (whole || inspection->picture.time_s >= EVIDENCE_S)) {
        findings_add(&findings, inspection->has_z ? FINDING_NEGATED_Z : FINDING_NEGATED_COLOURS, 0);
    } else if (black) {
        findings_add(&findings, FINDING_SILENT_LIGHT, 0);
    }
    return findings;
}
