#include <string.h>

#include "engine/file_room.h"
#include "engine/run_state.h"
#include "engine/warnings.h"

static void say_labelled(void *context, const char *text)
{
    const label_t *label = context;
    report(label->reporter, "%s: %s", label->label, text);
}

static void open_sound(run_t *run)
{
    const run_desc_t *desc = run->desc;
    const char *choice = desc->options->sound, *beam_devices[MAX_OUTPUTS * MAX_SINKS];
    sound_desc_t sound = { .device = choice,
                           .beam_devices = beam_devices,
                           .reporter = desc->reporter };
    if (!run->live || !desc->sounds || (choice && strcmp(choice, "off") == 0)) {
        return;
    }
    for (size_t s = 0; s < desc->output_count; s++) {
        for (size_t o = 0; o < desc->outputs[s].sink_count; o++) {
            if (desc->outputs[s].sinks[o].kind == SINK_AUDIO) {
                beam_devices[sound.beam_device_count++] = desc->outputs[s].sinks[o].name;
            }
        }
    }
    run->context.sound = sound_open(&sound, &run->sound_problem);
}

static bool open_source(run_t *run, problem_t *problem)
{
    const run_desc_t *desc = run->desc;
    source_t source = { 0 };
    run->context = (source_context_t){
        .rig = &desc->outputs[0].rig,
        .live = run->live,
        .one_pass = run->one_pass,
        .input = run->live ? controls_feed(&run->ui.controls) : (input_feed_t){ 0 },
        .key_names = run->live ? &run->ui.controls.keymap.names : NULL,
        .reporter = desc->reporter,
    };
    open_sound(run);
    if (!desc->open_source(&source, desc->argument, &run->context, problem)) {
        return false;
    }
    run->loop.source = source;
    return true;
}

static pipeline_t *add_pipeline(run_t *run, const output_t *output, problem_t *problem)
{
    if (run->loop.pipeline_count == MAX_PIPELINES) {
        problem_set(problem, "there are more than %d devices", MAX_PIPELINES);
        return NULL;
    }
    label_t *label = &run->labels[output - run->desc->outputs];
    *label = (label_t){ output->label, &run->desc->reporter };
    const reporter_t reporter =
        output->label ? (reporter_t){ say_labelled, label } : run->desc->reporter;
    pipeline_t *pipeline = &run->pipelines[run->loop.pipeline_count++];
    return pipeline_init(pipeline, output, run->desc->options->seconds, reporter, problem)
               ? pipeline
               : NULL;
}

static sink_desc_t describe_sink(const run_t *run, const pipeline_t *pipeline,
                                 const sink_spec_t *spec)
{
    const options_t *options = run->desc->options;
    return (sink_desc_t){ .rig = &pipeline->output->rig,
                          .name = spec->name,
                          .patient = run->desc->unattended,
                          .view = options->view,
                          .video_fps = options->video_fps,
                          .ilda_format = options->ilda_format,
                          .reporter = pipeline->reporter };
}

static bool open_rider(run_t *run, pipeline_t *pipeline, const sink_spec_t *spec,
                       problem_t *problem)
{
    rider_t rider = { .skips_repeats = run->one_pass && spec->kind == SINK_VEC };
    const sink_desc_t desc = describe_sink(run, pipeline, spec);
    bool opened;
    if (spec->kind == SINK_WINDOW) {
        opened = ui_open_window(&run->ui, &pipeline->output->rig, &rider.sink, problem);
    } else {
        opened = run_files_open(&run->files, spec, &desc, &rider.sink, problem);
    }
    if (opened) {
        pipeline->sinks[pipeline->sink_count++] = rider;
    }
    return opened;
}

static bool open_device(run_t *run, pipeline_t *pipeline, const sink_spec_t *spec,
                        problem_t *problem)
{
    sink_t sink;
    const sink_desc_t desc = describe_sink(run, pipeline, spec);
    if (!spec->open(&sink, &desc, problem)) {
        return false;
    }
    pipeline_set_device(pipeline, sink, spec->spec, run->loop.interlock);
    return true;
}

// Devices come last, so that nothing is heard or lit if a file cannot be written.
static bool open_outputs(run_t *run, problem_t *problem)
{
    const run_desc_t *desc = run->desc;
    for (const output_t *s = desc->outputs; s < desc->outputs + desc->output_count; s++) {
        pipeline_t *pipeline = add_pipeline(run, s, problem);
        for (const sink_spec_t *o = s->sinks; pipeline && o < s->sinks + s->sink_count; o++) {
            pipeline = sink_is_device(o) || open_rider(run, pipeline, o, problem) ? pipeline : NULL;
        }
        if (!pipeline) {
            return false;
        }
    }
    if (run->live && !desc->unattended) {
        ui_open_keys_window(&run->ui, &desc->outputs[0].rig);
    }
    for (size_t i = 0; i < desc->output_count; i++) {
        const output_t *s = &desc->outputs[i];
        for (const sink_spec_t *o = s->sinks; o < s->sinks + s->sink_count; o++) {
            if (!sink_is_device(o)) {
                continue;
            }
            pipeline_t *pipeline =
                run->pipelines[i].device.ops ? add_pipeline(run, s, problem) : &run->pipelines[i];
            if (!pipeline || !open_device(run, pipeline, o, problem)) {
                return false;
            }
        }
    }
    return true;
}

static bool has_live_laser(const run_desc_t *desc)
{
    for (const output_t *s = desc->outputs; s < desc->outputs + desc->output_count; s++) {
        for (size_t i = 0; i < s->sink_count; i++) {
            if (s->rig.kind == RIG_LASER && sink_is_device(&s->sinks[i])) {
                return true;
            }
        }
    }
    return false;
}

static bool open_interlock(run_t *run, problem_t *problem)
{
    const options_t *options = run->desc->options;
    if (!has_live_laser(run->desc)) {
        return true;
    }
    const stop_marks_t marks = options->stop_marks ? *options->stop_marks : stop_marks_read();
    if (!interlock_open(&run->interlock, options->arm, &marks, run->desc->reporter, problem)) {
        return false;
    }
    run->loop.interlock = &run->interlock;
    return true;
}

static bool check_room(const run_t *run, problem_t *problem)
{
    const run_desc_t *desc = run->desc;
    const double seconds = run->one_pass ? run->loop.source.length_s : desc->options->seconds;
    for (size_t i = 0; i < desc->output_count; i++) {
        if (!check_file_room(&desc->outputs[i], desc->options, seconds, run->live, &desc->reporter,
                             problem)) {
            return false;
        }
    }
    return true;
}

bool run_open(run_t *run, problem_t *problem)
{
    const run_desc_t *desc = run->desc;
    if (!open_interlock(run, problem)) {
        return false;
    }
    if (run->live && !ui_init(&run->ui, desc->options, desc->reporter, problem)) {
        return false;
    }
    if (!open_source(run, problem) || !check_room(run, problem) ||
        !run_files_open_stats(&run->files, desc->options->stats, problem) ||
        !open_outputs(run, problem)) {
        return false;
    }
    // Only now, so that a start that fails has just its one message.
    for (size_t i = 0; i < desc->output_count; i++) {
        warn_about_output(&desc->outputs[i], &run->pipelines[i].reporter);
    }
    if (!run->context.sound && run->sound_problem.text[0]) {
        report(&desc->reporter, "%s", run->sound_problem.text);
    }
    if (desc->options->arm && run->live && !run->loop.interlock) {
        report(&desc->reporter, "warning: --arm does nothing, since no output is a live laser; a "
                                "laser on a sound card needs a laser's --profile to be guarded");
    }
    return true;
}
