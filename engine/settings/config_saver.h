// config_saver.h: edits the user's INI files on a thread of its own, so that the keys which stop a
// laser never wait for a disk.
#pragma once

#include "base/ini_edit.h"
#include "base/queue.h"

// A zeroed one may be closed. An open one may not move.
typedef struct {
    reporter_t reporter;
    thread_t thread; // started by the first edit
    queue_t queue;
} config_saver_t;

void config_saver_open(config_saver_t *saver, reporter_t reporter);

// Returns at once, and any trouble goes to the reporter. `name` is static, and names a file in the
// user's folder of settings.
void config_saver_post(config_saver_t *saver, const char *name, const ini_edit_t *edit);

// Waits until all that was posted is saved.
void config_saver_close(config_saver_t *saver);
