// pipe_stream.h: a stream into a pipe whose reader may be slow, stuck or not there yet.
#pragma once

#include <stdatomic.h>
#include <stdio.h>

typedef enum {
    PIPE_PATIENT, // a write waits for the reader
    PIPE_ENDING,  // it fails with EAGAIN if the reader takes nothing for a second and a half
    PIPE_OVERDUE, // it fails with EAGAIN rather than wait
} pipe_urgency_t;

// Opening never waits; `path` is "-" for standard output. Any thread may raise `urgency`.
// Both arguments must outlive the stream. Returns NULL with errno set on failure.
FILE *pipe_stream_open(const char *path, const _Atomic pipe_urgency_t *urgency);
