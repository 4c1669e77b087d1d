#include "engine/safety/stop_socket.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/file_system.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/socket.h"

enum { NAME_ATTEMPTS = 100, NAME_BYTES = 48 };

static const char PREFIX[] = "laser-";
static const double REQUEST_PATIENCE_S = 5;

static bool listen_in(stop_listener_t *listener, stop_folder_t folder, problem_t *problem)
{
    char base[PATH_MAX], name[NAME_BYTES];
    if (!stop_folder_path(folder, "", true, base, problem)) {
        return false;
    }
    int fd = NO_SOCKET;
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        snprintf(name, sizeof name, "%s%ld-%d", PREFIX, process_id(), attempt);
        if (local_socket_listen(base, name, &fd) != LOCAL_SOCKET_NAME_TAKEN) {
            break;
        }
    }
    if (fd == NO_SOCKET) {
        return FAIL(problem, "cannot make a socket in %s: %s", base, strerror(errno));
    }
    if (!stop_folder_path(folder, name, false, listener->path, problem)) {
        socket_close(fd);
        return FAIL(problem, "cannot listen on a socket in %s", base);
    }
    listener->fd = fd;
    listener->folder = folder;
    listener->file = file_info_of_link(listener->path);
    return true;
}

// Once its file has been removed, another engine in this process may take the same name.
static bool has_own_file(const stop_listener_t *listener)
{
    return listener->fd != NO_SOCKET &&
           file_info_same_file(file_info_of_link(listener->path), listener->file);
}

static bool start_listening(stop_listener_t *listener, problem_t *problem)
{
    problem_t no_runtime;
    listener->fd = NO_SOCKET;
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
    if (has_own_file(listener)) {
        file_remove(listener->path);
    }
    socket_close(listener->fd);
    for (size_t i = 0; i < listener->caller_count; i++) {
        socket_close(listener->callers[i].fd);
    }
    listener->fd = NO_SOCKET;
    listener->caller_count = 0;
}

bool stop_listener_renew(stop_listener_t *listener, problem_t *problem)
{
    if (has_own_file(listener)) {
        return true;
    }
    socket_close(listener->fd);
    return start_listening(listener, problem);
}

static void drop_caller(stop_listener_t *listener, size_t caller)
{
    stop_caller_t *place = &listener->callers[caller];
    socket_close(place->fd);
    listener->caller_count--;
    memmove(place, place + 1, (listener->caller_count - caller) * sizeof *place);
}

static void accept_callers(stop_listener_t *listener)
{
    while (listener->caller_count < MAX_STOP_CALLERS) {
        const int fd = local_socket_accept(listener->fd);
        if (fd == NO_SOCKET) {
            return;
        }
        listener->callers[listener->caller_count] =
            (stop_caller_t){ .fd = fd, .since_s = clock_now_s() };
        listener->caller_count++;
    }
}

// Returns false if no request is going to come.
static bool read_request(stop_caller_t *caller)
{
    char byte;
    const long got = socket_receive(caller->fd, &byte, 1);
    if (got < 0) {
        return got == SOCKET_NOTHING_YET && clock_now_s() < caller->since_s + REQUEST_PATIENCE_S;
    }
    if (got == 0 || (byte != STOP_REQUEST_STOP && byte != STOP_REQUEST_CLEAR)) {
        return false;
    }
    caller->request = (stop_request_t)byte;
    caller->since_s = clock_now_s();
    caller->is_new = true;
    caller->gave_up = socket_receive(caller->fd, &byte, 1) == 0;
    return true;
}

void stop_listener_wait(stop_listener_t *listener, int wait_ms)
{
    const bool has_room = listener->caller_count < MAX_STOP_CALLERS;
    int fds[1 + MAX_STOP_CALLERS] = { has_room ? listener->fd : NO_SOCKET };
    for (size_t i = 0; i < listener->caller_count; i++) {
        stop_caller_t *caller = &listener->callers[i];
        fds[1 + i] = caller->request ? NO_SOCKET : caller->fd;
        caller->is_new = false;
    }
    socket_wait(fds, 1 + listener->caller_count, wait_ms);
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
    socket_send(listener->callers[caller].fd, line, strlen(line));
    drop_caller(listener, caller);
}

// One request on its way to every socket in a folder.
typedef struct {
    stop_calls_t *calls;
    stop_request_t request;
    char folder[PATH_MAX];
    bool out_of_memory;
} folder_call_t;

static void call_socket(void *context, const char *name)
{
    folder_call_t *call = context;
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0) {
        return;
    }
    int fd;
    if (local_socket_connect(call->folder, name, &fd) == LOCAL_SOCKET_NO_LISTENER) {
        // Its program was killed.
        char path[PATH_MAX];
        problem_t too_long;
        if (path_beside(call->folder, name, path, &too_long)) {
            file_remove(path);
        }
        return;
    }
    if (fd != NO_SOCKET) {
        const char byte = (char)call->request;
        socket_send(fd, &byte, 1);
    }
    stop_calls_t *calls = call->calls;
    if (!ARRAY_RESERVE(calls->calls, calls->capacity, calls->count + 1)) {
        socket_close(fd);
        call->out_of_memory = true;
        return;
    }
    calls->calls[calls->count++] =
        (stop_call_t){ .fd = fd, .process = strtol(name + strlen(PREFIX), NULL, 10) };
}

static bool call_folder(stop_calls_t *calls, stop_folder_t folder, stop_request_t request,
                        problem_t *problem)
{
    folder_call_t call = { .calls = calls, .request = request };
    problem_t unusable;
    if (!stop_folder_path(folder, "", false, call.folder, &unusable)) {
        return true; // no program can be listening there
    }
    if (!folder_list(call.folder, call_socket, &call)) {
        return FAIL(problem, "cannot look for running lasers in %s: %s", call.folder,
                    strerror(errno));
    }
    if (call.out_of_memory) {
        return FAIL(problem, "out of memory");
    }
    return true;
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
    if (socket_receive(fd, line, sizeof line - 1) <= 0) {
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
        const double left_s = end_s - clock_now_s();
        const int wait_ms = left_s > 0 ? (int)(1000 * left_s) : 0;
        if (call->fd != NO_SOCKET && socket_wait(&call->fd, 1, wait_ms)) {
            call->answer = read_answer(call->fd);
        }
    }
}

void stop_calls_free(stop_calls_t *calls)
{
    for (size_t i = 0; i < calls->count; i++) {
        socket_close(calls->calls[i].fd);
    }
    free(calls->calls);
    *calls = (stop_calls_t){ 0 };
}
