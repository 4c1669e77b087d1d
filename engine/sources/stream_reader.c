#include "engine/sources/stream_reader.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/pipe_read.h"

enum { WAIT_MS = 100, REPORTS_IN_FULL = 10 };
static const double REPORT_INTERVAL_S = 5;

bool stream_reader_open(stream_reader_t *reader, const stream_port_t *port, int fd,
                        reporter_t reporter, problem_t *problem)
{
    reader->reporter = reporter;
    if (!port) {
        reader->fd = fd;
        snprintf(reader->name, sizeof reader->name, "standard input");
        return true;
    }
    if (!stream_listener_open(&reader->listener, port, reporter, problem)) {
        return false;
    }
    reader->listens = true;
    reader->format = port->format;
    snprintf(reader->name, sizeof reader->name, "%s (port %u)",
             port->format == STREAM_OF_BLENDER ? "Blender" : "the stream",
             reader->listener.address.port);
    return true;
}

static void report_bad_frame(stream_reader_t *reader, double now_s, const problem_t *problem)
{
    reader->bad_frames++;
    if (reader->bad_frames <= REPORTS_IN_FULL) {
        report(&reader->reporter, "%s; the frame is skipped", problem->text);
    } else if (now_s >= reader->next_report_s) {
        report(&reader->reporter, "%s; %" PRIu64 " frames skipped so far", problem->text,
               reader->bad_frames);
    } else {
        reader->unreported = true;
        return;
    }
    reader->unreported = false;
    reader->next_report_s = now_s + REPORT_INTERVAL_S;
}

// Takes unread bytes until they bring a frame, a bad one, or the sender's goodbye.
static stream_event_t decode_vec(stream_reader_t *reader, double now_s, problem_t *problem)
{
    const bool last = reader->at_end && !reader->listens;
    switch (vec_reader_next(&reader->vec, &reader->unread, last, reader->name, problem)) {
    case VEC_FRAME:
        return STREAM_FRAME;
    case VEC_BAD_LINE:
        report_bad_frame(reader, now_s, problem);
        return STREAM_WAITING;
    case VEC_HUNGRY:
        break;
    }
    return last ? STREAM_ENDED : STREAM_WAITING;
}

// Most who try the link for the first time have only meshes.
static void explain_empty_scene(const stream_reader_t *reader)
{
    const gpla_link_t *link = &reader->link;
    if (link->number == 1 && link->frame.count == 0) {
        report(&reader->reporter,
               "%s: the camera sees no Grease Pencil strokes, so nothing is drawn; for a mesh, add "
               "a Line Art object",
               reader->name);
    }
}

static stream_event_t decode_link(stream_reader_t *reader, double now_s, problem_t *problem)
{
    switch (gpla_link_next(&reader->link, &reader->unread, reader->name, problem)) {
    case GPLA_LINK_FRAME:
        explain_empty_scene(reader);
        return STREAM_FRAME;
    case GPLA_LINK_BAD_MESSAGE:
        report_bad_frame(reader, now_s, problem);
        break;
    case GPLA_LINK_CLOSED:
        stream_listener_hang_up(&reader->listener, now_s);
        reader->unread.size = 0;
        reader->at_end = true;
        break;
    case GPLA_LINK_HUNGRY:
        break;
    }
    return STREAM_WAITING;
}

static stream_event_t next_from_pipe(stream_reader_t *reader, double now_s, problem_t *problem)
{
    if (reader->unread.size == 0 && !reader->at_end) {
        const long got = pipe_read(reader->fd, reader->buffer, sizeof reader->buffer, WAIT_MS);
        if (got == PIPE_NOTHING_YET) {
            return STREAM_WAITING;
        }
        if (got == PIPE_UNREADABLE) {
            problem_set(problem, "cannot read %s: %s", reader->name, strerror(errno));
            return STREAM_FAILED;
        }
        reader->unread = (bytes_t){ reader->buffer, (size_t)got };
        reader->at_end = got == 0;
    }
    return decode_vec(reader, now_s, problem);
}

// A sender that is killed closes its connection just as one that has finished does. So unlike the
// end of a pipe, this does not end a frame.
static void forget_sender(stream_reader_t *reader, double now_s)
{
    if (vec_reader_is_in_frame(&reader->vec)) {
        problem_t problem;
        problem_set(&problem, "%s: the sender left before the line \"frame\" that ends a frame",
                    reader->name);
        report_bad_frame(reader, now_s, &problem);
    }
    vec_reader_free(&reader->vec);
    gpla_link_free(&reader->link);
    reader->at_end = false;
}

static stream_event_t next_from_port(stream_reader_t *reader, double now_s, problem_t *problem)
{
    if (reader->unread.size == 0 && reader->at_end) {
        forget_sender(reader, now_s);
        return STREAM_SENDER_LEFT;
    }
    if (reader->unread.size == 0) {
        const long got = stream_listener_read(&reader->listener, reader->buffer,
                                              sizeof reader->buffer, WAIT_MS, now_s);
        if (got == LISTENER_NOTHING_YET) {
            return STREAM_WAITING;
        }
        reader->at_end = got == 0;
        // The last line needs no ending: one that was cut short cannot pass for a frame's end.
        reader->unread =
            reader->at_end ? (bytes_t){ "\n", 1 } : (bytes_t){ reader->buffer, (size_t)got };
    }
    if (reader->format == STREAM_OF_BLENDER) {
        return decode_link(reader, now_s, problem);
    }
    return decode_vec(reader, now_s, problem);
}

stream_event_t stream_reader_next(stream_reader_t *reader, double now_s, problem_t *problem)
{
    if (reader->listens) {
        return next_from_port(reader, now_s, problem);
    }
    return next_from_pipe(reader, now_s, problem);
}

display_list_t *stream_reader_frame(stream_reader_t *reader)
{
    return reader->format == STREAM_OF_BLENDER ? &reader->link.frame : &reader->vec.frame;
}

findings_t stream_reader_findings(const stream_reader_t *reader)
{
    findings_t findings = reader->link.findings;
    findings.of[FINDING_STREAM_FRAME].count = reader->bad_frames;
    return findings;
}

void stream_reader_close(stream_reader_t *reader)
{
    if (reader->unreported) {
        report(&reader->reporter, "%s: %" PRIu64 " frames in all were skipped for bad lines",
               reader->name, reader->bad_frames);
    }
    if (reader->listens) {
        stream_listener_close(&reader->listener);
    }
    vec_reader_free(&reader->vec);
    gpla_link_free(&reader->link);
}
