// file_room.h: whether a recording of a known length will fit its format and its disk.
#pragma once

#include "engine/output.h"

// Fails if one of the output's files cannot hold `seconds`, and warns if it might not. A disk that
// is too small only gets a warning in a live run, whose device matters more than its recording.
bool check_file_room(const output_t *output, const options_t *options, double seconds, bool live,
                     const reporter_t *reporter, problem_t *problem);
