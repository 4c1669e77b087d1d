// formats.h: the table of the formats of drawings.
#pragma once

#include "input/format.h"

extern const drawing_format_t VEC_FORMAT, FILM_FORMAT;

// NULL past the last.
const drawing_format_t *formats_row(size_t index);

// By the path's ending, in any letter case. NULL if there is none.
const drawing_format_t *format_of(const char *path);

// The usual ending of each, for a message.
problem_t formats_list_endings(void);

// Refuses the options that would do nothing to the piece `name`.
bool format_check_options(const drawing_format_t *format, const drawing_options_t *options,
                          const char *name, problem_t *problem);

// Reads the file's bytes, and has the format load them.
bool format_read(const drawing_format_t *format, drawing_t *drawing, drawing_file_t file,
                 problem_t *problem);
