// open_close.c: the library's functions that open and close an engine.
#include "engine/library/handle.h"
#include "engine/overlay.h"
#include "output/pull_sink.h"

static const arming_advice_t ARMING_ADVICE = {
    .disarmed_in_window = "laser disarmed: dark until the program arms it",
    .disarmed_in_log = "laser disarmed: beamcade_arm lets it light",
    .to_arm_again = "call beamcade_arm",
};

static bool make_output(beamcade_t *handle)
{
    output_t *output = &handle->output;
    handle->request.profile = handle->profile;
    if (output_make(output, &handle->request, (output_defaults_t){ 0 }, &handle->error) !=
        RESULT_OK) {
        return false;
    }
    // The window's Esc and Delete are read only while lists are being submitted.
    if (output_has_live_laser(output) && output_has_sink(output, SINK_WINDOW) &&
        handle->timeout_s > LIST_FEED_USUAL_TIMEOUT_S) {
        return FAIL(&handle->error,
                    "a live laser with a window can have a timeout of at most %d s, since "
                    "the window's emergency stop is read only in beamcade_submit",
                    LIST_FEED_USUAL_TIMEOUT_S);
    }
    handle->pulled = output->sink_count == 0;
    if (handle->pulled) {
        output->sinks[output->sink_count++] = (sink_spec_t){ &PULL_SINK_KIND, "beamcade_pull", "" };
    }
    return true;
}

// Only the program arms its laser, so that no key can get round a safeguard of its own.
static void obey_window(void *context, window_request_t request)
{
    engine_t *engine = context;
    if (request == WINDOW_CLOSE) {
        engine->quit = true;
    } else if (request != WINDOW_ARM) {
        engine_obey_laser_key(engine, request);
    }
}

static bool open_engine(beamcade_t *handle)
{
    const engine_desc_t desc = {
        .source = submitted_source_describe(&handle->source, handle->timeout_s),
        .outputs = &handle->output,
        .output_count = 1,
        .sink_options = handle->sink_options,
        .arming_advice = &ARMING_ADVICE,
        .reporter = handle->log.news,
    };
    output_report_default(&handle->output, &desc.reporter);
    engine_t *engine = &handle->engine;
    problem_t problem;
    if (engine_open(engine, &desc, &problem) != RESULT_OK) {
        return false;
    }
    window_t *window = engine_window(engine);
    if (window) {
        window_listen(window, (window_listener_t){ obey_window, engine });
    }
    if (engine->live && !handle->pulled) {
        return engine_start(engine, &problem);
    }
    return true;
}

static bool finish_engine(beamcade_t *handle)
{
    return engine_finish(&handle->engine, &handle->error);
}

// The engine's first failure, if it has had one, becomes the error.
static bool close_engine(beamcade_t *handle)
{
    const bool finished = handle_call_for_files(handle, finish_engine);
    engine_close(&handle->engine);
    submitted_source_free(&handle->source);
    log_close(&handle->log);
    return finished;
}

bool beamcade_open(beamcade_t *handle)
{
    if (!handle_check_state(handle, HANDLE_NEW, __func__)) {
        return false;
    }
    handle->state = HANDLE_CLOSED;
    // A description with a part missing, such as a power cap, must not come to life.
    if (handle->error.text[0]) {
        return false;
    }
    if (!handle_call(handle, make_output) ||
        !log_open(&handle->log, handle->reporter, &handle->error)) {
        return false;
    }
    bool opened;
    if (output_is_live(&handle->output)) {
        opened = handle_call(handle, open_engine);
    } else {
        opened = handle_call_for_files(handle, open_engine);
    }
    if (!opened) {
        handle->pulled = false;
        handle_call(handle, close_engine);
        return false;
    }
    handle->error = (problem_t){ "" }; // loading may leave words there although it succeeds
    handle->state = HANDLE_OPEN;
    return true;
}

static bool end_and_close(beamcade_t *handle)
{
    engine_t *engine = &handle->engine;
    problem_t kept_by_the_engine;
    if (engine->live) {
        engine->quit = true;
    }
    window_t *window = engine_window(engine);
    if (window) {
        window_take_events(window); // an emergency stop that is still unread has to be latched
    }
    engine_join(engine, &kept_by_the_engine);
    if (!engine->ended) {
        engine_end(engine);
    }
    return close_engine(handle);
}

bool beamcade_close(beamcade_t *handle)
{
    if (handle->state == HANDLE_NEW) {
        // A failure to describe it has more to say.
        if (!handle->error.text[0]) {
            handle_check_state(handle, HANDLE_OPEN, __func__);
        }
        return false;
    }
    if (handle->state == HANDLE_OPEN) {
        handle->closed_well = handle_call(handle, end_and_close);
        handle->state = HANDLE_CLOSED;
    }
    return handle->closed_well;
}
