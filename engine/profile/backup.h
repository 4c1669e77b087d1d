// backup.h: keeps a copy of a profile that is about to be replaced.
#pragma once

#include <stddef.h>

#include "base/report.h"

// Copies the file at `path` to PATH.bak, and says so. An earlier PATH.bak that differs becomes the
// first free one of PATH.bak.1, PATH.bak.2 and so on. Does nothing if `path` is no regular file, or
// is empty.
bool backup_keep(const char *path, const reporter_t *reporter, problem_t *problem);

// Whether there is a regular file at `path` that holds just these bytes.
bool backup_file_holds(const char *path, const char *text, size_t size);
