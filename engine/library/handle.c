#include "engine/library/handle.h"

#include "base/c_locale.h"

bool handle_check_state(beamcade_t *handle, handle_state_t state, const char *function)
{
    static const char *const STATES[] = { [HANDLE_NEW] = "is not open yet",
                                          [HANDLE_OPEN] = "is already open",
                                          [HANDLE_CLOSED] = "is closed, or failed to open" };
    if (handle->state != state) {
        return FAIL(&handle->error, "%s: the engine %s", function, STATES[handle->state]);
    }
    return true;
}

bool handle_call(beamcade_t *handle, handle_work_t *work)
{
    const c_locale_t locale = c_locale_enter();
    const bool done = work(handle);
    c_locale_leave(locale);
    return done;
}

typedef struct {
    beamcade_t *handle;
    handle_work_t *work;
    bool done;
} file_work_t;

static void do_file_work(void *argument)
{
    file_work_t *call = argument;
    call->done = call->work(call->handle);
}

bool handle_call_for_files(beamcade_t *handle, handle_work_t *work)
{
    file_work_t call = { handle, work, .done = false };
    thread_t thread;
    problem_t no_thread;
    if (!thread_start(&thread, "library-files", do_file_work, &call, &no_thread)) {
        return handle_call(handle, work); // a laser must still be closed
    }
    thread_join(&thread);
    return call.done;
}
