// engine.h: joins one source to its outputs. The caller opens an engine, steps it, and closes it:
//
//     engine_open        the interlock, the source, the files, the window, the devices, the sound
//     engine_step ...    or engine_start, which does that on a thread, and engine_join
//     engine_finish      the devices go dark, and the source and the files are saved
//     engine_close       the window and the loudspeaker, which belong to the opening thread
//
// It is the one loop: for devices, files, `check` and the library.
#pragma once

#include "base/thread.h"
#include "engine/engine_desc.h"
#include "engine/file_set.h"
#include "engine/pipeline.h"
#include "engine/stats.h"

enum { MAX_PIPELINES = MAX_LASERS };

// What the last step drew. It lasts until the next step.
typedef struct {
    const pipeline_t *pipeline;
    double start_s; // in signal time
    picture_t picture;
    plan_t plan;
    beam_frame_t frame; // after the guard
} engine_frame_t;

// Puts an output's label before its messages.
typedef struct {
    const char *label;
    const reporter_t *reporter;
} output_label_t;

// The pipeline whose picture the loudspeaker keeps time with.
typedef struct {
    const pipeline_t *pipeline;
    double led_s;        // the source's time when it was last furthest on
    double seen_after_s; // as for sound_follow_beam
} sound_leader_t;

// Start with a zeroed one. It is too large for a stack, and may not move. A front end may read the
// first group of fields.
typedef struct {
    engine_desc_t desc;
    bool live;
    source_t source;
    sink_t window;          // ops is NULL if there is none
    interlock_t *interlock; // NULL unless a device is a laser
    atomic_bool quit;       // any thread may set it, to end the steps and darken the lasers
    bool display_lost;      // the main thread's: that is why it quit
    atomic_bool ended;      // there will be no more steps
    engine_frame_t last;    // for the thread that steps

    interlock_t interlock_storage;
    bool interlock_is_open;
    source_context_t context;
    output_label_t labels[MAX_OUTPUTS];
    pipeline_t pipelines[MAX_PIPELINES];
    size_t pipeline_count;
    file_set_t files;
    sink_t sound_file; // ops is NULL if there is none
    spare_channels_t spare;
    thread_t beam_thread;

    // The stepping thread's.
    double start_s;  // the system clock's reading at signal time 0
    double source_s; // the source's time, which is that of the pipeline that is furthest on
    size_t turn, device_turn; // after the last pipeline that drew without a device, and with one
    output_status_t output_status;
    sound_leader_t sound_leader;
    size_t told_lost_segments;
    bool told_guard[GUARD_REASON_COUNT];
    failures_t failures;

    mutex_t lock; // guards the next four
    stats_t stats;
    touch_layout_t touch;
    keyboard_t keyboard;
    problem_t source_error;
} engine_t;

// The engine is to be finished and closed even if this fails.
result_t engine_open(engine_t *engine, const engine_desc_t *desc, problem_t *problem);

// The seconds of signal that an open engine will make; 0 if that is unknown.
double engine_length_s(const engine_t *engine);

typedef enum {
    ENGINE_DREW,    // one refresh, for one pipeline
    ENGINE_WAITING, // no pipeline wants one yet
    ENGINE_ENDED,   // the source or the time has run out, `quit` is set, or something has failed
} engine_step_t;

// In a live run it waits for no sink, but a reporter that blocks does hold it up. A failure or a
// quit darkens every live laser at once. After a natural end, the devices play what they have
// queued.
engine_step_t engine_step(engine_t *engine);

// Ends the steps where they are, as a natural end does. It is for the thread that steps.
void engine_end(engine_t *engine);

// Steps it to its end on a thread of its own, the beam thread.
bool engine_start(engine_t *engine, problem_t *problem);

// Waits for the beam thread, if there is one. Fails if a step has, or if it quit
// because the display was lost.
bool engine_join(engine_t *engine, problem_t *problem);

// Any thread may call these five, from the opening on. The figures outlast the closing.
stats_t engine_stats(engine_t *engine);
touch_layout_t engine_touch_layout(engine_t *engine);
keyboard_t engine_keyboard(engine_t *engine);
problem_t engine_source_error(engine_t *engine); // the last picture's; empty if it had none
void engine_add_render_time(engine_t *engine, double duration_ms);

// Gives the engine a failure of the caller's own, once its steps have ended. Files that are not a
// live run's are then not kept.
void engine_fail(engine_t *engine, const problem_t *problem);

// Closes the devices, which takes at most 2 s each. engine_finish does so too.
void engine_close_devices(engine_t *engine);

// Closes and saves all but the window and the loudspeaker, on any thread. A live run keeps whatever
// it has recorded; any other puts its files in place only if nothing has failed. Gives the first
// failure since the opening began, and reports any others.
bool engine_finish(engine_t *engine, problem_t *problem);

void engine_close(engine_t *engine);

// For a program that has to end soon. Any thread may call them. The first gives up what is still
// waiting to go into a live run's files. The second is for when another call is stuck: it keeps the
// recordings and removes the temporary files, and the engine is of no use afterwards.
void engine_hurry(engine_t *engine);
void engine_abandon(engine_t *engine);
