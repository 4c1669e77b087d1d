// error_card.h: a script's error as a picture, for an author who is looking at a scope.
#pragma once

#include "base/report.h"
#include "vector/display_list.h"

// Draws the file's name and the line, and as much of the cause as a sound card can show.
void error_card_draw(const problem_t *error, display_list_t *list);
