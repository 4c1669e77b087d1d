// vec_stream.h: whole .vec frames from a pipe. A bad line is reported and its frame is skipped.
#pragma once

#include "input/vec.h"

// The caller sets the first two, and zeroes the rest.
typedef struct {
    int fd;
    reporter_t reporter;

    vec_reader_t reader; // its `frame` is the one that has come
    char buffer[1 << 16];
    bytes_t unread;
    bool at_end;
    uint64_t bad_frames;
    bool unreported; // some have come since the last report
    double next_report_s;
} vec_stream_t;

typedef enum { STREAM_WAITING, STREAM_FRAME, STREAM_ENDED, STREAM_FAILED } stream_event_t;

// Returns within about a tenth of a second, whatever the writer does. `now_s` is any steady clock,
// for spacing out a flood of reports.
stream_event_t vec_stream_next(vec_stream_t *stream, double now_s, problem_t *problem);

// Reports how many frames were skipped, if some went unmentioned. Leaves `fd` open.
void vec_stream_close(vec_stream_t *stream);
