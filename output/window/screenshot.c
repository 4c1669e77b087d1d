#include "output/window/screenshot.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

#include "output/staged_file.h"

enum { NAME_SIZE = 64, NAME_ATTEMPTS = 1000 };

static FILE *create_new(char name[NAME_SIZE])
{
    char moment[32];
    struct tm local = { 0 };
    const time_t now = time(NULL);
    localtime_r(&now, &local);
    strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", &local);
    snprintf(name, NAME_SIZE, "beamcade-%s.png", moment);
    FILE *file = fopen(name, "wbx");
    for (int number = 2; !file && errno == EEXIST && number <= NAME_ATTEMPTS; number++) {
        snprintf(name, NAME_SIZE, "beamcade-%s-%d.png", moment, number);
        file = fopen(name, "wbx");
    }
    return file;
}

bool screenshot_save(const canvas_t *canvas, char path[PATH_MAX], problem_t *problem)
{
    char name[NAME_SIZE];
    FILE *file = create_new(name);
    if (!file) {
        return write_failed(problem, name);
    }
    bool written = canvas_write_png(canvas, file, name, problem);
    if (fclose(file) != 0 && written) {
        written = write_failed(problem, name);
    }
    if (!written) {
        remove(name);
    } else if (!realpath(name, path)) {
        snprintf(path, PATH_MAX, "%s", name);
    }
    return written;
}
