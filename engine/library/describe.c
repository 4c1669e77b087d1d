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
    beamcade_t *engine = calloc(1, sizeof *engine);
    if (engine) {
        engine->engine.lock = (mutex_t)MUTEX_INITIALIZER; // its figures can be read at any time
        engine->sink_options = SINK_OPTIONS_USUAL;
        engine->timeout_s = LIST_FEED_USUAL_TIMEOUT_S;
        engine->reporter = console_reporter();
    }
    return engine;
}

static void free_words(const word_list_t *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free((void *)list->items[i]);
    }
}

void beamcade_free(beamcade_t *engine)
{
    if (!engine) {
        return;
    }
    if (engine->state == HANDLE_OPEN) {
        beamcade_close(engine);
    }
    free_words(&engine->request.sinks);
    free_words(&engine->keys);
    free_words(&engine->values);
    free(engine->profile);
    free(engine->phosphor);
    free(engine);
}

const char *beamcade_error(const beamcade_t *engine)
{
    return engine->error.text;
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

static bool add_word(word_list_t *list, const char *word, const char *what, problem_t *problem)
{
    char *copy = NULL;
    if (!word) {
        return FAIL(problem, "the %s is NULL", what);
    }
    if (list->count == MAX_WORDS) {
        return FAIL(problem, "there are more than %d %ss", MAX_WORDS, what);
    }
    if (!keep_text(&copy, word, problem)) {
        return false;
    }
    list->items[list->count++] = copy;
    return true;
}

bool beamcade_add_sink(beamcade_t *engine, const char *sink)
{
    sink_spec_t spec;
    if (!handle_check_state(engine, HANDLE_NEW, __func__)) {
        return false;
    }
    if (sink && !sink_spec_parse(&spec, sink, &engine->error)) {
        return false;
    }
    return add_word(&engine->request.sinks, sink, "sink", &engine->error);
}

bool beamcade_set_profile(beamcade_t *engine, const char *profile)
{
    if (!handle_check_state(engine, HANDLE_NEW, __func__)) {
        return false;
    }
    return keep_text(&engine->profile, profile, &engine->error);
}

bool beamcade_set_key(beamcade_t *engine, const char *key, const char *value)
{
    if (!handle_check_state(engine, HANDLE_NEW, __func__) ||
        !add_word(&engine->keys, key, "key", &engine->error)) {
        return false;
    }
    if (!add_word(&engine->values, value, "value", &engine->error)) {
        engine->keys.count--;
        free((void *)engine->keys.items[engine->keys.count]);
        return false;
    }
    return true;
}

static bool is_view_side(int side_px)
{
    return side_px >= VIEW_MIN_PX && side_px <= VIEW_MAX_PX;
}

bool beamcade_set_view(beamcade_t *engine, int width_px, int height_px, const char *phosphor)
{
    if (!handle_check_state(engine, HANDLE_NEW, __func__)) {
        return false;
    }
    if (!is_view_side(width_px) || !is_view_side(height_px)) {
        return FAIL(&engine->error, "a view cannot be %d by %d; its sides are from %d to %d",
                    width_px, height_px, VIEW_MIN_PX, VIEW_MAX_PX);
    }
    if (phosphor && !phosphor_find(phosphor, &engine->error)) {
        return false;
    }
    if (!keep_text(&engine->phosphor, phosphor, &engine->error)) {
        return false;
    }
    engine->sink_options.view =
        (view_desc_t){ .width_px = width_px, .height_px = height_px, .phosphor = engine->phosphor };
    return true;
}

bool beamcade_set_timeout(beamcade_t *engine, double timeout_s)
{
    if (!handle_check_state(engine, HANDLE_NEW, __func__)) {
        return false;
    }
    if (!(timeout_s >= MIN_TIMEOUT_S && timeout_s <= MAX_TIMEOUT_S)) {
        return FAIL(&engine->error, "a timeout cannot be %g s; it is from %g to %g", timeout_s,
                    MIN_TIMEOUT_S, MAX_TIMEOUT_S);
    }
    engine->timeout_s = timeout_s;
    return true;
}

bool beamcade_set_log(beamcade_t *engine, void (*log)(void *context, const char *line),
                      void *context)
{
    if (!handle_check_state(engine, HANDLE_NEW, __func__)) {
        return false;
    }
    engine->reporter = (reporter_t){ log, context };
    return true;
}
