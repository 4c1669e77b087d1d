#include "output/file_output.h"

#include <stdlib.h>
#include <string.h>

static const double BACKLOG_S = 10;

static bool close_writer(file_output_t *output, problem_t *problem)
{
    const sink_t writer = output->writer;
    output->writer = (sink_t){ 0 };
    return writer.ops->close(writer.self, problem);
}

// Returns whether all were written. `samples` counts those that were.
static bool write_backlog(file_output_t *output, uint64_t *samples, problem_t *problem)
{
    for (;;) {
        waiting_frame_t *waiting = frame_backlog_take(&output->backlog);
        if (!waiting) {
            return true;
        }
        const size_t count = waiting->frame.count;
        if (output->file.urgency == PIPE_OVERDUE) {
            output->lost_samples += count;
            waiting_frame_free(waiting);
            continue;
        }
        const bool written =
            output->writer.ops->write(output->writer.self, &waiting->frame, problem);
        waiting_frame_free(waiting);
        if (!written) {
            return false;
        }
        *samples += count;
    }
}

// The first failure is the one to tell: those that follow usually come of it.
static void note_failure(file_output_t *output, const problem_t *problem)
{
    if (!output->problem.text[0]) {
        output->problem = *problem;
    }
}

static void keep_what_was_written(file_output_t *output, uint64_t samples)
{
    problem_t problem;
    if (samples == 0 || !staged_file_has_bytes(&output->file)) {
        return;
    }
    if (!staged_file_try_commit(&output->file, &problem)) {
        note_failure(output, &problem);
        staged_file_rescue(&output->file, &output->problem);
    } else if (output->problem.text[0]) {
        problem_set(&output->problem, "%s; its first %.1f s are kept", output->problem.text,
                    (double)samples / output->rate_hz);
    }
}

static void write_file(void *argument)
{
    file_output_t *output = argument;
    problem_t problem;
    uint64_t samples = 0;
    // A recording that filled its disk would otherwise leave no room for a score or a replay.
    staged_file_t spare;
    staged_file_hold_spare_room(&spare, &output->file);
    if (!write_backlog(output, &samples, &problem)) {
        note_failure(output, &problem);
    }
    staged_file_discard(&spare);
    frame_backlog_free(&output->backlog);
    if (!close_writer(output, &problem)) {
        note_failure(output, &problem);
    }
    keep_what_was_written(output, samples);
    staged_file_discard(&output->file);
    output->failed = output->problem.text[0] != '\0';
    if (output->failed && output->file.urgency == PIPE_PATIENT) {
        report(&output->reporter, "%s; the run goes on without it", output->problem.text);
    }
}

// Closes the writer if it fails.
static bool start_thread(file_output_t *output, const sink_desc_t *desc, bool needs_lists,
                         problem_t *problem)
{
    output->name = strcmp(desc->name, "-") == 0 ? "standard output" : desc->name;
    output->reporter = desc->reporter;
    output->rate_hz = desc->rig->rate_hz;
    for (size_t i = 1; i < desc->panes.count; i++) {
        output->rate_hz += desc->panes.items[i].rig->rate_hz;
    }
    frame_backlog_init(&output->backlog, (size_t)(BACKLOG_S * output->rate_hz), needs_lists);
    if (!thread_start(&output->thread, "file-writer", write_file, output, problem)) {
        output->file.urgency = PIPE_OVERDUE;
        close_writer(output, problem);
        return FAIL(problem, "cannot start a thread to write %s", desc->name);
    }
    return true;
}

bool file_output_open(file_output_t *output, const sink_kind_t *kind, sink_desc_t desc, bool live,
                      problem_t *problem)
{
    *output = (file_output_t){ .live = live, .hears = desc.has_sound };
    if (!staged_file_open_for_run(&output->file, desc.name, live, problem)) {
        return false;
    }
    desc.file = output->file.stream;
    desc.live = live;
    desc.urgency = &output->file.urgency;
    bool opened = kind->open(&output->writer, &desc, problem);
    if (opened && live) {
        opened = start_thread(output, &desc, kind->traits & SINK_LISTS, problem);
    }
    if (!opened) {
        staged_file_discard(&output->file);
    }
    return opened;
}

bool file_output_add_sound(file_output_t *output, const float *stereo, size_t count)
{
    // So much waits only if the sink's output has stopped.
    if (!output->hears || (double)output->sound_count > BACKLOG_S * SOUND_TRACK_RATE_HZ) {
        return true;
    }
    if (!ARRAY_RESERVE(output->sound, output->sound_capacity, output->sound_count + count)) {
        return false;
    }
    memcpy(output->sound + output->sound_count, stereo, count * sizeof *output->sound);
    output->sound_count += count;
    return true;
}

static bool pass_on(file_output_t *output, const beam_frame_t *frame, problem_t *problem)
{
    if (!output->live) {
        return output->writer.ops->write(output->writer.self, frame, problem);
    }
    if (output->failed) {
        return true;
    }
    if (frame_backlog_add(&output->backlog, frame)) {
        return true;
    }
    if (output->lost_samples == 0) {
        report(&output->reporter, "writing %s has fallen behind, so frames are left out of it",
               output->name);
    }
    output->lost_samples += frame->count;
    return true;
}

static bool write_frame(void *self, const beam_frame_t *frame, problem_t *problem)
{
    file_output_t *output = self;
    beam_frame_t with_sound = *frame;
    with_sound.sound = (const float *)output->sound;
    with_sound.sound_count = output->sound_count;
    output->sound_count = 0;
    return pass_on(output, &with_sound, problem);
}

void file_output_end(file_output_t *output)
{
    pipe_urgency_t patient = PIPE_PATIENT;
    atomic_compare_exchange_strong(&output->file.urgency, &patient, PIPE_ENDING);
    frame_backlog_end(&output->backlog);
}

void file_output_cut_short(file_output_t *output)
{
    output->file.urgency = PIPE_OVERDUE;
}

static bool close_sink(void *self, problem_t *problem)
{
    file_output_t *output = self;
    bool written = true;
    if (output->sound_count > 0) {
        written = write_frame(output, &(beam_frame_t){ 0 }, problem);
    }
    free(output->sound);
    output->sound = NULL;
    if (output->live) {
        file_output_end(output);
        return true;
    }
    problem_t later;
    const bool closed = close_writer(output, written ? problem : &later);
    return written && closed;
}

sink_t file_output_sink(file_output_t *output)
{
    static const sink_ops_t OPS = { .write = write_frame, .close = close_sink };
    return (sink_t){ &OPS, output };
}

bool file_output_await(file_output_t *output, problem_t *problem)
{
    thread_join(&output->thread);
    if (output->failed) {
        *problem = output->problem;
        return false;
    }
    if (output->lost_samples > 0) {
        return FAIL(problem, "%.1f s are missing from %s, which could not be written fast enough",
                    (double)output->lost_samples / output->rate_hz, output->name);
    }
    return true;
}
