// score_file.h: one rule set's high scores, in a text file in the user's data folder.
// Any number of programs may use it at once. A damaged file is renamed, with a word to the
// reporter, and counts as empty. A file from a later release is left as it is, and gives a problem.
#pragma once

#include "base/whole_file.h"
#include "core/cabinet/scores.h"
#include "core/game.h"

typedef enum { SCORES_READ, SCORES_DAMAGED, SCORES_UNUSABLE } scores_state_t;

// `name` is for messages. The table is empty unless the result is SCORES_READ.
scores_state_t score_file_parse(score_table_t *table, bytes_t text, const char *name,
                                problem_t *problem);

// Each goes by the setup's rule set and settings. With no file the table is empty, and nothing is
// created.
bool score_file_load(const game_setup_t *game, score_table_t *table, const reporter_t *reporter,
                     problem_t *problem);

// Adds to what the file holds now. May wait some seconds for another program.
bool score_file_add(const game_setup_t *game, score_t score, const reporter_t *reporter,
                    problem_t *problem);
