// section_checks.h: whether the keys of a show file's section go together.
#pragma once

#include "engine/show/file/line_errors.h"
#include "engine/show/file/show_keys.h"

// For a section that has been read to its end. `line` is its heading's.
void show_section_check(const show_section_t *section, int line, line_errors_t *errors);
