#include "input/script/script.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/socket.h"

enum { QUIT_POLL_MS = 5 };

// The helper keeps its own limits. This one is for a helper that cannot, or a disk that hangs.
static const double PATIENCE_S = 60;

// It is sending, or about to: no script runs meanwhile.
static const double MESSAGE_PATIENCE_S = 10;

void script_stop(script_t *script)
{
    child_stop(&script->child);
}

static bool crashed(const script_t *script, problem_t *problem)
{
    return FAIL(problem, "%s: the program that runs it has crashed or was killed", script->path);
}

static bool await_message(script_t *script, double end_s, script_message_t *message,
                          problem_t *problem)
{
    bool has_come = false;
    while (!has_come) {
        if (script->quit && *script->quit) {
            return FAIL(problem, "%s was interrupted", script->path);
        }
        if (clock_now_s() > end_s) {
            return FAIL(problem, "%s has not answered for %.0f s", script->path, PATIENCE_S);
        }
        has_come = socket_wait(&script->child.socket, 1, QUIT_POLL_MS);
    }
    if (!child_receive(script->child.socket, message, sizeof *message, MESSAGE_PATIENCE_S)) {
        return crashed(script, problem);
    }
    return true;
}

// Nothing that the helper says is trusted to keep within an array.
static bool take_status(script_t *script, const script_status_t *status, problem_t *problem)
{
    if (status->sounds.note_count > SCRIPT_MAX_NOTES || status->hint_count > SCRIPT_MAX_HINTS ||
        status->segment_count > SCRIPT_MAX_SEGMENTS) {
        return crashed(script, problem);
    }
    script->status = *status;
    for (size_t i = 0; i < SCRIPT_MAX_HINTS; i++) {
        script->status.hints[i].action[SCRIPT_WORD_BYTES] = '\0';
    }
    return true;
}

static bool take_file(script_t *script, script_file_t *file, problem_t *problem)
{
    file->name[SCRIPT_FILE_NAME_BYTES] = '\0';
    if (!script_files_add(script->files, file)) {
        return FAIL(problem, "%s: it reads more than %d files", script->path, SCRIPT_MAX_FILES);
    }
    return true;
}

static bool take_message(script_t *script, script_message_t *message, problem_t *problem)
{
    const int most_bytes = (int)sizeof message->words.text - 1;
    switch (message->kind) {
    case MESSAGE_DONE:
        return take_status(script, &message->status, problem);
    case MESSAGE_FAILED:
        return FAIL(problem, "%.*s", most_bytes, message->words.text);
    case MESSAGE_SAY:
        report(&script->reporter, "%.*s", most_bytes, message->words.text);
        return true;
    case MESSAGE_FILE:
        return take_file(script, &message->file, problem);
    case MESSAGE_FINDINGS:
        findings_merge(&script->findings, &message->findings);
        return true;
    }
    return crashed(script, problem);
}

static bool take_reply(script_t *script, problem_t *problem)
{
    const double end_s = clock_now_s() + PATIENCE_S;
    script_message_t message;
    do {
        if (!await_message(script, end_s, &message, problem) ||
            !take_message(script, &message, problem)) {
            script_stop(script);
            return false;
        }
    } while (message.kind != MESSAGE_DONE);
    return true;
}

// If the helper has gone, the wait for its reply finds that out, and hears its last words.
static void send_bytes(const script_t *script, const void *bytes, size_t size)
{
    child_send(script->child.socket, bytes, size, MESSAGE_PATIENCE_S);
}

static bool start_helper(script_t *script, const script_setup_t *setup, problem_t *problem)
{
    if (!child_start(&script->child, SCRIPT_HELPER, NULL, 0, MESSAGE_PATIENCE_S, problem)) {
        return false;
    }
    send_bytes(script, setup, sizeof *setup);
    return take_reply(script, problem);
}

bool script_start(script_t *script, const script_setup_t *setup, problem_t *problem)
{
    script_stop(script);
    script->status = (script_status_t){ 0 };
    script->findings = (findings_t){ 0 };
    snprintf(script->path, sizeof script->path, "%s", setup->path);
    if (setup->built_in) {
        return start_helper(script, setup, problem);
    }
    const script_file_t own = { .saves = save_tracker_start(file_info_of(setup->path)) };
    const bool started = start_helper(script, setup, problem);
    // Even a script that could not be read is to be tried again once it is saved.
    script_files_add(script->files, &own);
    return started;
}

bool script_tick(script_t *script, const script_controls_t *controls,
                 const script_surroundings_t *surroundings, problem_t *problem)
{
    const script_request_t request = { REQUEST_TICK, *controls, .surroundings = *surroundings };
    send_bytes(script, &request, sizeof request);
    return take_reply(script, problem);
}

bool script_draw(script_t *script, double time_s, script_art_t art, display_list_t *list,
                 problem_t *problem)
{
    const script_request_t request = { REQUEST_DRAW, .time_s = time_s, .art = art };
    send_bytes(script, &request, sizeof request);
    if (!take_reply(script, problem)) {
        return false;
    }
    const size_t count = script->status.segment_count;
    if (count == 0) {
        return true;
    }
    if (!ARRAY_RESERVE(list->segments, list->capacity, list->count + count) ||
        !child_receive(script->child.socket, list->segments + list->count,
                       count * sizeof(segment_t), MESSAGE_PATIENCE_S)) {
        script_stop(script);
        return crashed(script, problem);
    }
    list->count += count;
    return true;
}

void script_set_params(const script_t *script, const params_t *params)
{
    const script_request_t request = { .kind = REQUEST_PARAMS };
    send_bytes(script, &request, sizeof request);
    send_bytes(script, params, sizeof *params);
}
