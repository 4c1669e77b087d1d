#include "app/beam/run.h"

#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/beam/file_room.h"
#include "app/beam/loop.h"
#include "app/beam/path_clashes.h"
#include "app/beam/run_files.h"
#include "app/beam/warnings.h"
#include "app/beam/watch.h"
#include "app/desk/desk.h"
#include "output/clock.h"

enum { MAX_LANES = MAX_LASERS, ABANDON_WITHIN_S = 2 };
static const double WAIT_S = 0.002, PROGRESS_EVERY_S = 2;

// Puts a station's label before its messages.
typedef struct {
    const char *label;
    const reporter_t *reporter;
} label_t;

typedef struct {
    const run_desc_t *desc;
    bool live, one_pass;
    watch_t watch;
    interlock_t interlock;
    desk_t desk;
    source_context_t context;
    problem_t sound_problem;
    label_t labels[MAX_STATIONS];
    lane_t lanes[MAX_LANES];
    run_files_t files;
    stats_t stats;
    beam_loop_t loop;
    atomic_bool saving_claimed; // by the main thread, or by the watch if that one is stuck
} run_t;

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

static bool open_all(run_t *run, problem_t *problem)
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

static void wait_for_files(run_t *run)
{
    const double seconds = run->desc->options->seconds;
    for (double due_s = clock_now_s() + PROGRESS_EVERY_S; !run->loop.finished;) {
        clock_sleep_s(WAIT_S);
        if (clock_now_s() < due_s) {
            continue;
        }
        due_s += PROGRESS_EVERY_S;
        const double done_s = beam_loop_status(&run->loop).time_s;
        if (seconds > 0) {
            report(&run->desc->reporter, "%.0f%%: %.1f of %g s", 100 * done_s / seconds, done_s,
                   seconds);
        } else {
            report(&run->desc->reporter, "%.1f s so far", done_s);
        }
    }
}

// A show's devices go on without the window, but a game has lost its keys.
static bool outlasts_display(const run_t *run)
{
    bool has_device = false;
    for (size_t i = 0; i < run->loop.lane_count; i++) {
        has_device |= run->lanes[i].device.ops != NULL;
    }
    return has_device && run->desc->unattended;
}

static bool play(run_t *run, problem_t *problem)
{
    const bool outlasts = outlasts_display(run);
    bool has_display = true;
    pthread_t beam_thread;
    if (pthread_create(&beam_thread, NULL, beam_loop_run, &run->loop) != 0) {
        return FAIL(problem, "cannot start a thread");
    }
    if (run->live) {
        has_display = desk_attend(&run->desk, &run->loop, outlasts, &run->watch.quit);
    } else {
        wait_for_files(run);
    }
    pthread_join(beam_thread, NULL);
    if (run->loop.failed) {
        return FAIL(problem, "%s", run->loop.problem.text);
    }
    if (!has_display) {
        return FAIL(problem, "the display has gone away");
    }
    if (run->stats.dropped_segments > 0 && !run->desc->artwork) {
        report(&run->desc->reporter,
               "the beam was overloaded: %" PRIu64 " segments were dropped over %" PRIu64 " frames",
               run->stats.dropped_segments, run->stats.frames);
    }
    return run->live || !run->watch.quit || FAIL(problem, "interrupted; no file was written");
}

// The first failure is the run's problem, and later ones are reported.
typedef struct {
    bool well;
    problem_t *first;
    problem_t latest;
} outcome_t;

static void note(const run_t *run, outcome_t *outcome, bool succeeded)
{
    if (succeeded) {
        return;
    }
    if (outcome->well) {
        *outcome->first = outcome->latest;
    } else if (run->loop.finished && strcmp(outcome->first->text, outcome->latest.text) != 0) {
        report(&run->desc->reporter, "%s", outcome->latest.text);
    }
    outcome->well = false;
}

// Everything but the window. A game's score and replay come before the files that may be slow.
static void close_and_save(run_t *run, outcome_t *outcome)
{
    const source_t *source = &run->loop.source;
    const bool played = run->loop.finished && (run->live || !run->watch.quit);
    for (size_t i = 0; i < run->loop.lane_count; i++) {
        note(run, outcome, lane_close_device(&run->lanes[i], &outcome->latest));
    }
    if (run->loop.interlock) {
        interlock_close(run->loop.interlock);
    }
    run->watch.saving = true;
    for (size_t i = 0; i < run->loop.lane_count; i++) {
        note(run, outcome, lane_close(&run->lanes[i], &outcome->latest));
    }
    if (!run->live && !outcome->well) {
        // They may have filled the disk that the replay needs.
        run_files_close(&run->files, false, NULL, false, &outcome->latest);
    }
    if (source->ops) {
        note(run, outcome, source->ops->close(source->self, played, &outcome->latest));
    }
    const bool keep = run->live ? played : outcome->well;
    note(run, outcome,
         run_files_close(&run->files, keep, &run->stats, run->desk.shows_beam, &outcome->latest));
}

static bool close_all(run_t *run, bool well, problem_t *problem)
{
    outcome_t outcome = { .well = well, .first = problem };
    if (atomic_exchange(&run->saving_claimed, true)) {
        watch_stop(&run->watch); // never returns: the watch is ending the process
    }
    close_and_save(run, &outcome);
    run->watch.saving = false;
    sound_close(run->context.sound);
    desk_free(&run->desk);
    return outcome.well;
}

static void abandon(void *context)
{
    run_t *run = context;
    problem_t problem;
    outcome_t outcome = { .well = true, .first = &problem };
    alarm(ABANDON_WITHIN_S); // in case this gets stuck too
    if (!atomic_exchange(&run->saving_claimed, true) && run->loop.finished) {
        close_and_save(run, &outcome); // it is the display that is stuck
    } else {
        run_files_abandon(&run->files);
    }
    // What is stuck may be standard error itself.
    struct pollfd errors = { .fd = STDERR_FILENO, .events = POLLOUT };
    if (poll(&errors, 1, 0) > 0) {
        report(&run->desc->reporter, "an input or output does not answer; quitting without it");
    }
}

int run(const run_desc_t *desc, problem_t *problem)
{
    bool live = false;
    for (size_t i = 0; i < desc->station_count; i++) {
        live |= station_is_live(&desc->stations[i]);
    }
    const bool one_pass = !live && desc->options->seconds == 0;
    if (one_pass && !desc->ends) {
        problem_set(problem, "this would write for ever; say how long with --seconds T");
        return EXIT_WRONG_CALL;
    }
    if (!check_path_clashes(desc, problem)) {
        return EXIT_WRONG_CALL;
    }
    run_t *state = calloc(1, sizeof *state);
    if (!state) {
        problem_set(problem, "out of memory");
        return EXIT_FAILURE;
    }
    state->desc = desc;
    state->live = live;
    state->one_pass = one_pass;
    state->files.live = live;
    state->files.reporter = desc->reporter;
    state->watch = (watch_t){ .abandon = abandon, .context = state };
    state->loop = (beam_loop_t){ .lanes = state->lanes,
                                 .live = live,
                                 .independent = live && desc->unattended,
                                 .artwork = desc->artwork,
                                 .stats = &state->stats,
                                 .quit = &state->watch.quit,
                                 .status_lock = PTHREAD_MUTEX_INITIALIZER };
    bool well = watch_start(&state->watch, problem);
    if (well) {
        well = open_all(state, problem) && play(state, problem);
        well = close_all(state, well, problem);
        watch_stop(&state->watch);
    }
    if (state->loop.finished && state->loop.interlock) {
        interlock_announce(state->loop.interlock);
    }
    free(state);
    return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
