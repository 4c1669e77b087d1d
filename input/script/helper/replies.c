#include "input/script/helper/replies.h"

#include <stdlib.h>

enum { MOST_LEVELS_SEARCHED = 200 };

problem_t script_path_before(const runtime_t *runtime, const char *words)
{
    const char *path = runtime->setup.path;
    problem_t whole;
    problem_set(&whole, "%.*s%s", (int)(runtime->file_name - path), path, words);
    return whole;
}

problem_t script_place(const runtime_t *runtime, lua_State *lua)
{
    problem_t place;
    problem_set(&place, "%s:1", runtime->file_name);
    lua_Debug frame;
    for (int level = 0; lua && level < MOST_LEVELS_SEARCHED; level++) {
        if (!lua_getstack(lua, level, &frame) || !lua_getinfo(lua, "Sl", &frame)) {
            break;
        }
        if (frame.source[0] == '@' && frame.currentline > 0) {
            problem_set(&place, "%s:%d", frame.source + 1, frame.currentline);
            break;
        }
    }
    return script_path_before(runtime, place.text);
}

static void send_bytes(runtime_t *runtime, const void *bytes, size_t size)
{
    const sig_atomic_t was_timed = runtime->is_timed;
    runtime->is_timed = false;
    if (!child_send(CHILD_SOCKET_FD, bytes, size, INFINITY)) {
        _Exit(EXIT_FAILURE);
    }
    runtime->is_timed = was_timed;
}

void reply(runtime_t *runtime, const script_message_t *message)
{
    send_bytes(runtime, message, sizeof *message);
}

void reply_done(runtime_t *runtime)
{
    const display_list_t *list = &runtime->easel.list;
    runtime->status.segment_count = runtime->phase == PHASE_DRAW ? list->count : 0;
    reply(runtime, &(script_message_t){ MESSAGE_DONE, .status = runtime->status });
    send_bytes(runtime, list->segments, runtime->status.segment_count * sizeof(segment_t));
}

void reply_warning(lua_State *lua, const char *words)
{
    runtime_t *runtime = runtime_of(lua);
    script_message_t message = { MESSAGE_SAY, .words = script_place(runtime, lua) };
    problem_set(&message.words, "%s: warning: %s", message.words.text, words);
    reply(runtime, &message);
}

void reply_findings(runtime_t *runtime, const findings_t *findings)
{
    findings_merge(&runtime->findings, findings);
    reply(runtime, &(script_message_t){ MESSAGE_FINDINGS, .findings = runtime->findings });
}

void reply_failed(runtime_t *runtime, const problem_t *problem)
{
    runtime->is_timed = false;
    reply(runtime, &(script_message_t){ MESSAGE_FAILED, .words = *problem });
    _Exit(EXIT_FAILURE);
}

void reply_failed_at(runtime_t *runtime, lua_State *lua, const char *cause)
{
    runtime->is_timed = false;
    problem_t problem = script_place(runtime, lua);
    problem_set(&problem, "%s: %s", problem.text, cause);
    reply_failed(runtime, &problem);
}
