// spread.h: spaces out what is kept of regular hatching. A ranking halves the gaps one by one, so a
// cut leaves some twice as wide as others. Once the cut is known, the same ink can lie evenly.
#pragma once

#include "vector/plan/rank/ranking.h"

// Changes which lines are among the first `*kept` ranks, in each family of parallel lines or nested
// rings that is new to the picture, and updates that count. Returns false if memory runs out.
bool ranking_spread(ranking_t *ranking, size_t *kept);
