#include "output/window/screenshot.h"

#include <errno.h>
#include <stdlib.h>

#include "base/staged_file.h"
#include "base/wall_clock.h"

enum { NAME_ATTEMPTS = 1000 };

static bool create_new(screenshot_t *shot, problem_t *problem)
{
    char moment[32];
    const struct tm local = wall_clock_local(wall_clock_now());
    strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", &local);
    snprintf(shot->name, sizeof shot->name, "beamcade-%s.png", moment);
    shot->file = fopen(shot->name, "wbx");
    for (int number = 2; !shot->file && errno == EEXIST && number <= NAME_ATTEMPTS; number++) {
        snprintf(shot->name, sizeof shot->name, "beamcade-%s-%d.png", moment, number);
        shot->file = fopen(shot->name, "wbx");
    }
    if (!shot->file) {
        return write_failed(problem, shot->name);
    }
    return true;
}

static void fill_file(void *argument)
{
    screenshot_t *shot = argument;
    problem_t problem;
    bool written = canvas_write_png(&shot->copy, shot->file, shot->name, &problem);
    if (fclose(shot->file) != 0 && written) {
        written = write_failed(&problem, shot->name);
    }
    canvas_free(&shot->copy);
    if (written) {
        char path[PATH_MAX];
        const bool is_whole = realpath(shot->name, path) != NULL;
        report(&shot->reporter, "saved a screenshot as %s", is_whole ? path : shot->name);
    } else {
        remove(shot->name);
        report(&shot->reporter, "%s", problem.text);
    }
}

bool screenshot_start(screenshot_t *shot, const canvas_t *canvas, reporter_t reporter)
{
    problem_t problem = { "not enough memory for a screenshot" };
    screenshot_finish(shot);
    shot->reporter = reporter;
    if (!canvas_init(&shot->copy, canvas->width, canvas->height) || !create_new(shot, &problem)) {
        canvas_free(&shot->copy);
        report(&reporter, "%s", problem.text);
        return false;
    }
    canvas_copy(&shot->copy, canvas);
    if (!thread_start(&shot->thread, "screenshot", fill_file, shot, &problem)) {
        fill_file(shot);
    }
    return true;
}

void screenshot_finish(screenshot_t *shot)
{
    thread_join(&shot->thread);
}
