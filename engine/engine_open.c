#include <string.h>

#include "engine/engine.h"
#include "engine/engine_sound.h"
#include "engine/file_room.h"
#include "engine/path_clashes.h"
#include "engine/shared_pictures.h"
#include "engine/warnings.h"

static bool is_one_pass(const engine_t *engine)
{
    return !engine->live && engine->desc.seconds == 0;
}

static bool has_live_laser(const engine_desc_t *desc)
{
    for (size_t i = 0; i < desc->output_count; i++) {
        if (output_has_live_laser(&desc->outputs[i])) {
            return true;
        }
    }
    return false;
}

static bool open_interlock(engine_t *engine, problem_t *problem)
{
    const engine_desc_t *desc = &engine->desc;
    if (!has_live_laser(desc)) {
        return true;
    }
    const stop_marks_t marks = desc->stop_marks ? *desc->stop_marks : stop_marks_read();
    if (!interlock_open(&engine->interlock_storage, desc->arm, &marks, desc->arming_advice,
                        desc->reporter, problem)) {
        return false;
    }
    engine->interlock = &engine->interlock_storage;
    engine->interlock_is_open = true;
    return true;
}

static bool open_source(engine_t *engine, problem_t *problem)
{
    const engine_desc_t *desc = &engine->desc;
    sound_t *sound = engine->context.sound;
    engine->context = (source_context_t){ .rig = &desc->outputs[0].rig,
                                          .live = engine->live,
                                          .one_pass = is_one_pass(engine),
                                          .input = desc->input,
                                          .sound = sound,
                                          .settings = desc->settings,
                                          .reporter = desc->reporter,
                                          .findings = desc->findings,
                                          .quit = &engine->quit,
                                          .outputs = &engine->output_status };
    source_t source = { 0 };
    if (!desc->source.open(&source, desc->source.argument, &engine->context, problem)) {
        return false;
    }
    engine->source = source;
    return true;
}

static sink_desc_t describe_sink(const engine_t *engine, const output_t *output,
                                 const sink_spec_t *spec, reporter_t reporter)
{
    const engine_desc_t *desc = &engine->desc;
    sink_desc_t sink = { .rig = &output->rig,
                         .name = spec->name,
                         .patient = desc->unattended,
                         .view = desc->sink_options.view,
                         .video_fps = desc->sink_options.video_fps,
                         .ilda_format = desc->sink_options.ilda_format,
                         .reporter = reporter };
    picture_describe(desc, spec, &sink);
    engine_sound_describe(engine, spec, &sink);
    return sink;
}

double engine_length_s(const engine_t *engine)
{
    return is_one_pass(engine) ? engine->source.length_s : engine->desc.seconds;
}

static bool check_room(const engine_t *engine, problem_t *problem)
{
    const engine_desc_t *desc = &engine->desc;
    const double seconds = engine_length_s(engine);
    for (const output_t *o = desc->outputs; o < desc->outputs + desc->output_count; o++) {
        for (const sink_spec_t *spec = o->sinks; spec < o->sinks + o->sink_count; spec++) {
            if (picture_pane(desc, o, spec) > 0) {
                continue;
            }
            const sink_desc_t sink = describe_sink(engine, o, spec, desc->reporter);
            if (!check_file_room(spec->kind, &sink, seconds, engine->live, problem)) {
                return false;
            }
        }
    }
    return true;
}

static void say_labelled(void *context, const char *text)
{
    const output_label_t *label = context;
    report(label->reporter, "%s: %s", label->label, text);
}

static bool add_pipeline(engine_t *engine, size_t output_index, problem_t *problem)
{
    if (engine->pipeline_count == MAX_PIPELINES) {
        return FAIL(problem, "there are more than %d devices", MAX_PIPELINES);
    }
    const output_t *output = &engine->desc.outputs[output_index];
    reporter_t reporter = engine->desc.reporter;
    if (output->label) {
        engine->labels[output_index] = (output_label_t){ output->label, &engine->desc.reporter };
        reporter = (reporter_t){ say_labelled, &engine->labels[output_index] };
    }
    pipeline_t *pipeline = &engine->pipelines[engine->pipeline_count++];
    if (!pipeline_init(pipeline, output, engine->desc.seconds, reporter, problem)) {
        return false;
    }
    pipeline->steady_hz = film_refresh_hz(&engine->desc);
    return true;
}

static bool open_window(engine_t *engine, const sink_kind_t *kind, const sink_desc_t *desc,
                        sink_t *sink, problem_t *problem)
{
    if (!kind->open(sink, desc, problem)) {
        return false;
    }
    engine->window = *sink;
    engine->stats.has_window = true;
    return true;
}

// The sink that an earlier output has opened under this name.
static sink_t find_picture(const engine_t *engine, const char *text)
{
    for (const pipeline_t *pipeline = engine->pipelines;; pipeline++) {
        for (size_t i = 0; i < pipeline->unpaced_count; i++) {
            if (strcmp(pipeline->unpaced[i].text, text) == 0) {
                return pipeline->unpaced[i].sink;
            }
        }
    }
}

static bool open_unpaced_sinks(engine_t *engine, pipeline_t *pipeline, problem_t *problem)
{
    const output_t *output = pipeline->output;
    for (const sink_spec_t *spec = output->sinks; spec < output->sinks + output->sink_count;
         spec++) {
        if (sink_is(spec, SINK_DEVICE)) {
            continue;
        }
        sink_desc_t desc = describe_sink(engine, output, spec, pipeline->reporter);
        if (desc.panes.count > 1) {
            desc.reporter = engine->desc.reporter;
        }
        unpaced_sink_t added = { .text = spec->text,
                                 .skips_repeats = is_one_pass(engine) && sink_is(spec, SINK_LISTS),
                                 .pane = picture_pane(&engine->desc, output, spec) };
        bool opened = true;
        if (added.pane > 0) {
            added.sink = find_picture(engine, spec->text);
        } else if (sink_is(spec, SINK_WINDOW)) {
            opened = open_window(engine, spec->kind, &desc, &added.sink, problem);
        } else {
            opened = file_set_open_sink(&engine->files, spec->kind, &desc, &added.sink, problem);
        }
        if (!opened) {
            return false;
        }
        pipeline->unpaced[pipeline->unpaced_count++] = added;
    }
    return true;
}

// The first takes the output's own pipeline, and each of the others a new one.
static bool open_devices(engine_t *engine, size_t output_index, problem_t *problem)
{
    pipeline_t *pipeline = &engine->pipelines[output_index];
    const output_t *output = pipeline->output;
    for (const sink_spec_t *spec = output->sinks; spec < output->sinks + output->sink_count;
         spec++) {
        if (!sink_is(spec, SINK_DEVICE)) {
            continue;
        }
        if (pipeline->device.ops) {
            if (!add_pipeline(engine, output_index, problem)) {
                return false;
            }
            pipeline = &engine->pipelines[engine->pipeline_count - 1];
        }
        const sink_desc_t desc = describe_sink(engine, output, spec, pipeline->reporter);
        sink_t device;
        if (!spec->kind->open(&device, &desc, problem)) {
            return false;
        }
        pipeline_set_device(pipeline, device, spec->text, engine->interlock);
    }
    return true;
}

// Devices come last, so that nothing is heard or lit if a file cannot be written.
static bool open_sinks(engine_t *engine, problem_t *problem)
{
    for (size_t i = 0; i < engine->desc.output_count; i++) {
        if (!add_pipeline(engine, i, problem) ||
            !open_unpaced_sinks(engine, &engine->pipelines[i], problem)) {
            return false;
        }
    }
    for (size_t i = 0; i < engine->desc.output_count; i++) {
        if (!open_devices(engine, i, problem)) {
            return false;
        }
    }
    return true;
}

static void give_warnings(const engine_t *engine)
{
    const engine_desc_t *desc = &engine->desc;
    for (size_t i = 0; i < desc->output_count; i++) {
        warn_about_output(&desc->outputs[i], &engine->pipelines[i].reporter);
    }
    if (desc->arm && engine->live && !engine->interlock) {
        report(&desc->reporter, "warning: --arm does nothing, since no output is a live laser; a "
                                "laser on a sound card needs a laser's --profile to be guarded");
    }
}

static result_t open_all(engine_t *engine, problem_t *problem)
{
    const engine_desc_t *desc = &engine->desc;
    if (is_one_pass(engine) && !desc->source.ends) {
        return REFUSE(problem, "this would write for ever; say how long with --seconds T");
    }
    if (!check_path_clashes(desc, &engine->quit, problem)) {
        return RESULT_REFUSED;
    }
    const result_t prepared = engine_sound_prepare(engine, problem);
    if (prepared != RESULT_OK) {
        return prepared;
    }
    if (!open_interlock(engine, problem) || !open_source(engine, problem) ||
        !check_room(engine, problem) ||
        !file_set_open_stats(&engine->files, desc->stats_path, problem) ||
        !engine_sound_open_file(engine, engine_length_s(engine), problem) ||
        !open_sinks(engine, problem)) {
        return RESULT_FAILED;
    }
    // Only now, so that a start that fails has just its one message.
    if (!desc->findings) {
        give_warnings(engine);
    }
    engine_sound_open_loudspeaker(engine);
    return RESULT_OK;
}

result_t engine_open(engine_t *engine, const engine_desc_t *desc, problem_t *problem)
{
    engine->desc = *desc;
    engine->live = engine_desc_is_live(desc);
    engine->files.live = engine->live;
    engine->lock = (mutex_t)MUTEX_INITIALIZER;
    const result_t result = open_all(engine, problem);
    if (result == RESULT_OK) {
        engine->failures.reporter = desc->reporter;
    } else {
        engine_fail(engine, problem);
    }
    return result;
}
