// rig.h: everything that is known about one set of hardware. A profile fills it in.
#pragma once

#include <stdint.h>

#include "vector/beam.h"
#include "vector/rig_kind.h"
#include "vector/rig_laser.h"
#include "vector/rig_scope.h"

enum { RIG_MAX_CHANNELS = 16, RIG_DEVICE_SIZE = 160 };

typedef enum {
    SIGNAL_NONE, // a silent channel
    SIGNAL_X,
    SIGNAL_Y,
    SIGNAL_Z, // brightness
    SIGNAL_RED,
    SIGNAL_GREEN,
    SIGNAL_BLUE,
} signal_t;

typedef struct {
    signal_t signal;
    bool negated;
} channel_t;

// Corrections for the device's X or Y output.
typedef struct {
    float gain, offset;
    float delay_us; // signed; positive sends this axis later
} axis_trim_t;

struct rig {
    rig_kind_t kind;
    uint32_t rate_hz;
    // If these are equal the refresh is fixed: frame k starts at sample k * rate / refresh.
    float refresh_min_hz, refresh_max_hz;
    float latency_ms; // asked of a live device

    float size; // the sample value that stands for coordinate 1
    bool flip_x, flip_y, swap_xy;
    axis_trim_t x, y;

    channel_t channels[RIG_MAX_CHANNELS]; // of a sound card or a WAV file
    size_t channel_count;
    char device[RIG_DEVICE_SIZE]; // the whole name of its sound card; empty if it has none

    bool reorder;     // false keeps the author's order
    bool corrections; // false traces the list as a plain program would, for comparison

    scope_rig_t scope;
    laser_rig_t laser;
};

static inline const rig_traits_t *rig_traits(const rig_t *rig)
{
    return rig_kind_traits(rig->kind);
}

// Whether one of the channels carries the signal.
bool channels_have_signal(const channel_t *channels, size_t count, signal_t signal);
bool rig_has_signal(const rig_t *rig, signal_t signal);

// Whether they have the same signals in the same order, negated alike.
bool rig_channels_equal(const rig_t *a, const rig_t *b);

// Whether the rig can turn its beam off.
bool rig_blanks(const rig_t *rig);

// No frame is longer than this.
size_t rig_max_frame_samples(const rig_t *rig);

// From display-list to device coordinates (flip, swap, size, gain, offset), and back.
point_t rig_to_device(const rig_t *rig, point_t p);
point_t rig_from_device(const rig_t *rig, point_t p);

// The same without the size, for X-Y audio, which has its own scale. If the rig has no flip, swap,
// gain or offset, the point is kept bit for bit.
point_t rig_to_device_unsized(const rig_t *rig, point_t p);

// What the rig can show of a sample that no planner made, such as a raw ILDA point. Its timing is
// its author's, but where the light lands and how strongly is still the rig's to say. Unless
// `sized`, a tube leaves out the rig's size; a laser never does.
static inline beam_sample_t rig_ready_made(const rig_t *rig, beam_sample_t given, bool sized)
{
    return rig_traits(rig)->ready_made(rig, given, sized);
}

// Writes `count` * channel_count interleaved values, each within -1..1. Safe in an audio callback.
void rig_encode(const rig_t *rig, const beam_sample_t *samples, size_t count, float *channels);
