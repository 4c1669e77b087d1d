#include "engine/engine.h"
#include "engine/engine_sound.h"

void engine_fail(engine_t *engine, const problem_t *problem)
{
    failures_add(&engine->failures, problem);
}

void engine_close_devices(engine_t *engine)
{
    for (size_t i = 0; i < engine->pipeline_count; i++) {
        pipeline_close_device(&engine->pipelines[i], &engine->failures);
    }
    if (engine->interlock_is_open) {
        interlock_close(engine->interlock);
        engine->interlock_is_open = false;
    }
}

static void close_source(engine_t *engine, bool keep)
{
    problem_t problem;
    const source_t source = engine->source;
    engine->source = (source_t){ 0 };
    if (source.ops && !source.ops->close(source.self, keep, &problem)) {
        engine_fail(engine, &problem);
    }
}

// What will not be kept is not worth waiting for.
static void end_files(engine_t *engine)
{
    if (!engine->live && engine->failures.any) {
        file_set_cut_short(&engine->files);
        return;
    }
    problem_t problem;
    const double length_s = engine_stats(engine).totals.seconds;
    if (engine->files.count > 0 && !engine_sound_record(engine, length_s, true, &problem)) {
        engine_fail(engine, &problem);
    }
}

// A game's score and replay come before the files, which may be slow.
bool engine_finish(engine_t *engine, problem_t *problem)
{
    failures_t *failures = &engine->failures;
    const bool played = engine->ended && (engine->live || !engine->quit);
    engine_close_devices(engine);
    end_files(engine);
    file_set_close_sinks(&engine->files, failures);
    if (!engine->live && failures->any) {
        // They may have filled the disk that the replay needs.
        file_set_close(&engine->files, NULL, failures);
    }
    close_source(engine, played);
    const bool keep = engine->live ? played : !failures->any;
    const stats_t stats = engine_stats(engine);
    file_set_close(&engine->files, keep ? &stats : NULL, failures);
    if (failures->any) {
        *problem = failures->first;
        return false;
    }
    return true;
}

void engine_close(engine_t *engine)
{
    sound_close(engine->context.sound);
    engine->context.sound = NULL;
    if (engine->window.ops) {
        problem_t cannot_fail;
        engine->window.ops->close(engine->window.self, &cannot_fail);
        engine->window = (sink_t){ 0 };
    }
    // A stop may have come while the devices were closing.
    if (engine->ended && engine->interlock) {
        interlock_announce(engine->interlock);
    }
    for (size_t i = 0; i < engine->pipeline_count; i++) {
        pipeline_free(&engine->pipelines[i]);
    }
    engine->pipeline_count = 0;
    display_list_free(&engine->last.picture.list);
}

void engine_hurry(engine_t *engine)
{
    file_set_cut_short(&engine->files);
}

void engine_abandon(engine_t *engine)
{
    file_set_abandon(&engine->files);
}
