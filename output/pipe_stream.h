// pipe_stream.h: a stream into a pipe whose reader may be slow, stuck or not there yet.
#pragma once

#include <stdatomic.h>
#include <stdio.h>

// Opening never waits; `path` is "-" for standard output. A write waits for the reader, but once
// `ending` is set it fails with EAGAIN if the reader takes nothing for a second and a half. Both
// arguments must outlive the stream. Returns NULL with errno set on failure.
FILE *pipe_stream_open(const char *path, const atomic_bool *ending);
