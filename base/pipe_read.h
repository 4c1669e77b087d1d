// pipe_read.h: reading from a pipe, or from a file, whose writer may be slow or stuck.
#pragma once

#include <stddef.h>

enum { PIPE_NOTHING_YET = -1, PIPE_UNREADABLE = -2 };

// Waits for at most `wait_ms`. Returns the number of bytes, 0 at the end, or one of the two above.
// PIPE_UNREADABLE leaves its cause in errno.
long pipe_read(int fd, void *bytes, size_t capacity, int wait_ms);
