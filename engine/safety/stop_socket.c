#include "engine/safety/stop_socket.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/array.h"
#include "base/clock.h"

enum { NAME_ATTEMPTS = 100, NAME_BYTES = 48, BACKLOG = 128 };

static const char PREFIX[] = "laser-";
static const double REQUEST_PATIENCE_S = 5;

typedef enum { SOCKET_BIND, SOCKET_CONNECT } socket_use_t;

static void never_block(int fd)
{
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    fcntl(fd, F_SETFL, O_NONBLOCK);
}

// Returns the socket, or -1 with errno set.
static int open_socket(const char *folder, const char *name, socket_use_t use)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    const int size = sizeof address.sun_path;
    int folder_fd = -1;
    // An address holds about 100 bytes, so a deep folder is reached through its descriptor.
    if (snprintf(address.sun_path, sizeof address.sun_path, "%s%s", folder, name) >= size) {
        folder_fd = open(folder, O_RDONLY | O_CLOEXEC);
        snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%.60s", folder_fd,
                 name);
    }
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    int result = -1;
    if (fd >= 0) {
        never_block(fd);
        if (use == SOCKET_BIND) {
            result = bind(fd, (struct sockaddr *)&address, sizeof address);
        } else {
            result = connect(fd, (struct sockaddr *)&address, sizeof address);
        }
    }
    const int cause = errno;
    if (fd >= 0 && result != 0) {
        close(fd);
        fd = -1;
    }
    if (folder_fd >= 0) {
        close(folder_fd);
    }
    errno = cause;
    return fd;
}

static bool listen_in(stop_listener_t *listener, stop_folder_t folder, problem_t *problem)
{
    char base[PATH_MAX], name[NAME_BYTES];
    if (!stop_folder_path(folder, "", true, base, problem)) {
        return false;
    }
    int fd = -1;
    errno = EADDRINUSE;
    for (int attempt = 0; fd < 0 && errno == EADDRINUSE && attempt < NAME_ATTEMPTS; attempt++) {
        snprintf(name, sizeof name, "%s%ld-%d", PREFIX, (long)getpid(), attempt);
        fd = open_socket(base, name, SOCKET_BIND);
    }
    if (fd < 0) {
        return FAIL(problem, "cannot make a socket in %s: %s", base, strerror(errno));
    }
    if (listen(fd, BACKLOG) != 0 ||
        !stop_folder_path(folder, name, false, listener->path, problem)) {
        close(fd);
        return FAIL(problem, "cannot listen on a socket in %s", base);
    }
    listener->fd = fd;
    listener->folder = folder;
    return true;
}

static bool start_listening(stop_listener_t *listener, problem_t *problem)
{
    problem_t no_runtime;
    listener->fd = -1;
    if (listen_in(listener, STOP_FOLDER_RUNTIME, &no_runtime)) {
        return true;
    }
    if (listen_in(listener, STOP_FOLDER_TMP, problem)) {
        return true;
    }
    return FAIL(problem, "%s; %s", no_runtime.text, problem->text);
}

bool stop_listener_open(stop_listener_t *listener, problem_t *problem)
{
    listener->caller_count = 0;
    return start_listening(listener, problem);
}

void stop_listener_close(stop_listener_t *listener)
{
    if (listener->fd >= 0) {
        unlink(listener->path);
        close(listener->fd);
    }
    for (size_t i = 0; i < listener->caller_count; i++) {
        close(listener->callers[i].fd);
    }
    listener->fd = -1;
    listener->caller_count = 0;
}

bool stop_listener_renew(stop_listener_t *listener, problem_t *problem)
{
    struct stat info;
    if (listener->fd >= 0) {
        if (lstat(listener->path, &info) == 0) {
            return true;
        }
        close(listener->fd);
    }
    return start_listening(listener, problem);
}

static void drop_caller(stop_listener_t *listener, size_t caller)
{
    stop_caller_t *place = &listener->callers[caller];
    close(place->fd);
    listener->caller_count--;
    memmove(place, place + 1, (listener->caller_count - caller) * sizeof *place);
}

static void accept_callers(stop_listener_t *listener)
{
    while (listener->caller_count < MAX_STOP_CALLERS) {
        const int fd = accept(listener->fd, NULL, NULL);
        if (fd < 0) {
            return;
        }
        never_block(fd);
        listener->callers[listener->caller_count] =
            (stop_caller_t){ .fd = fd, .since_s = clock_now_s() };
        listener->caller_count++;
    }
}

// Returns false if no request is going to come.
static bool read_request(stop_caller_t *caller)
{
    char byte;
    const ssize_t got = recv(caller->fd, &byte, 1, 0);
    if (got < 0) {
        return errno == EAGAIN && clock_now_s() < caller->since_s + REQUEST_PATIENCE_S;
    }
    if (got == 0 || (byte != STOP_REQUEST_STOP && byte != STOP_REQUEST_CLEAR)) {
        return false;
    }
    caller->request = (stop_request_t)byte;
    caller->since_s = clock_now_s();
    caller->is_new = true;
    caller->gave_up = recv(caller->fd, &byte, 1, 0) == 0;
    return true;
}

void stop_listener_wait(stop_listener_t *listener, int wait_ms)
{
    const bool has_room = listener->caller_count < MAX_STOP_CALLERS;
    struct pollfd fds[1 + MAX_STOP_CALLERS] = { { has_room ? listener->fd : -1, POLLIN, 0 } };
    for (size_t i = 0; i < listener->caller_count; i++) {
        stop_caller_t *caller = &listener->callers[i];
        fds[1 + i] = (struct pollfd){ caller->request ? -1 : caller->fd, POLLIN, 0 };
        caller->is_new = false;
    }
    poll(fds, (nfds_t)(1 + listener->caller_count), wait_ms);
    accept_callers(listener);
    for (size_t i = 0; i < listener->caller_count;) {
        if (listener->callers[i].request || read_request(&listener->callers[i])) {
            i++;
        } else {
            drop_caller(listener, i);
        }
    }
}

void stop_listener_answer(stop_listener_t *listener, size_t caller, const stop_answer_t *answer)
{
    char line[sizeof answer->reason.text + 32];
    snprintf(line, sizeof line, "%c %u %s\n", answer->outcome, answer->lasers, answer->reason.text);
    send(listener->callers[caller].fd, line, strlen(line), MSG_NOSIGNAL);
    drop_caller(listener, caller);
}

static bool call_program(stop_calls_t *calls, const char *base, const char *name,
                         stop_request_t request, int folder_fd)
{
    const int fd = open_socket(base, name, SOCKET_CONNECT);
    if (fd < 0 && (errno == ECONNREFUSED || errno == ENOENT)) {
        unlinkat(folder_fd, name, 0); // its program was killed
        return true;
    }
    if (fd >= 0) {
        const char byte = (char)request;
        send(fd, &byte, 1, MSG_NOSIGNAL);
    }
    if (!ARRAY_RESERVE(calls->calls, calls->capacity, calls->count + 1)) {
        if (fd >= 0) {
            close(fd);
        }
        return false;
    }
    calls->calls[calls->count] =
        (stop_call_t){ .fd = fd, .process = strtol(name + strlen(PREFIX), NULL, 10) };
    calls->count++;
    return true;
}

static bool call_folder(stop_calls_t *calls, stop_folder_t folder, stop_request_t request,
                        problem_t *problem)
{
    char base[PATH_MAX];
    problem_t unusable;
    if (!stop_folder_path(folder, "", false, base, &unusable)) {
        return true; // no program can be listening there
    }
    DIR *entries = opendir(base);
    if (!entries) {
        return FAIL(problem, "cannot look for running lasers in %s: %s", base, strerror(errno));
    }
    bool recorded = true;
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        if (strncmp(entry->d_name, PREFIX, strlen(PREFIX)) == 0) {
            recorded &= call_program(calls, base, entry->d_name, request, dirfd(entries));
        }
    }
    closedir(entries);
    return recorded || FAIL(problem, "out of memory");
}

bool stop_calls_send(stop_calls_t *calls, stop_request_t request, problem_t *problem)
{
    const bool runtime_called = call_folder(calls, STOP_FOLDER_RUNTIME, request, problem);
    const bool tmp_called = call_folder(calls, STOP_FOLDER_TMP, request, problem);
    return runtime_called && tmp_called;
}

// The line is sent in one piece, which is far smaller than a socket's buffer.
static stop_answer_t read_answer(int fd)
{
    stop_answer_t answer = { .outcome = STOP_PROGRAM_ENDED };
    char line[sizeof answer.reason.text + 32] = "";
    if (recv(fd, line, sizeof line - 1, 0) <= 0) {
        return answer;
    }
    char *reason;
    const bool is_known =
        line[0] == STOP_DONE || line[0] == STOP_CLEARED || line[0] == STOP_DARK_UNLATCHED;
    answer.outcome = is_known ? (stop_outcome_t)line[0] : STOP_FAILED;
    answer.lasers = (unsigned)strtoul(line + 1, &reason, 10);
    reason += strspn(reason, " ");
    problem_set(&answer.reason, "%.*s", (int)strcspn(reason, "\n"), reason);
    return answer;
}

void stop_calls_collect(stop_calls_t *calls, double patience_s)
{
    const double end_s = clock_now_s() + patience_s;
    for (size_t i = 0; i < calls->count; i++) {
        stop_call_t *call = &calls->calls[i];
        struct pollfd answered = { .fd = call->fd, .events = POLLIN };
        const double left_s = end_s - clock_now_s();
        if (call->fd >= 0 && poll(&answered, 1, left_s > 0 ? (int)(1000 * left_s) : 0) > 0) {
            call->answer = read_answer(call->fd);
        }
    }
}

void stop_calls_free(stop_calls_t *calls)
{
    for (size_t i = 0; i < calls->count; i++) {
        if (calls->calls[i].fd >= 0) {
            close(calls->calls[i].fd);
        }
    }
    free(calls->calls);
    *calls = (stop_calls_t){ 0 };
}
