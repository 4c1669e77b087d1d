#include "engine/show/show_reload.h"

#include <stdlib.h>

#include "base/clock.h"
#include "engine/show/file/show_changes.h"
#include "engine/show/show_outputs.h"

static const double LOOK_EVERY_S = 0.1;

// The log's allowance for news must be left for what matters more, such as an emergency stop.
enum { MOST_TOLD_ERRORS = 10 };

static const reporter_t *news(const show_reload_t *reload)
{
    return &reload->first->drawings.desc.news;
}

// A number that changes when the file is saved, appears or vanishes.
static uint64_t stamp_of(const char *path)
{
    const file_info_t info = file_info_of(path);
    return info.inode + info.size + (uint64_t)info.changed.s * 1000000000 +
           (uint64_t)info.changed.ns;
}

// The first input is the show file itself.
static uint64_t stamp_of_inputs(const show_t *show)
{
    uint64_t stamp = 0;
    for (size_t i = 1; i < show->input_count; i++) {
        stamp += stamp_of(show->inputs[i]);
    }
    return stamp;
}

static uint64_t stamp_of_profiles(const show_reload_t *reload)
{
    uint64_t stamp = 0;
    for (const output_t *o = reload->outputs; o < reload->outputs + reload->output_count; o++) {
        for (size_t i = 0; i < o->origin.file_count; i++) {
            stamp += stamp_of(o->origin.files[i]);
        }
    }
    return stamp;
}

static void discard(const show_reload_t *reload, loaded_show_t *version)
{
    if (!version) {
        return;
    }
    loaded_show_unload(version);
    if (version != reload->first) {
        show_free(&version->show);
        free(version);
    }
}

// They will not be used, but a mistake in them would keep the show from starting the next time.
static void check_outputs(const show_reload_t *reload, loaded_show_t *version)
{
    show_outputs_t *outputs = malloc(sizeof *outputs);
    if (!outputs) {
        line_errors_add(&version->errors, 0, &(problem_t){ "out of memory" });
        return;
    }
    show_outputs_build(outputs, &version->show, reload->profile, &version->errors);
    free(outputs);
}

// If the problem is left empty, the version's errors say what is wrong.
static bool load(show_reload_t *reload, loaded_show_t *version, problem_t *problem)
{
    const loaded_show_t *first = reload->first;
    if (!loaded_show_read(version, first->show.path, problem)) {
        return false;
    }
    loaded_show_check_not_empty(version, first->show.osc.on);
    check_outputs(reload, version);
    drawings_desc_t desc = first->drawings.desc;
    desc.quit = &reload->closing;
    loaded_show_load(version, &desc);
    if (version->errors.count > 0) {
        problem->text[0] = '\0';
        return false;
    }
    if (!loaded_show_open_players(version, reload->newest, reload->context, problem)) {
        return false;
    }
    return !reload->has_thread || file_watch_start(version->drawings.files, problem);
}

static void tell_failure(const show_reload_t *reload, const loaded_show_t *version,
                         const problem_t *problem)
{
    const char *path = reload->first->show.path;
    if (problem->text[0]) {
        report(news(reload), "%s", problem->text);
    }
    line_errors_report_first(&version->errors, MOST_TOLD_ERRORS, path, news(reload));
    report(news(reload), "%s was not reloaded; the old show plays on", path);
}

static void tell_success(const show_reload_t *reload, const show_t *show)
{
    const show_t *first = &reload->first->show;
    report(news(reload), "reloaded %s", show->path);
    if (!show_has_same_outputs(show, first)) {
        report(news(reload), "the outputs have changed, but outputs and safety limits need a "
                             "restart; the old ones still apply");
    }
    if (!reload->osc_is_given && !show_has_same_osc(show, first)) {
        report(news(reload), "osc has changed, which needs a restart");
    }
    if (show->frame_timeout_us != first->frame_timeout_us && show_has_stream(show)) {
        report(news(reload), "a stream that is open keeps its frame_timeout until a restart");
    }
}

// A file that has been copied only in part must not open a show that is closed.
static void keep_hours(const show_reload_t *reload, show_t *show)
{
    const show_t *running = &reload->newest->show;
    if (running->has_hours && !show->has_hours) {
        show->has_hours = true;
        show->hours = running->hours;
        report(news(reload), "[hours] has gone, which needs a restart; the old hours still apply");
    }
}

static void try_version(show_reload_t *reload, bool was_saved)
{
    loaded_show_t *version = calloc(1, sizeof *version);
    if (!version) {
        return;
    }
    problem_t problem;
    const bool loaded = load(reload, version, &problem);
    const file_info_t after = file_info_of(reload->first->show.path);
    const bool counts = !was_saved || save_tracker_accept(&reload->tracker, loaded, after);
    if (!counts || reload->closing) {
        discard(reload, version);
        return;
    }
    discard(reload, reload->failed);
    reload->failed = NULL;
    if (!loaded) {
        tell_failure(reload, version, &problem);
        loaded_show_unload(version);
        reload->failed = version;
        reload->failed_stamp = stamp_of_inputs(&version->show);
        return;
    }
    keep_hours(reload, &version->show);
    loaded_show_warn(version, &version->drawings.desc.routine);
    reload->newest = version;
    reload->awaits_retirement = true;
    reload->offered = version;
    // Only now, so that the number of a new item cannot reach the beam before the item does.
    if (reload->listener && !osc_listener_change_show(reload->listener, &version->show, &problem)) {
        report(news(reload), "OSC keeps the old names: %s", problem.text);
    }
    tell_success(reload, &version->show);
    if (loaded_show_sounds(version)) {
        sound_open_deferred(reload->context->sound);
    }
}

static void look_at_profiles(show_reload_t *reload)
{
    const uint64_t stamp = stamp_of_profiles(reload);
    if (stamp != reload->profiles_stamp) {
        reload->profiles_stamp = stamp;
        report(news(reload), "a profile has been saved, but outputs and safety limits need a "
                             "restart; the old ones still apply");
    }
}

void show_reload_look(show_reload_t *reload)
{
    loaded_show_t *retired = atomic_exchange(&reload->retired, NULL);
    if (retired) {
        discard(reload, retired);
        reload->awaits_retirement = false;
    }
    look_at_profiles(reload);
    // A pipe cannot be read twice.
    if (reload->awaits_retirement || reload->first->file.kind != FILE_REGULAR) {
        return;
    }
    const file_info_t now = file_info_of(reload->first->show.path);
    if (save_tracker_look(&reload->tracker, now)) {
        try_version(reload, true);
    } else if (reload->failed && file_info_same_save(now, reload->tracker.handled) &&
               stamp_of_inputs(&reload->failed->show) != reload->failed_stamp) {
        try_version(reload, false); // the mistake may have been a drawing that was not there yet
    }
}

static void look_until_closed(void *argument)
{
    show_reload_t *reload = argument;
    while (!reload->closing) {
        clock_sleep_s(LOOK_EVERY_S);
        show_reload_look(reload);
    }
}

void show_reload_begin(show_reload_t *reload)
{
    reload->newest = reload->first;
    reload->tracker = save_tracker_start(reload->first->file);
    reload->profiles_stamp = stamp_of_profiles(reload);
}

bool show_reload_start_thread(show_reload_t *reload, problem_t *problem)
{
    reload->has_thread = true;
    return thread_start(&reload->thread, "show-reload", look_until_closed, reload, problem);
}

loaded_show_t *show_reload_take(show_reload_t *reload)
{
    return atomic_exchange(&reload->offered, NULL);
}

void show_reload_retire(show_reload_t *reload, loaded_show_t *old)
{
    reload->retired = old;
}

void show_reload_close(show_reload_t *reload, loaded_show_t *playing)
{
    reload->closing = true;
    thread_join(&reload->thread);
    discard(reload, atomic_exchange(&reload->offered, NULL));
    discard(reload, atomic_exchange(&reload->retired, NULL));
    discard(reload, reload->failed);
    reload->failed = NULL;
    if (playing != reload->first) {
        discard(reload, playing);
    }
}
