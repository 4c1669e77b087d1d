// score_saver.h: saves scores on a thread of its own, so that the beam never waits for a disk.
#pragma once

#include "base/report.h"
#include "core/cabinet/cabinet.h"

typedef struct score_saver score_saver_t;

// Fills in the setup's tables from the user's files. Trouble with a file goes to the reporter, now
// or later, and never stops a game. Returns NULL if there is no memory or thread to be had.
score_saver_t *score_saver_open(cabinet_setup_t *setup, reporter_t reporter, problem_t *problem);

// Returns at once. Both accept NULL.
void score_saver_post(score_saver_t *saver, new_score_t score);

// Waits until all that was posted is saved.
void score_saver_close(score_saver_t *saver);
