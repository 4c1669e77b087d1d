#include "input/xy_channels.h"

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
    if (!seen[SIGNAL_X] || !seen[SIGNAL_Y]) {
        return FAIL(problem, "the list needs both x and y, as in \"x y z\"");
    }
    return true;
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

void xy_signals_to_beam(const rig_t *rig, const float *signals, size_t count,
                        beam_sample_t *samples)
{
    for (size_t i = 0; i < count; i++, signals += XY_SIGNALS) {
        const beam_sample_t given = { { signals[0], signals[1] },
                                      colour_clamp(
                                          (colour_t){ signals[2], signals[3], signals[4] }) };
        samples[i] = rig_ready_made(rig, given, false);
    }
}
