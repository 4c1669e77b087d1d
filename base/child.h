// child.h: runs one of beamcade's helper programs or someone else's, and talks to it through a
// socket.
//
// Nothing here forks or raises SIGPIPE, and the program around it may ignore SIGCHLD or reap
// children that are not its own.
#pragma once

#include <stddef.h>
#include <sys/types.h>

#include "base/report.h"

// A helper starts with every signal blocked. It has standard error, its socket, and from
// CHILD_FIRST_SHARED_FD on the descriptors that were shared with it; no others.
enum { CHILD_SOCKET_FD = 3, CHILD_FIRST_SHARED_FD = 4, CHILD_MAX_SHARED_FDS = 2 };

// Both sides must agree on these and on the version.
typedef struct {
    const char *name;    // of the program's file
    size_t layout_bytes; // the size of the structs that pass between them
} helper_t;

// A zeroed one is not running.
typedef struct {
    pid_t process; // 0 once it is known to have ended
    int socket;
    bool started;
} child_t;

// Returns once the helper has called child_announce, and fails if that takes over `patience_s`.
// The helper is looked for beside the program or library that this code is in, and then where
// `make install` puts it. Neither PATH nor the working directory has a say.
bool child_start(child_t *child, helper_t helper, const int *shared_fds, size_t shared_count,
                 double patience_s, problem_t *problem);

// Starts a program that is no helper, by the first of `arguments` along PATH. It gets its socket,
// which is also its standard output, `shared_fd` and, as standard error, `error_fd`. It has a
// process group of its own, so that Ctrl+C does not reach it, and no signal blocked.
bool child_start_foreign(child_t *child, const char *const *arguments, int shared_fd, int error_fd,
                         problem_t *problem);

// Never waits.
bool child_is_alive(child_t *child);

// Kills it and waits for its end. Harmless if it is not running.
void child_stop(child_t *child);

// For the helper: says that it is ready. Fails if beamcade did not start it.
bool child_announce(helper_t helper);

// For a helper that does one job: from now on it ends after `limit_s` of processor time, by Ctrl+C,
// or when the thread that started it is gone. The time is since it started, and may be raised.
void child_limit_life(int limit_s);

// For both sides. Each moves all `size` bytes, and fails if the other side has gone or does nothing
// for `patience_s`, which may be INFINITY.
bool child_send(int socket, const void *data, size_t size, double patience_s);
bool child_receive(int socket, void *data, size_t size, double patience_s);

// Each moves as much as goes within `patience_s`, which may be nothing. It fails if the other side
// has gone.
bool child_send_some(int socket, const void *data, size_t size, double patience_s, size_t *sent);
bool child_receive_some(int socket, void *data, size_t size, double patience_s, size_t *got);
