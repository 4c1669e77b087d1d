// engine_desc.h: all that a front end tells an engine. What it points to must outlive the engine,
// and what is left zeroed is not wanted.
#pragma once

#include "engine/output.h"
#include "engine/safety/arming.h"
#include "engine/safety/stop_latch.h"
#include "engine/sources/source.h"

// Settings for the kinds of sink that have any.
typedef struct {
    view_desc_t view;
    double video_fps;
    int ilda_format;
} sink_options_t;

#define SINK_OPTIONS_USUAL                                                                         \
    ((sink_options_t){                                                                             \
        .view = { .width_px = 900, .height_px = 900 }, .video_fps = 60, .ilda_format = 5 })

typedef struct {
    source_desc_t source;
    const output_t *outputs; // at least one. The source is told of the first one's rig
    size_t output_count;
    sink_options_t sink_options;
    double seconds; // of signal, after which it ends. Without it, files get one pass of the source
    const char *stats_path;
    const char *sound_path; // a WAV file for what the loudspeaker would play

    // For a live run.
    const char *loudspeaker; // a device's name, channels:L,R or "off"; NULL for the default
    input_feed_t input;
    live_settings_t *settings;
    const char *keys_path; // which no sink may replace
    bool unattended;       // a device that is missing or fails holds up no other
    bool arm;
    const arming_advice_t *arming_advice; // needed if a sink is a live laser
    const stop_marks_t *stop_marks;       // as they were when the program started; NULL for now

    // With this, the run is a check: the source's findings go here, and the engine gives no advice.
    findings_t *findings;
    reporter_t reporter;
} engine_desc_t;

// Whether one of its sinks has all of these traits.
static inline bool engine_desc_has_sink(const engine_desc_t *desc, unsigned traits)
{
    for (size_t i = 0; i < desc->output_count; i++) {
        if (output_has_sink(&desc->outputs[i], traits)) {
            return true;
        }
    }
    return false;
}

// Whether a device or a window makes it run in real time.
static inline bool engine_desc_is_live(const engine_desc_t *desc)
{
    for (size_t i = 0; i < desc->output_count; i++) {
        if (output_is_live(&desc->outputs[i])) {
            return true;
        }
    }
    return false;
}
