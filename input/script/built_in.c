#include "input/script/built_in.h"

#include <string.h>

bytes_t built_in_text(const char *path)
{
    for (const built_in_file_t *file = BUILT_IN_FILES; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            return (bytes_t){ file->text, strlen(file->text) };
        }
    }
    return (bytes_t){ 0 };
}
