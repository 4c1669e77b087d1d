// show_reload.h: loads a show again whenever its file is saved, and hands the new version to the
// beam thread. A version with a mistake is reported, and the old one plays on.
#pragma once

#include "base/save_tracker.h"
#include "engine/show/loaded_show.h"
#include "engine/show/remote/osc_listener.h"

typedef struct {
    // Set before it starts; the rest start at zero.
    loaded_show_t *first;            // with its players. Its `show` is never freed here
    const source_context_t *context; // for the players
    const output_t *outputs;         // that are running
    size_t output_count;
    const char *profile;      // for outputs that name none; may be NULL
    bool osc_is_given;        // on the command line, so the file's address does not count
    osc_listener_t *listener; // is told the names in each version; may be NULL

    _Atomic(loaded_show_t *) offered, retired;
    atomic_bool closing;
    thread_t thread;
    bool has_thread;

    // The reloading thread's.
    loaded_show_t *newest;  // that loaded well
    loaded_show_t *failed;  // the last version, if it did not; kept for the names of its files
    bool awaits_retirement; // of the version before the newest
    save_tracker_t tracker;
    uint64_t failed_stamp, profiles_stamp;
} show_reload_t;

// Without the thread, call show_reload_look now and then.
void show_reload_begin(show_reload_t *reload);
bool show_reload_start_thread(show_reload_t *reload, problem_t *problem);
void show_reload_look(show_reload_t *reload);

// These two are for the beam thread, and never wait. The first gives a new version, or NULL. Once
// the beam has no more use for the old one, it hands that back.
loaded_show_t *show_reload_take(show_reload_t *reload);
void show_reload_retire(show_reload_t *reload, loaded_show_t *old);

// Waits for the file that is being loaded, if any. Frees every version but the first.
void show_reload_close(show_reload_t *reload, loaded_show_t *playing);
