#include "input/xy_channels.h"

#include "vector/laser/ready_made.h"

enum { SIGNAL_COUNT = SIGNAL_BLUE + 1 };

xy_layout_t xy_layout_usual(size_t channel_count)
{
    xy_layout_t layout = { .channels = { { .signal = SIGNAL_X }, { .signal = SIGNAL_Y } },
                           .count = 2 };
    if (channel_count >= XY_SIGNALS) {
        layout.channels[layout.count++].signal = SIGNAL_RED;
        layout.channels[layout.count++].signal = SIGNAL_GREEN;
        layout.channels[layout.count++].signal = SIGNAL_BLUE;
    } else if (channel_count > layout.count) {
        layout.channels[layout.count++].signal = SIGNAL_Z;
    }
    return layout;
}

bool xy_layout_check(const xy_layout_t *layout, problem_t *problem)
{
    bool seen[SIGNAL_COUNT] = { false };
    for (size_t i = 0; i < layout->count; i++) {
        const signal_t signal = layout->channels[i].signal;
        if (signal != SIGNAL_NONE && seen[signal]) {
            return FAIL(problem, "channel %zu repeats an earlier one; write - to pass over it",
                        i + 1);
        }
        seen[signal] = true;
    }
    return (seen[SIGNAL_X] && seen[SIGNAL_Y]) ||
           FAIL(problem, "the list needs both x and y, as in \"x y z\"");
}

bool xy_layout_has(const xy_layout_t *layout, signal_t signal)
{
    return channels_have_signal(layout->channels, layout->count, signal);
}

void xy_layout_read(const xy_layout_t *layout, const float *values, size_t stride, size_t count,
                    float *signals)
{
    const bool has_colour = xy_layout_has(layout, SIGNAL_RED) ||
                            xy_layout_has(layout, SIGNAL_GREEN) ||
                            xy_layout_has(layout, SIGNAL_BLUE);
    for (size_t i = 0; i < count; i++, values += stride, signals += XY_SIGNALS) {
        float levels[SIGNAL_COUNT] = { [SIGNAL_Z] = 1 };
        for (size_t c = 0; c < layout->count; c++) {
            const channel_t channel = layout->channels[c];
            levels[channel.signal] = channel.negated ? -values[c] : values[c];
        }
        colour_t colour = colour_grey(levels[SIGNAL_Z]);
        if (has_colour && levels[SIGNAL_Z] > 0) {
            colour = (colour_t){ levels[SIGNAL_RED], levels[SIGNAL_GREEN], levels[SIGNAL_BLUE] };
        }
        signals[0] = levels[SIGNAL_X];
        signals[1] = levels[SIGNAL_Y];
        signals[2] = colour.r;
        signals[3] = colour.g;
        signals[4] = colour.b;
    }
}

static float trimmed(float value, const axis_trim_t *trim)
{
    // Adding zero would turn -0 into 0.
    return trim->offset == 0 ? value * trim->gain : value * trim->gain + trim->offset;
}

point_t xy_to_device(const rig_t *rig, point_t at)
{
    at = (point_t){ rig->flip_x ? -at.x : at.x, rig->flip_y ? -at.y : at.y };
    at = rig->swap_xy ? (point_t){ at.y, at.x } : at;
    return (point_t){ trimmed(at.x, &rig->x), trimmed(at.y, &rig->y) };
}

void xy_signals_to_beam(const rig_t *rig, const float *signals, size_t count,
                        beam_sample_t *samples)
{
    const bool blanks = rig_blanks(rig);
    for (size_t i = 0; i < count; i++, signals += XY_SIGNALS) {
        point_t at = { signals[0], signals[1] };
        colour_t colour = { clampf(signals[2], 0, 1), clampf(signals[3], 0, 1),
                            clampf(signals[4], 0, 1) };
        if (rig->kind == RIG_LASER) {
            // The guard blanks what is off the field or not finite, so it has to see that.
            samples[i] = ready_made_for_laser(rig, at, colour);
            continue;
        }
        at = xy_to_device(rig, at);
        at = (point_t){ isnan(at.x) ? 0 : clampf(at.x, -1, 1),
                        isnan(at.y) ? 0 : clampf(at.y, -1, 1) };
        if (rig->kind == RIG_SCOPE) {
            colour = colour_grey(blanks ? colour_brightness(colour) : 1);
        }
        samples[i] = (beam_sample_t){ at, colour };
    }
}
