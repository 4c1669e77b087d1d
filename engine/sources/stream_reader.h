// stream_reader.h: whole frames from a pipe or a TCP port. A bad frame is reported and skipped.
#pragma once

#include "engine/sources/stream_listener.h"
#include "input/gpla_link.h"
#include "input/vec.h"

typedef struct {
    char name[sizeof "the stream (port 65535)"]; // for messages
    stream_format_t format;
    reporter_t reporter;

    int fd; // unless it listens
    bool listens;
    stream_listener_t listener;
    char buffer[1 << 16];
    bytes_t unread;
    bool at_end; // of the pipe, or of this sender's bytes

    vec_reader_t vec;
    gpla_link_t link;

    uint64_t bad_frames;
    bool unreported; // some have come since the last report
    double next_report_s;
} stream_reader_t;

// Listens at `port`, or if that is NULL reads .vec from `fd`. The reader starts zeroed and may not
// move. If this fails, there is nothing to close.
bool stream_reader_open(stream_reader_t *reader, const stream_port_t *port, int fd,
                        reporter_t reporter, problem_t *problem);

typedef enum {
    STREAM_WAITING,
    STREAM_FRAME,
    STREAM_SENDER_LEFT, // another may come
    STREAM_ENDED,       // only a pipe ends
    STREAM_FAILED,
} stream_event_t;

// Returns within about a tenth of a second, whatever the sender does. `now_s` is any steady clock.
stream_event_t stream_reader_next(stream_reader_t *reader, double now_s, problem_t *problem);

// The frame that has come. Until the next call, the caller may change it.
display_list_t *stream_reader_frame(stream_reader_t *reader);

// What reading has left out.
findings_t stream_reader_findings(const stream_reader_t *reader);

// Reports how many frames were skipped, if some went unmentioned. Leaves `fd` open.
void stream_reader_close(stream_reader_t *reader);
