// xy_inspection.h: the inspection of X-Y audio, which can also tell what is wrong with the channels
// of a dark file.
#pragma once

#include "input/inspection.h"
#include "input/xy_channels.h"

typedef struct {
    inspection_t picture;
    double sample_s;
    bool has_z;
    float lowest_light, highest_light; // of the colours, before they are limited to 0..1
} xy_inspection_t;

// The rig must outlive it.
xy_inspection_t xy_inspection_make(const rig_t *rig, const xy_layout_t *layout, uint32_t rate_hz);

// Takes `count` samples as xy_layout_read gives them.
void xy_inspection_add(xy_inspection_t *inspection, const float *signals, size_t count);

// As inspection_findings, but inverted channels are told after a second of them.
findings_t xy_inspection_findings(const xy_inspection_t *inspection, bool whole);
