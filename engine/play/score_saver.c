#include "engine/play/score_saver.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/ring.h"
#include "base/thread.h"
#include "engine/play/score_file.h"

enum { QUEUE_LENGTH = 64 }; // each takes a whole game to earn

struct score_saver {
    reporter_t reporter;
    thread_t thread;
    mutex_t lock; // never held across I/O
    condition_t changed;
    ring_t queue; // of new_score_t
    bool closing;
};

static void report_loss(const score_saver_t *saver, const score_t *score, const char *cause)
{
    report(&saver->reporter, "%s's score of %" PRIu32 " is not saved: %s", score->initials,
           score->points, cause);
}

// Returns false once the saver is closing and nothing is left.
static bool take_next(score_saver_t *saver, new_score_t *next)
{
    mutex_lock(&saver->lock);
    while (ring_count(&saver->queue) == 0 && !saver->closing) {
        condition_wait(&saver->changed, &saver->lock);
    }
    mutex_unlock(&saver->lock);
    return ring_read(&saver->queue, next, 1) == 1;
}

static void save_scores(void *context)
{
    score_saver_t *saver = context;
    for (new_score_t next; take_next(saver, &next);) {
        problem_t problem;
        if (!score_file_add(next.rule_set, next.score, &saver->reporter, &problem)) {
            report_loss(saver, &next.score, problem.text);
        }
    }
}

static bool start(score_saver_t *saver, reporter_t reporter, problem_t *problem)
{
    *saver = (score_saver_t){ .reporter = reporter,
                              .lock = MUTEX_INITIALIZER,
                              .changed = CONDITION_INITIALIZER };
    if (!ring_init(&saver->queue, QUEUE_LENGTH, sizeof(new_score_t))) {
        return false;
    }
    return thread_start(&saver->thread, "scores", save_scores, saver, problem);
}

score_saver_t *score_saver_open(score_table_t tables[RULE_SET_COUNT], reporter_t reporter,
                                problem_t *problem)
{
    for (int i = 0; i < RULE_SET_COUNT; i++) {
        if (RULE_SETS[i].scored &&
            !score_file_load(&RULE_SETS[i], &tables[i], &reporter, problem)) {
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
    if (ring_write(&saver->queue, &score, 1) == 0) {
        report_loss(saver, &score.score, "the disk does not answer");
        return;
    }
    mutex_lock(&saver->lock);
    condition_signal(&saver->changed);
    mutex_unlock(&saver->lock);
}

void score_saver_close(score_saver_t *saver)
{
    if (!saver) {
        return;
    }
    mutex_lock(&saver->lock);
    saver->closing = true;
    condition_signal(&saver->changed);
    mutex_unlock(&saver->lock);
    thread_join(&saver->thread);
    ring_free(&saver->queue);
    free(saver);
}
