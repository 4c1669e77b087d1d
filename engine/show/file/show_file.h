// show_file.h: reads the text of a show file.
#pragma once

#include "base/whole_file.h"
#include "engine/show/file/line_errors.h"
#include "engine/show/file/show.h"

// Reads all that it can, and opens no file. `path` must outlive the show, which must be freed even
// if it has errors.
void show_parse(show_t *show, const char *path, bytes_t text, line_errors_t *errors);
