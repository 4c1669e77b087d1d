// open_close.c: the library's functions that open and close an engine.
#include "engine/library/handle.h"
#include "output/pull_sink.h"

static bool make_output(beamcade_t *handle)
{
    output_t *output = &handle->output;
    handle->request.profile = handle->profile;
    if (output_load(output, &handle->request, (output_defaults_t){ 0 }, &handle->error) !=
        RESULT_OK) {
        return false;
    }
    for (size_t i = 0; i < handle->keys.count; i++) {
        if (!output_set(output, handle->keys.items[i], handle->values.items[i], &handle->error)) {
            return false;
        }
    }
    if (!output_finish(output, &handle->request, &handle->error)) {
        return false;
    }
    handle->pulled = output->sink_count == 0;
    if (handle->pulled) {
        output->sinks[output->sink_count++] = (sink_spec_t){ &PULL_SINK_KIND, "beamcade_pull", "" };
    }
    return true;
}

static bool open_engine(beamcade_t *handle)
{
    const engine_desc_t desc = {
        .source = submitted_source_describe(&handle->source, handle->timeout_s),
        .outputs = &handle->output,
        .output_count = 1,
        .sink_options = handle->sink_options,
        .reporter = handle->log.news,
    };
    output_report_default(&handle->output, &desc.reporter);
    engine_t *engine = &handle->engine;
    problem_t problem;
    if (engine_open(engine, &desc, &problem) != RESULT_OK) {
        return false;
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

bool beamcade_open(beamcade_t *engine)
{
    if (!handle_check_state(engine, HANDLE_NEW, __func__)) {
        return false;
    }
    engine->state = HANDLE_CLOSED;
    // Loading may leave words there although it succeeds.
    const problem_t earlier_error = engine->error;
    if (!handle_call(engine, make_output) ||
        !log_open(&engine->log, engine->reporter, &engine->error)) {
        return false;
    }
    bool opened;
    if (output_is_live(&engine->output)) {
        opened = handle_call(engine, open_engine);
    } else {
        opened = handle_call_for_files(engine, open_engine);
    }
    if (!opened) {
        handle_call(engine, close_engine);
        return false;
    }
    engine->error = earlier_error;
    engine->state = HANDLE_OPEN;
    return true;
}

static bool end_and_close(beamcade_t *handle)
{
    engine_t *engine = &handle->engine;
    problem_t kept_by_the_engine;
    if (engine->live) {
        engine->quit = true;
    }
    engine_join(engine, &kept_by_the_engine);
    if (handle->display_lost) {
        engine_fail(engine, &(problem_t){ "the display has gone away" });
    }
    if (!engine->ended) {
        engine_end(engine);
    }
    return close_engine(handle);
}

bool beamcade_close(beamcade_t *engine)
{
    if (engine->state == HANDLE_NEW) {
        // A failure to describe it has more to say.
        if (!engine->error.text[0]) {
            handle_check_state(engine, HANDLE_OPEN, __func__);
        }
        return false;
    }
    if (engine->state == HANDLE_OPEN) {
        engine->closed_well = handle_call(engine, end_and_close);
        engine->state = HANDLE_CLOSED;
    }
    return engine->closed_well;
}
