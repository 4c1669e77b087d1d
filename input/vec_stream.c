#include "input/vec_stream.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/pipe_read.h"

enum { WAIT_MS = 100, REPORTS_IN_FULL = 10 };
static const double REPORT_INTERVAL_S = 5;

static bool refill(vec_stream_t *stream, problem_t *problem)
{
    const long got = pipe_read(stream->fd, stream->buffer, sizeof stream->buffer, WAIT_MS);
    if (got == PIPE_NOTHING_YET) {
        return true;
    }
    if (got == PIPE_UNREADABLE) {
        return FAIL(problem, "cannot read standard input: %s", strerror(errno));
    }
    stream->unread = (bytes_t){ stream->buffer, (size_t)got };
    stream->at_end = got == 0;
    return true;
}

static void report_bad_line(vec_stream_t *stream, double now_s, const problem_t *problem)
{
    stream->bad_frames++;
    if (stream->bad_frames <= REPORTS_IN_FULL) {
        report(&stream->reporter, "%s; the frame is skipped", problem->text);
    } else if (now_s >= stream->next_report_s) {
        report(&stream->reporter, "%s; %" PRIu64 " frames skipped so far", problem->text,
               stream->bad_frames);
    } else {
        stream->unreported = true;
        return;
    }
    stream->unreported = false;
    stream->next_report_s = now_s + REPORT_INTERVAL_S;
}

stream_event_t vec_stream_next(vec_stream_t *stream, double now_s, problem_t *problem)
{
    if (stream->unread.size == 0 && !stream->at_end && !refill(stream, problem)) {
        return STREAM_FAILED;
    }
    switch (vec_reader_next(&stream->reader, &stream->unread, stream->at_end, "standard input",
                            problem)) {
    case VEC_FRAME:
        return STREAM_FRAME;
    case VEC_BAD_LINE:
        report_bad_line(stream, now_s, problem);
        return STREAM_WAITING;
    case VEC_HUNGRY:
        break;
    }
    return stream->at_end ? STREAM_ENDED : STREAM_WAITING;
}

void vec_stream_close(vec_stream_t *stream)
{
    if (stream->unreported) {
        report(&stream->reporter,
               "standard input: %" PRIu64 " frames in all were skipped for bad lines",
               stream->bad_frames);
    }
    vec_reader_free(&stream->reader);
}
