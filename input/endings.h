// endings.h: what to tell someone whose file is of no format that can be shown.
#pragma once

#include "base/report.h"

// Whether the name is that of a sound file, even of a kind that cannot be read.
bool ending_is_audio(const char *path);

// Says that the ending is unknown, and what to do with a file of that kind.
void ending_refuse(const char *path, problem_t *problem);
