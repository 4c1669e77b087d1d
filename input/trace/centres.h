// centres.h: makes a path along the middle of each branch of a skeleton, out to the ends of its
// ink.
#pragma once

#include "input/trace/paths.h"
#include "input/trace/skeleton.h"

// It uses up the branches.
void centres_follow(skeleton_t *skeleton, const pens_t *pens, const regions_t *regions,
                    paths_t *paths);
