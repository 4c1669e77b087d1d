// sequence.h: a folder whose files are the frames of one animation.
#pragma once

#include "input/format.h"

// Fills a zeroed drawing's animation in units that hold for all the frames, as a format's `load`
// does, and says which format that is. Files of any other kind than the commonest are left out,
// with a finding.
bool sequence_read(drawing_t *drawing, const char *folder, const drawing_options_t *options,
                   const drawing_format_t **format, problem_t *problem);
