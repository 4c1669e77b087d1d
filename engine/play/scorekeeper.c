#include "engine/play/scorekeeper.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/thread.h"
#include "engine/play/score_file.h"

enum { QUEUE_LENGTH = 64 }; // each takes a whole game to earn

struct scorekeeper {
    reporter_t reporter;
    pthread_t thread;
    mutex_t lock; // never held across I/O
    condition_t changed;
    new_score_t queue[QUEUE_LENGTH];
    uint64_t posted, taken;
    bool closing;
};

static void report_loss(const scorekeeper_t *keeper, const score_t *score, const char *cause)
{
    report(&keeper->reporter, "%s's score of %" PRIu32 " is not saved: %s", score->initials,
           score->points, cause);
}

// Returns false once the keeper is closing and nothing is left.
static bool take_next(scorekeeper_t *keeper, new_score_t *next)
{
    mutex_lock(&keeper->lock);
    while (keeper->taken == keeper->posted && !keeper->closing) {
        condition_wait(&keeper->changed, &keeper->lock);
    }
    const bool any = keeper->taken < keeper->posted;
    if (any) {
        *next = keeper->queue[keeper->taken++ % QUEUE_LENGTH];
    }
    mutex_unlock(&keeper->lock);
    return any;
}

static void *keep_scores(void *context)
{
    scorekeeper_t *keeper = context;
    for (new_score_t next; take_next(keeper, &next);) {
        problem_t problem;
        if (!score_file_add(next.rule_set, next.score, &keeper->reporter, &problem)) {
            report_loss(keeper, &next.score, problem.text);
        }
    }
    return NULL;
}

scorekeeper_t *scorekeeper_open(score_table_t tables[RULE_SET_COUNT], reporter_t reporter,
                                problem_t *problem)
{
    for (int i = 0; i < RULE_SET_COUNT; i++) {
        if (RULE_SETS[i].scored &&
            !score_file_load(&RULE_SETS[i], &tables[i], &reporter, problem)) {
            report(&reporter, "high scores are not shown: %s", problem->text);
        }
    }
    scorekeeper_t *keeper = malloc(sizeof *keeper);
    if (keeper) {
        *keeper = (scorekeeper_t){ .reporter = reporter,
                                   .lock = MUTEX_INITIALIZER,
                                   .changed = CONDITION_INITIALIZER };
        if (pthread_create(&keeper->thread, NULL, keep_scores, keeper) == 0) {
            return keeper;
        }
    }
    free(keeper);
    problem_set(problem, "cannot start the thread that saves scores; close some programs");
    return NULL;
}

void scorekeeper_post(scorekeeper_t *keeper, new_score_t score)
{
    if (!keeper) {
        return;
    }
    mutex_lock(&keeper->lock);
    const bool fits = keeper->posted - keeper->taken < QUEUE_LENGTH;
    if (fits) {
        keeper->queue[keeper->posted++ % QUEUE_LENGTH] = score;
        condition_signal(&keeper->changed);
    }
    mutex_unlock(&keeper->lock);
    if (!fits) {
        report_loss(keeper, &score.score, "the disk does not answer");
    }
}

void scorekeeper_close(scorekeeper_t *keeper)
{
    if (!keeper) {
        return;
    }
    mutex_lock(&keeper->lock);
    keeper->closing = true;
    condition_signal(&keeper->changed);
    mutex_unlock(&keeper->lock);
    pthread_join(keeper->thread, NULL);
    free(keeper);
}
