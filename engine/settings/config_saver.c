#include "engine/settings/config_saver.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/user_files.h"

enum { QUEUE_LENGTH = 64 };

typedef struct {
    queue_item_t item;
    const char *name;
    ini_edit_t edit;
} queued_edit_t;

static void report_loss(const config_saver_t *saver, const char *cause)
{
    report(&saver->reporter, "a changed setting will not be remembered: %s", cause);
}

static void save_edits(void *context)
{
    config_saver_t *saver = context;
    for (;;) {
        queued_edit_t *queued = queue_take(&saver->queue);
        if (!queued) {
            return;
        }
        char path[PATH_MAX];
        problem_t problem;
        if (!user_file_path(USER_CONFIG, queued->name, true, path, &problem) ||
            !ini_edit_file(&queued->edit, path, &problem)) {
            report_loss(saver, problem.text);
        }
        free(queued);
    }
}

void config_saver_open(config_saver_t *saver, reporter_t reporter)
{
    *saver = (config_saver_t){ .reporter = reporter };
    queue_init(&saver->queue, (queue_size_t){ .units = QUEUE_LENGTH, .bytes = SIZE_MAX });
}

void config_saver_post(config_saver_t *saver, const char *name, const ini_edit_t *edit)
{
    if (edit->count == 0) {
        return;
    }
    problem_t problem;
    if (!saver->thread.running &&
        !thread_start(&saver->thread, "settings", save_edits, saver, &problem)) {
        report_loss(saver, problem.text);
        return;
    }
    queued_edit_t *queued = malloc(sizeof *queued);
    if (!queued) {
        report_loss(saver, "out of memory");
        return;
    }
    *queued = (queued_edit_t){ .item.size.units = 1, .name = name, .edit = *edit };
    if (queue_add(&saver->queue, &queued->item) != QUEUE_ADDED) {
        free(queued);
        report_loss(saver, "the disk does not answer");
    }
}

void config_saver_close(config_saver_t *saver)
{
    if (saver->thread.running) {
        queue_end(&saver->queue);
        thread_join(&saver->thread);
    }
}
