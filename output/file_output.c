#include "output/file_output.h"

#include <string.h>
#include <sys/statvfs.h>

static const double BACKLOG_S = 10;
enum { SPARE_BLOCK_BYTES = 4096, MAX_SPARE_BYTES = 1 << 20 };

// A recording that fills its disk would leave no room for a score or a replay. So a nameless file
// beside it holds a little of the disk until the recording ends. It stays zeroed if that fails.
static void hold_spare_room(staged_file_t *spare, const staged_file_t *file)
{
    static const char BLOCK[SPARE_BLOCK_BYTES] = { 0 };
    problem_t no_room;
    struct statvfs disk;
    if (!file->temporary[0] || statvfs(file->temporary, &disk) != 0) {
        return;
    }
    if (!staged_file_open(spare, file->path, &no_room)) {
        return;
    }
    staged_file_unlink(spare);
    const double bytes = fmin(MAX_SPARE_BYTES, (double)disk.f_bavail * (double)disk.f_frsize / 8);
    for (size_t held = 0; (double)held < bytes; held += sizeof BLOCK) {
        fwrite(BLOCK, sizeof BLOCK, 1, spare->stream);
    }
    fflush(spare->stream);
}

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

static void *write_file(void *argument)
{
    file_output_t *output = argument;
    problem_t problem, later;
    uint64_t samples = 0;
    staged_file_t spare = { 0 };
    hold_spare_room(&spare, &output->file);
    bool well = write_backlog(output, &samples, &problem);
    staged_file_discard(&spare);
    frame_backlog_free(&output->backlog);
    well &= close_writer(output, well ? &problem : &later);
    bool kept = samples > 0 && staged_file_has_bytes(&output->file);
    if (kept) {
        kept = staged_file_keep(&output->file, well ? &problem : &later);
        well &= kept;
    }
    staged_file_discard(&output->file);
    if (well) {
        return NULL;
    }
    if (kept) {
        problem_set(&problem, "%s; its first %.1f s are kept", problem.text,
                    (double)samples / output->rate_hz);
    }
    output->problem = problem;
    output->failed = true;
    if (output->file.urgency == PIPE_PATIENT) {
        report(&output->reporter, "%s; the run goes on without it", problem.text);
    }
    return NULL;
}

static bool start_thread(file_output_t *output, const sink_desc_t *desc, bool needs_lists)
{
    output->name = strcmp(desc->name, "-") == 0 ? "standard output" : desc->name;
    output->reporter = desc->reporter;
    output->rate_hz = desc->rig->rate_hz;
    frame_backlog_init(&output->backlog, (size_t)(BACKLOG_S * output->rate_hz), needs_lists);
    return pthread_create(&output->thread, NULL, write_file, output) == 0;
}

bool file_output_open(file_output_t *output, sink_open_t *open_writer, sink_desc_t desc, bool live,
                      problem_t *problem)
{
    *output = (file_output_t){ .live = live };
    if (!staged_file_open_for_run(&output->file, desc.name, live, problem)) {
        return false;
    }
    desc.file = output->file.stream;
    bool opened = open_writer(&output->writer, &desc, problem);
    if (opened && live && !start_thread(output, &desc, open_writer == vec_sink_open)) {
        output->file.urgency = PIPE_OVERDUE;
        close_writer(output, problem);
        opened = FAIL(problem, "cannot start a thread to write %s", desc.name);
    }
    if (!opened) {
        staged_file_discard(&output->file);
    }
    return opened;
}

static bool write_frame(void *self, const beam_frame_t *frame, problem_t *problem)
{
    file_output_t *output = self;
    if (!output->live) {
        return output->writer.ops->write(output->writer.self, frame, problem);
    }
    if (output->failed || frame_backlog_add(&output->backlog, frame)) {
        return true;
    }
    if (output->lost_samples == 0) {
        report(&output->reporter, "writing %s has fallen behind, so frames are left out of it",
               output->name);
    }
    output->lost_samples += frame->count;
    return true;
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
    if (!output->live) {
        return close_writer(output, problem);
    }
    file_output_end(output);
    return true;
}

sink_t file_output_sink(file_output_t *output)
{
    static const sink_ops_t OPS = { .write = write_frame, .close = close_sink };
    return (sink_t){ &OPS, output };
}

bool file_output_await(file_output_t *output, problem_t *problem)
{
    pthread_join(output->thread, NULL);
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
