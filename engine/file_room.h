// file_room.h: whether a recording of a known length will fit its format and its disk.
#pragma once

#include "output/sink_kinds.h"

// Fails if the sink cannot hold `seconds`, and warns if it might not. A disk that is too small only
// gets a warning in a live run, whose device matters more than its recording.
bool check_file_room(const sink_kind_t *kind, const sink_desc_t *desc, double seconds, bool live,
                     problem_t *problem);
