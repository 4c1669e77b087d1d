// sink.h: anywhere that a beam can go. One thread makes all these calls; none waits on a device.
#pragma once

#include <stdio.h>

#include "base/pipe_stream.h"
#include "base/report.h"
#include "output/audio/spare_channels.h"
#include "vector/box.h"
#include "vector/display_list.h"
#include "vector/rig.h"

// One refresh, valid during the call that it is passed to.
typedef struct {
    const beam_sample_t *samples; // after the guard; at most rig_max_frame_samples()
    size_t count;
    const display_list_t *list; // before planning; NULL if the source gave only samples
    bool cut_short;             // the run ends before this refresh does
    const char *phosphor;       // static: the tube that the picture was made for; NULL for any

    // Only for a sink that makes pictures.
    size_t pane;     // which of the outputs that share it this is
    bool is_empty;   // so a beam that cannot be blanked is only passing the time
    size_t stand_in; // if not 0, it takes the time of this many samples, and not of its own

    // Only for a sink that hears: the next of the run's sound track, in stereo. It lags the
    // pictures, and its last part comes in a frame with no samples.
    const float *sound;
    size_t sound_count;
} beam_frame_t;

// How far it moves its output's time on, in samples.
static inline size_t beam_frame_span(const beam_frame_t *frame)
{
    return frame->stand_in > 0 ? frame->stand_in : frame->count;
}

typedef struct {
    // It wants the next frame now. A device that is away stays hungry at the pace of the system
    // clock and discards what it gets, so that everything else keeps running.
    bool hungry;
    bool connected;
    uint64_t underruns;
    // While it is hungry: by the system clock, when the next frame will begin to leave the device.
    // 0 if that is not known.
    double next_seen_s;
} device_status_t;

typedef struct {
    bool dark;           // all the light that was written has been played or dropped
    bool away;           // it is not connected
    bool emergency_stop; // the device has reported one, and set_stop has not ended it
    bool clearing;       // it has been told to clear its stop, and has yet to answer
    unsigned contests;   // how often another program was found to be using it
} laser_status_t;

typedef struct {
    bool (*write)(void *self, const beam_frame_t *frame, problem_t *problem);

    // Finishes and frees. A file's last bytes go out; a laser ends dark. A device returns within
    // 2 s whatever its driver does. After a failure here or in `write`, a file is left with whole
    // frames only, or empty.
    bool (*close)(void *self, problem_t *problem);

    // Optional, for a sink that shows a model of the rig: more has been learnt of the hardware, and
    // it is now this. What `adjust` keeps the same is kept here too.
    void (*emulate)(void *self, const rig_t *rig);

    // The rest are NULL unless the sink is a live device, whose clock paces the planner.
    device_status_t (*status)(void *self);

    // Lasers. Any thread may make this call and the next two.
    laser_status_t (*laser_status)(void *self);
    // Lasers: drops all queued light and darkens the device at once. Later frames play as usual.
    void (*blank)(void *self);

    // Lasers with an emergency stop of their own: engages it, or at a person's word clears it.
    void (*set_stop)(void *self, bool engaged);

    // Optional: the rig was calibrated. Kind, rate, refresh range and channel count stay the same.
    void (*adjust)(void *self, const rig_t *rig);

    // Sound cards: the device, which lasts as long as the sink. NULL if it has not been found yet.
    const audio_device_t *(*card)(void *self);
} sink_ops_t;

typedef struct {
    const sink_ops_t *ops;
    void *self;
} sink_t;

// How the emulated tube looks.
typedef struct {
    int width_px, height_px;
    bool size_is_given;   // so a remembered size does not replace it
    const char *phosphor; // such as "p31"; NULL for what suits the rig
    bool zoomed;          // to a 4:3 game
    bool fullscreen;      // for a window
    bool is_film;         // so it has nothing that the beam did not draw
} view_desc_t;

enum { VIEW_MIN_PX = 64, VIEW_MAX_PX = 8192 };

enum { MAX_PANES = 16, PANE_NAME_SIZE = 96 };

// One output's part of a picture.
typedef struct {
    const rig_t *rig;
    box_t region; // of the show's canvas
    char name[PANE_NAME_SIZE];
} pane_t;

// The outputs of a show that share a picture. It is empty for any other run.
typedef struct {
    pane_t items[MAX_PANES];
    size_t count;
} pane_list_t;

// A sink copies what it keeps of this, apart from `file`, `name` and `urgency`, which outlive it.
typedef struct {
    const rig_t *rig;
    const char *name; // a file's path, or what follows the colon in a device's name ("" if nothing)
    FILE *file;       // for file sinks; the caller opens and closes it
    bool patient;     // a device that is missing at the start is waited for, not a failure
    view_desc_t view;
    pane_list_t panes; // the first has `rig`
    double video_fps;
    int ilda_format; // 0, 1, 4 or 5
    reporter_t reporter;

    // For a sound card that is the loudspeaker too; otherwise NULL.
    sound_t *sound;
    spare_channels_t spare;

    // For a file sink that waits for another program.
    bool live;
    bool has_sound; // its frames will carry the sound track
    const _Atomic pipe_urgency_t *urgency;
} sink_desc_t;

typedef bool sink_open_t(sink_t *sink, const sink_desc_t *desc, problem_t *problem);

// Fails if a file of this kind cannot hold so much signal, and warns if it might not.
typedef bool sink_check_length_t(const sink_desc_t *desc, double seconds, problem_t *problem);

// The least that a file of this kind grows by.
typedef double sink_bytes_per_s_t(const sink_desc_t *desc);

// Each prints a line for every device that it finds: the --out value that selects it, then what it
// is. `address` is where to search, or NULL for every local network.
typedef bool sink_list_t(FILE *out, problem_t *problem);
typedef bool sink_scan_t(FILE *out, const char *address, problem_t *problem);

// The functions of the rows in sink_kinds.c.
sink_open_t window_sink_open, audio_sink_open, etherdream_sink_open, idn_sink_open;
sink_open_t helios_sink_open, wav_sink_open, png_sink_open, vec_sink_open, ilda_sink_open;
sink_open_t video_sink_open, clip_sink_open;
sink_check_length_t wav_check_length, ilda_check_length;
sink_bytes_per_s_t wav_bytes_per_s, ilda_bytes_per_s, video_bytes_per_s;
sink_list_t audio_list_devices, helios_list_devices;
sink_scan_t etherdream_list_devices, idn_list_devices;

enum { ILDA_SINK_MAX_FRAMES = UINT16_MAX };
