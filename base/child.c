#define _GNU_SOURCE // it offers addclosefrom
#include "base/child.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "base/array.h"
#include "base/clock.h"
#include "base/paths.h"

#ifdef __APPLE__
extern char **environ;
enum { SOCK_CLOEXEC = 0, SPAWN_FLAGS = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_CLOEXEC_DEFAULT };
#else
enum { SPAWN_FLAGS = POSIX_SPAWN_SETSIGMASK };
#endif

// Where the helpers are, from this program or library and from the root. make/link.mk sets them.
extern const char HELPER_FOLDER_RELATIVE[], HELPER_FOLDER_ABSOLUTE[];

typedef struct {
    char text[64];
} announcement_t;

static announcement_t announcement_of(helper_t helper)
{
    announcement_t announcement = { 0 };
    snprintf(announcement.text, sizeof announcement.text, "%s %s %zu", helper.name,
             BEAMCADE_VERSION, helper.layout_bytes);
    return announcement;
}

// The program or library that holds this code. dladdr would give the name that it was asked for by,
// which may be relative to a working directory that has since changed.
static bool find_own_file(char path[PATH_MAX])
{
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps) {
        return false;
    }
    const uintptr_t code = (uintptr_t)find_own_file;
    char *line = NULL;
    size_t capacity = 0;
    bool found = false;
    while (!found && getline(&line, &capacity, maps) > 0) {
        char *dash;
        const uintmax_t start = strtoumax(line, &dash, 16), end = strtoumax(dash + 1, NULL, 16);
        const char *file = strchr(line, '/');
        if (file && start <= code && code < end) {
            snprintf(path, PATH_MAX, "%.*s", (int)strcspn(file, "\n"), file);
            found = true;
        }
    }
    free(line);
    fclose(maps);
    return found;
}

static bool find_helper(const char *name, char path[PATH_MAX], problem_t *problem)
{
    char own_file[PATH_MAX] = "";
    const bool located = find_own_file(own_file);
    const char *const folders[] = { ".", HELPER_FOLDER_RELATIVE, HELPER_FOLDER_ABSOLUTE };
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (!located && folders[i][0] != '/') {
            continue;
        }
        char place[PATH_MAX];
        snprintf(place, sizeof place, "%s/%s", folders[i], name);
        if (path_beside(own_file, place, path, problem) && access(path, F_OK) == 0) {
            return true;
        }
    }
    return FAIL(problem, "the helper program %s is missing from %s; install beamcade again", name,
                HELPER_FOLDER_ABSOLUTE);
}

// Gives the child `fds` as CHILD_SOCKET_FD and those after it. Returns false with no reason, since
// only memory or descriptors can run out.
static bool arrange_fds(posix_spawn_file_actions_t *actions, const int *fds, int count)
{
    // They go by way of higher numbers, since one may be sitting in another's place.
    int spare = CHILD_SOCKET_FD + count;
    for (int i = 0; i < count; i++) {
        spare = fds[i] >= spare ? fds[i] + 1 : spare;
    }
    int errors = 0;
    for (int i = 0; i < count; i++) {
        errors |= posix_spawn_file_actions_adddup2(actions, fds[i], spare + i);
    }
    for (int i = 0; i < count; i++) {
        errors |= posix_spawn_file_actions_adddup2(actions, spare + i, CHILD_SOCKET_FD + i);
        errors |= posix_spawn_file_actions_addclose(actions, spare + i);
    }
    errors |= posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    errors |= posix_spawn_file_actions_addopen(actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
#ifdef __APPLE__
    errors |= posix_spawn_file_actions_addinherit_np(actions, STDERR_FILENO);
#else
    errors |= posix_spawn_file_actions_addclosefrom_np(actions, CHILD_SOCKET_FD + count);
#endif
    return errors == 0;
}

typedef struct {
    const char *path; // NULL for a foreign program
    const char *const *arguments;
    int fds[1 + CHILD_MAX_SHARED_FDS]; // the socket's place comes first
    int fd_count;
} launch_t;

// Returns 0 or an errno. A foreign program's last descriptor becomes its standard error.
static int spawn(pid_t *process, const launch_t *launch)
{
    sigset_t blocked;
    if (launch->path) {
        sigfillset(&blocked);
    } else {
        sigemptyset(&blocked);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes,
                             launch->path ? SPAWN_FLAGS : SPAWN_FLAGS | POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    char *const *arguments = (char *const *)launch->arguments;
    const int last_fd = CHILD_SOCKET_FD + launch->fd_count - 1;
    const bool arranged = arrange_fds(&actions, launch->fds, launch->fd_count);
    int error = EMFILE;
    if (arranged && launch->path) {
        error = posix_spawn(process, launch->path, &actions, &attributes, arguments, environ);
    } else if (arranged &&
               posix_spawn_file_actions_adddup2(&actions, CHILD_SOCKET_FD, STDOUT_FILENO) == 0 &&
               posix_spawn_file_actions_adddup2(&actions, last_fd, STDERR_FILENO) == 0) {
        error = posix_spawnp(process, arguments[0], &actions, &attributes, arguments, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

// Returns 0 or an errno.
static int launch_child(child_t *child, launch_t launch)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return errno;
    }
    launch.fds[0] = ends[1];
    pid_t process = 0;
    const int error = spawn(&process, &launch);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        return error;
    }
    *child = (child_t){ .process = process, .socket = ends[0], .started = true };
    return 0;
}

static bool await_announcement(const child_t *child, helper_t helper, const char *path,
                               double patience_s, problem_t *problem)
{
    const announcement_t expected = announcement_of(helper);
    announcement_t heard;
    if (!child_receive(child->socket, &heard, sizeof heard, patience_s)) {
        return FAIL(problem, "the helper program %s did not start; install beamcade again", path);
    }
    if (memcmp(heard.text, expected.text, sizeof heard.text) != 0) {
        return FAIL(problem,
                    "the helper program %s is from another version; install beamcade again", path);
    }
    return true;
}

bool child_start(child_t *child, helper_t helper, const int *shared_fds, size_t shared_count,
                 double patience_s, problem_t *problem)
{
    assert(shared_count <= CHILD_MAX_SHARED_FDS);
    *child = (child_t){ 0 };
    char path[PATH_MAX];
    if (!find_helper(helper.name, path, problem)) {
        return false;
    }
    const char *const arguments[] = { helper.name, NULL };
    launch_t launch = { .path = path, .arguments = arguments, .fd_count = 1 + (int)shared_count };
    for (size_t i = 0; i < shared_count; i++) {
        launch.fds[1 + i] = shared_fds[i];
    }
    const int error = launch_child(child, launch);
    if (error != 0) {
        return FAIL(problem, "cannot run the helper program %s: %s", path, strerror(error));
    }
    if (!await_announcement(child, helper, path, patience_s, problem)) {
        child_stop(child);
        return false;
    }
    return true;
}

bool child_start_foreign(child_t *child, const char *const *arguments, int shared_fd, int error_fd,
                         problem_t *problem)
{
    *child = (child_t){ 0 };
    const launch_t launch = { .arguments = arguments,
                              .fds = { -1, shared_fd, error_fd },
                              .fd_count = 3 };
    const int error = launch_child(child, launch);
    if (error == ENOENT) {
        return FAIL(problem, "the program %s is not on the PATH", arguments[0]);
    }
    if (error != 0) {
        return FAIL(problem, "cannot run the program %s: %s", arguments[0], strerror(error));
    }
    return true;
}

bool child_is_alive(child_t *child)
{
    // waitpid fails if the child has been reaped elsewhere. Its number is then no longer ours.
    if (child->process > 0 && waitpid(child->process, NULL, WNOHANG) != 0) {
        child->process = 0;
    }
    return child->process > 0;
}

void child_stop(child_t *child)
{
    if (child_is_alive(child)) {
        kill(child->process, SIGKILL);
        pid_t ended;
        do {
            ended = waitpid(child->process, NULL, 0);
        } while (ended < 0 && errno == EINTR);
    }
    if (child->started) {
        close(child->socket);
    }
    *child = (child_t){ 0 };
}

bool child_announce(helper_t helper)
{
    const announcement_t announcement = announcement_of(helper);
    return child_send(CHILD_SOCKET_FD, &announcement, sizeof announcement, INFINITY);
}

void child_limit_life(int limit_s)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
    signal(SIGXCPU, SIG_DFL);
    struct rlimit limit;
    getrlimit(RLIMIT_CPU, &limit);
    limit.rlim_cur = (rlim_t)limit_s < limit.rlim_max ? (rlim_t)limit_s : limit.rlim_max;
    setrlimit(RLIMIT_CPU, &limit);
}

// After a send or recv that moved nothing: returns whether to try again.
static bool await_socket(int socket, short event, double patience_s)
{
    if (errno != EAGAIN && errno != EINTR) {
        return false;
    }
    const double end_s = clock_now_s() + patience_s;
    int ready;
    do {
        const int left_ms = (int)fmin(fmax(1000 * (end_s - clock_now_s()), 0), INT_MAX);
        ready = poll(&(struct pollfd){ .fd = socket, .events = event }, 1, left_ms);
    } while (ready < 0 && errno == EINTR);
    return ready > 0;
}

bool child_send_some(int socket, const void *data, size_t size, double patience_s, size_t *sent)
{
    *sent = 0;
    for (;;) {
        const ssize_t count = send(socket, data, size, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count >= 0) {
            *sent = (size_t)count;
            return true;
        }
        const bool is_full = errno == EAGAIN || errno == EINTR;
        if (!await_socket(socket, POLLOUT, patience_s)) {
            return is_full;
        }
    }
}

bool child_send(int socket, const void *data, size_t size, double patience_s)
{
    for (size_t done = 0; done < size;) {
        size_t sent;
        if (!child_send_some(socket, (const char *)data + done, size - done, patience_s, &sent) ||
            sent == 0) {
            return false;
        }
        done += sent;
    }
    return true;
}

bool child_receive_some(int socket, void *data, size_t size, double patience_s, size_t *got)
{
    *got = 0;
    for (;;) {
        const ssize_t count = recv(socket, data, size, MSG_DONTWAIT);
        if (count >= 0) {
            *got = (size_t)count;
            return count > 0;
        }
        const bool is_empty = errno == EAGAIN || errno == EINTR;
        if (!await_socket(socket, POLLIN, patience_s)) {
            return is_empty;
        }
    }
}

bool child_receive(int socket, void *data, size_t size, double patience_s)
{
    for (size_t done = 0; done < size;) {
        size_t got;
        if (!child_receive_some(socket, (char *)data + done, size - done, patience_s, &got) ||
            got == 0) {
            return false;
        }
        done += got;
    }
    return true;
}
