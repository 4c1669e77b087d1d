// coverage.h: which lines of a show's canvas no output's region holds.
#pragma once

#include "engine/show/file/show.h"

typedef struct {
    size_t lit, seen;         // segments, and those of them with a part in some region
    size_t lost[MAX_OUTPUTS]; // those with a part in none, by the output that is nearest to it
} coverage_t;

// Every region of the show counts, even if `outputs` are only some of them. With `before`, the
// picture holds something that scrolls or makes an entrance, and must cross any gap between
// regions: a line is then lost there only if it is in that earlier picture too.
coverage_t coverage_of(const display_list_t *list, const display_list_t *before, const show_t *show,
                       const output_t *outputs, size_t output_count);
