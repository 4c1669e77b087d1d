#include <string.h>

#include "app/beam/file_room.h"
#include "app/beam/run_state.h"
#include "app/beam/warnings.h"

static void say_labelled(void *context, const char *text)
{
    const label_t *label = context;
    report(label->reporter, "%s: %s", label->label, text);
}

static void open_sound(run_t *run)
{
    const run_desc_t *desc = run->desc;
    const char *choice = desc->options->sound, *beam_devices[MAX_STATIONS * MAX_OUTPUTS];
    sound_desc_t sound = { .device = choice,
                           .beam_devices = beam_devices,
                           .reporter = desc->reporter };
    if (!run->live || !desc->sounds || (choice && strcmp(choice, "off") == 0)) {
        return;
    }
    for (size_t s = 0; s < desc->station_count; s++) {
        for (size_t o = 0; o < desc->stations[s].output_count; o++) {
            if (desc->stations[s].outputs[o].kind == OUTPUT_AUDIO) {
                beam_devices[sound.beam_device_count++] = desc->stations[s].outputs[o].name;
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
        .rig = &desc->stations[0].rig,
        .live = run->live,
        .one_pass = run->one_pass,
        .input = run->live ? controls_feed(&run->desk.controls) : (input_feed_t){ 0 },
        .key_names = run->live ? &run->desk.controls.keymap.names : NULL,
        .reporter = desc->reporter,
    };
    open_sound(run);
    if (!desc->open_source(&source, desc->argument, &run->context, problem)) {
        return false;
    }
    run->loop.source = source;
    return true;
}

static lane_t *add_lane(run_t *run, const station_t *station, problem_t *problem)
{
    if (run->loop.lane_count == MAX_LANES) {
        problem_set(problem, "there are more than %d devices", MAX_LANES);
        return NULL;
    }
    label_t *label = &run->labels[station - run->desc->stations];
    *label = (label_t){ station->label, &run->desc->reporter };
    const reporter_t reporter =
        station->label ? (reporter_t){ say_labelled, label } : run->desc->reporter;
    lane_t *lane = &run->lanes[run->loop.lane_count++];
    return lane_init(lane, station, run->desc->options->seconds, reporter, problem) ? lane : NULL;
}

static sink_desc_t describe_sink(const run_t *run, const lane_t *lane, const output_t *output)
{
    const options_t *options = run->desc->options;
    return (sink_desc_t){ .rig = &lane->station->rig,
                          .name = output->name,
                          .patient = run->desc->unattended,
                          .view = options->view,
                          .video_fps = options->video_fps,
                          .ilda_format = options->ilda_format,
                          .reporter = lane->reporter };
}

static bool open_rider(run_t *run, lane_t *lane, const output_t *output, problem_t *problem)
{
    rider_t rider = { .skips_repeats = run->one_pass && output->kind == OUTPUT_VEC };
    const sink_desc_t desc = describe_sink(run, lane, output);
    bool opened;
    if (output->kind == OUTPUT_WINDOW) {
        opened = desk_open_window(&run->desk, &lane->station->rig, &rider.sink, problem);
    } else {
        opened = run_files_open(&run->files, output, &desc, &rider.sink, problem);
    }
    if (opened) {
        lane->riders[lane->rider_count++] = rider;
    }
    return opened;
}

static bool open_device(run_t *run, lane_t *lane, const output_t *output, problem_t *problem)
{
    sink_t sink;
    const sink_desc_t desc = describe_sink(run, lane, output);
    if (!output->open(&sink, &desc, problem)) {
        return false;
    }
    lane_set_device(lane, sink, output->spec, run->loop.interlock);
    return true;
}

// Devices come last, so that nothing is heard or lit if a file cannot be written.
static bool open_outputs(run_t *run, problem_t *problem)
{
    const run_desc_t *desc = run->desc;
    for (const station_t *s = desc->stations; s < desc->stations + desc->station_count; s++) {
        lane_t *lane = add_lane(run, s, problem);
        for (const output_t *o = s->outputs; lane && o < s->outputs + s->output_count; o++) {
            lane = output_is_device(o) || open_rider(run, lane, o, problem) ? lane : NULL;
        }
        if (!lane) {
            return false;
        }
    }
    if (run->live && !desc->unattended) {
        desk_open_keys_window(&run->desk, &desc->stations[0].rig);
    }
    for (size_t i = 0; i < desc->station_count; i++) {
        const station_t *s = &desc->stations[i];
        for (const output_t *o = s->outputs; o < s->outputs + s->output_count; o++) {
            if (!output_is_device(o)) {
                continue;
            }
            lane_t *lane = run->lanes[i].device.ops ? add_lane(run, s, problem) : &run->lanes[i];
            if (!lane || !open_device(run, lane, o, problem)) {
                return false;
            }
        }
    }
    return true;
}

static bool has_live_laser(const run_desc_t *desc)
{
    for (const station_t *s = desc->stations; s < desc->stations + desc->station_count; s++) {
        for (size_t i = 0; i < s->output_count; i++) {
            if (s->rig.kind == RIG_LASER && output_is_device(&s->outputs[i])) {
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
    for (size_t i = 0; i < desc->station_count; i++) {
        if (!check_file_room(&desc->stations[i], desc->options, seconds, run->live, &desc->reporter,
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
    if (run->live && !desk_init(&run->desk, desc->options, desc->reporter, problem)) {
        return false;
    }
    if (!open_source(run, problem) || !check_room(run, problem) ||
        !run_files_open_stats(&run->files, desc->options->stats, problem) ||
        !open_outputs(run, problem)) {
        return false;
    }
    // Only now, so that a start that fails has just its one message.
    for (size_t i = 0; i < desc->station_count; i++) {
        warn_about_station(&desc->stations[i], &run->lanes[i].reporter);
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
