#include "engine/play/score_saver.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/queue.h"
#include "base/thread.h"
#include "engine/play/score_file.h"

enum { QUEUE_LENGTH = 64 }; // each takes a whole game to earn

struct score_saver {
    reporter_t reporter;
    thread_t thread;
    queue_t queue;
};

typedef struct {
    queue_item_t item;
    new_score_t score;
} queued_score_t;

static void report_loss(const score_saver_t *saver, const score_t *score, const char *cause)
{
    report(&saver->reporter, "%s's score of %" PRIu32 " is not saved: %s", score->initials,
           score->points, cause);
}

static void save_scores(void *context)
{
    score_saver_t *saver = context;
    for (;;) {
        queued_score_t *queued = queue_take(&saver->queue);
        if (!queued) {
            return;
        }
        const new_score_t *next = &queued->score;
        problem_t problem;
        if (!score_file_add(&next->game, next->score, &saver->reporter, &problem)) {
            report_loss(saver, &next->score, problem.text);
        }
        free(queued);
    }
}

static bool start(score_saver_t *saver, reporter_t reporter, problem_t *problem)
{
    *saver = (score_saver_t){ .reporter = reporter };
    queue_init(&saver->queue, (queue_size_t){ .units = QUEUE_LENGTH, .bytes = SIZE_MAX });
    return thread_start(&saver->thread, "scores", save_scores, saver, problem);
}

// The options can lead to any change of the rules, and the beam cannot wait for a file then. What
// is wrong with the folder is wrong for all of them, so the first trouble ends it.
static bool load_tables(cabinet_setup_t *setup, const rule_set_t *set, const reporter_t *reporter,
                        problem_t *problem)
{
    game_setup_t game = { .rule_set = set };
    do {
        score_table_t table = { 0 };
        if (rule_set_takes(set, &game.settings) &&
            !score_file_load(&game, &table, reporter, problem)) {
            return false;
        }
        if (table.count > 0) {
            *cabinet_setup_table(setup, &game) = table;
        }
    } while (set->type->is_changed_by && settings_next_rules(&game.settings));
    return true;
}

score_saver_t *score_saver_open(cabinet_setup_t *setup, reporter_t reporter, problem_t *problem)
{
    setup->lineup = cabinet_lineup(setup);
    for (int i = 0; i < setup->lineup.count; i++) {
        const rule_set_t *set = setup->lineup.sets[i];
        if (set->scored && !load_tables(setup, set, &reporter, problem)) {
            report(&reporter, "high scores are not shown: %s", problem->text);
        }
    }
    score_saver_t *saver = malloc(sizeof *saver);
    if (!saver || !start(saver, reporter, problem)) {
        score_saver_close(saver);
        problem_set(problem, "cannot start the thread that saves scores; close some programs");
        return NULL;
    }
    return saver;
}

void score_saver_post(score_saver_t *saver, new_score_t score)
{
    if (!saver) {
        return;
    }
    queued_score_t *queued = malloc(sizeof *queued);
    if (!queued) {
        report_loss(saver, &score.score, "out of memory");
        return;
    }
    *queued = (queued_score_t){ .item.size.units = 1, .score = score };
    if (queue_add(&saver->queue, &queued->item) != QUEUE_ADDED) {
        free(queued);
        report_loss(saver, &score.score, "the disk does not answer");
    }
}

void score_saver_close(score_saver_t *saver)
{
    if (!saver) {
        return;
    }
    queue_end(&saver->queue);
    thread_join(&saver->thread);
    free(saver);
}
