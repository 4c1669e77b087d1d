// photo_file.h: reads a JPEG or PNG picture.
#pragma once

#include "base/report.h"
#include "vector/measure/photo.h"

// Goes by the file's contents, not its name. A JPEG comes out the way up that its EXIF data says,
// and what is transparent in a PNG comes out black. Harmless damage goes to the reporter.
bool photo_load(photo_t *photo, const char *path, const reporter_t *reporter, problem_t *problem);

// A zeroed one may be freed.
void photo_free(photo_t *photo);
