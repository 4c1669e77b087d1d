// scorekeeper.h: saves scores on a thread of its own, so that the beam never waits for a disk.
#pragma once

#include "base/report.h"
#include "core/cabinet/cabinet.h"

typedef struct scorekeeper scorekeeper_t;

// Fills in the tables from the user's files. Trouble with a file goes to the reporter, now or
// later, and never stops a game. Returns NULL if there is no memory or thread to be had.
scorekeeper_t *scorekeeper_open(score_table_t tables[RULE_SET_COUNT], reporter_t reporter,
                                problem_t *problem);

// Returns at once. Both accept NULL.
void scorekeeper_post(scorekeeper_t *keeper, new_score_t score);

// Waits until all that was posted is saved.
void scorekeeper_close(scorekeeper_t *keeper);
