// describe.c: the library's functions that make, describe and free an engine.
#include <stdlib.h>
#include <string.h>

#include "engine/library/handle.h"
#include "output/phosphor/phosphors.h"

static const double MIN_TIMEOUT_S = 0.01, MAX_TIMEOUT_S = 86400;

const char *beamcade_version(void)
{
    return BEAMCADE_VERSION;
}

beamcade_t *beamcade_new(void)
{
    beamcade_t *handle = calloc(1, sizeof *handle);
    if (handle) {
        handle->engine.lock = (mutex_t)MUTEX_INITIALIZER; // its figures can be read at any time
        handle->sink_options = SINK_OPTIONS_USUAL;
        handle->timeout_s = LIST_FEED_USUAL_TIMEOUT_S;
        handle->reporter = console_reporter();
    }
    return handle;
}

static void free_request(const output_request_t *request)
{
    for (size_t i = 0; i < request->sinks.count; i++) {
        free((void *)request->sinks.items[i]);
    }
    for (size_t i = 0; i < request->override_count; i++) {
        free((void *)request->overrides[i].value);
    }
}

void beamcade_free(beamcade_t *handle)
{
    if (!handle) {
        return;
    }
    if (handle->state == HANDLE_OPEN) {
        beamcade_close(handle);
    }
    free_request(&handle->request);
    free(handle->profile);
    free(handle->phosphor);
    free(handle);
}

const char *beamcade_error(const beamcade_t *handle)
{
    return handle->error.text;
}

// Replaces a string of the handle's own with a copy of `text`, which may be NULL.
static bool keep_text(char **kept, const char *text, problem_t *problem)
{
    char *copy = NULL;
    if (text) {
        copy = strdup(text);
        if (!copy) {
            return FAIL(problem, "out of memory");
        }
    }
    free(*kept);
    *kept = copy;
    return true;
}

bool beamcade_add_sink(beamcade_t *handle, const char *sink)
{
    word_list_t *sinks = &handle->request.sinks;
    if (!handle_check_state(handle, HANDLE_NEW, __func__)) {
        return false;
    }
    if (!sink) {
        return FAIL(&handle->error, "%s: the sink is NULL", __func__);
    }
    if (sinks->count == MAX_SINKS) {
        return FAIL(&handle->error, "there are more than %d sinks", MAX_SINKS);
    }
    sink_spec_t spec;
    char *copy = NULL;
    if (!sink_spec_parse(&spec, sink, &handle->error) || !keep_text(&copy, sink, &handle->error)) {
        return false;
    }
    sinks->items[sinks->count++] = copy;
    return true;
}

bool beamcade_set_profile(beamcade_t *handle, const char *profile)
{
    if (!handle_check_state(handle, HANDLE_NEW, __func__)) {
        return false;
    }
    return keep_text(&handle->profile, profile, &handle->error);
}

bool beamcade_set_key(beamcade_t *handle, const char *key, const char *value)
{
    if (!handle_check_state(handle, HANDLE_NEW, __func__)) {
        return false;
    }
    if (!key || !value) {
        return FAIL(&handle->error, "%s: the key or its value is NULL", __func__);
    }
    output_request_t *request = &handle->request;
    char *copy = NULL;
    if (!output_request_override(request, key, strlen(key), NULL, "", &handle->error) ||
        !keep_text(&copy, value, &handle->error)) {
        return false;
    }
    request->overrides[request->override_count - 1].value = copy;
    return true;
}

static bool is_view_side(int side_px)
{
    return side_px >= VIEW_MIN_PX && side_px <= VIEW_MAX_PX;
}

bool beamcade_set_view(beamcade_t *handle, int width_px, int height_px, const char *phosphor)
{
    if (!handle_check_state(handle, HANDLE_NEW, __func__)) {
        return false;
    }
    if (!is_view_side(width_px) || !is_view_side(height_px)) {
        return FAIL(&handle->error, "a view cannot be %d by %d; its sides are from %d to %d",
                    width_px, height_px, VIEW_MIN_PX, VIEW_MAX_PX);
    }
    if (phosphor && !phosphor_find(phosphor, &handle->error)) {
        return false;
    }
    if (!keep_text(&handle->phosphor, phosphor, &handle->error)) {
        return false;
    }
    handle->sink_options.view =
        (view_desc_t){ .width_px = width_px, .height_px = height_px, .phosphor = handle->phosphor };
    return true;
}

bool beamcade_set_timeout(beamcade_t *handle, double timeout_s)
{
    if (!handle_check_state(handle, HANDLE_NEW, __func__)) {
        return false;
    }
    if (!(timeout_s >= MIN_TIMEOUT_S && timeout_s <= MAX_TIMEOUT_S)) {
        return FAIL(&handle->error, "a timeout cannot be %g s; it is from %g to %g", timeout_s,
                    MIN_TIMEOUT_S, MAX_TIMEOUT_S);
    }
    handle->timeout_s = timeout_s;
    return true;
}

bool beamcade_set_log(beamcade_t *handle, void (*log)(void *context, const char *line),
                      void *context)
{
    if (!handle_check_state(handle, HANDLE_NEW, __func__)) {
        return false;
    }
    handle->reporter = (reporter_t){ log, context };
    return true;
}
