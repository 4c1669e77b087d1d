// file_output.h: a file or pipe with the sink that writes it.
//
// Outside a live run, frames are written at once, a failure is the caller's, and the caller commits
// the file. In a live run a thread writes them, so that the beam never waits. Frames that it cannot
// keep up with are left out. If writing fails it says so, keeps what it has, and takes no more.
#pragma once

#include "base/staged_file.h"
#include "output/frame_backlog.h"
#include "output/sink_kinds.h"

typedef struct {
    staged_file_t file;
    sink_t writer; // ops is NULL once it is closed
    bool live;

    // Sound goes with the next frame, so a clip that loses frames stays in step.
    bool hears;
    float (*sound)[2];
    size_t sound_count, sound_capacity;

    // The rest is for a live run.
    const char *name;
    reporter_t reporter;
    double rate_hz; // of all the outputs that share it
    frame_backlog_t backlog;
    thread_t thread;
    atomic_uint_fast64_t lost_samples;
    atomic_bool failed;
    problem_t problem; // set before `failed`
} file_output_t;

// `desc.name` is the path. Nothing is left to close if it fails.
bool file_output_open(file_output_t *output, const sink_kind_t *kind, sink_desc_t desc, bool live,
                      problem_t *problem);

// Closing this sink finishes the writer. In a live run that only tells its thread to finish.
sink_t file_output_sink(file_output_t *output);

// Does nothing unless the sink hears. Fails only if memory runs out.
bool file_output_add_sound(file_output_t *output, const float *stereo, size_t count);

// In a live run: tells the thread to finish, if it has not been told. Any thread may call it.
void file_output_end(file_output_t *output);

// Gives up the frames that are still waiting, and soon an encoder that is still at work. Any thread
// may call it.
void file_output_cut_short(file_output_t *output);

// In a live run: waits until the thread has put the file in place, unless it got no frame. Fails if
// anything is missing from it.
bool file_output_await(file_output_t *output, problem_t *problem);
