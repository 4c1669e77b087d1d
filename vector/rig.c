#include "vector/rig.h"

bool channels_have_signal(const channel_t *channels, size_t count, signal_t signal)
{
    for (size_t i = 0; i < count; i++) {
        if (channels[i].signal == signal) {
            return true;
        }
    }
    return false;
}

bool rig_has_signal(const rig_t *rig, signal_t signal)
{
    return channels_have_signal(rig->channels, rig->channel_count, signal);
}

bool rig_channels_equal(const rig_t *a, const rig_t *b)
{
    if (a->channel_count != b->channel_count) {
        return false;
    }
    for (size_t i = 0; i < a->channel_count; i++) {
        if (a->channels[i].signal != b->channels[i].signal ||
            a->channels[i].negated != b->channels[i].negated) {
            return false;
        }
    }
    return true;
}

bool rig_blanks(const rig_t *rig)
{
    return !rig_traits(rig)->monochrome || rig_has_signal(rig, SIGNAL_Z);
}

size_t rig_max_frame_samples(const rig_t *rig)
{
    return (size_t)(rig->rate_hz / (double)rig->refresh_min_hz) + 1;
}

point_t rig_to_device(const rig_t *rig, point_t p)
{
    p = (point_t){ rig->flip_x ? -p.x : p.x, rig->flip_y ? -p.y : p.y };
    p = point_scale(rig->swap_xy ? (point_t){ p.y, p.x } : p, rig->size);
    return (point_t){ p.x * rig->x.gain + rig->x.offset, p.y * rig->y.gain + rig->y.offset };
}

point_t rig_from_device(const rig_t *rig, point_t p)
{
    p = (point_t){ (p.x - rig->x.offset) / rig->x.gain, (p.y - rig->y.offset) / rig->y.gain };
    p = point_scale(rig->swap_xy ? (point_t){ p.y, p.x } : p, 1 / rig->size);
    return (point_t){ rig->flip_x ? -p.x : p.x, rig->flip_y ? -p.y : p.y };
}

static float trimmed(float value, const axis_trim_t *trim)
{
    // Adding zero would turn -0 into 0.
    return trim->offset == 0 ? value * trim->gain : value * trim->gain + trim->offset;
}

point_t rig_to_device_unsized(const rig_t *rig, point_t p)
{
    p = (point_t){ rig->flip_x ? -p.x : p.x, rig->flip_y ? -p.y : p.y };
    p = rig->swap_xy ? (point_t){ p.y, p.x } : p;
    return (point_t){ trimmed(p.x, &rig->x), trimmed(p.y, &rig->y) };
}

static float signal_level(const rig_t *rig, signal_t signal, const beam_sample_t *sample)
{
    switch (signal) {
    case SIGNAL_X:
        return sample->at.x;
    case SIGNAL_Y:
        return sample->at.y;
    case SIGNAL_Z:
        return rig_traits(rig)->z_level(rig, colour_brightness(sample->colour));
    case SIGNAL_RED:
        return sample->colour.r;
    case SIGNAL_GREEN:
        return sample->colour.g;
    case SIGNAL_BLUE:
        return sample->colour.b;
    case SIGNAL_NONE:
        break;
    }
    return 0;
}

void rig_encode(const rig_t *rig, const beam_sample_t *samples, size_t count, float *channels)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; c < rig->channel_count; c++) {
            const float level = signal_level(rig, rig->channels[c].signal, &samples[i]);
            const float safe = isnan(level) ? 0 : clampf(level, -1, 1);
            channels[i * rig->channel_count + c] = rig->channels[c].negated ? 0 - safe : safe;
        }
    }
}
