// film_format.c: the row of video files in the table of formats.
#include <stdlib.h>

#include "input/film/film.h"
#include "input/format.h"

enum { MOST_HELD_FRAMES = 1800 };

static bool check_length(const char *path, double frames, problem_t *problem)
{
    if (frames > MOST_HELD_FRAMES) {
        return FAIL(problem,
                    "%s is too long: a script can hold %d frames of a film; cut it, or make it an "
                    "item of a show",
                    path, MOST_HELD_FRAMES);
    }
    return true;
}

static bool read_frames(film_t *film, drawing_t *drawing, problem_t *problem)
{
    animation_t *animation = &drawing->animation;
    animation->ends_s = calloc(MOST_HELD_FRAMES, sizeof *animation->ends_s);
    if (!animation->ends_s) {
        return FAIL(problem, "out of memory");
    }
    for (;;) {
        const film_step_t step = film_read(film, false, problem);
        if (step != FILM_FRAME) {
            drawing->findings = film->findings;
            return step == FILM_END;
        }
        if (!check_length(film->desc.path, (double)film->frames, problem) ||
            (film->is_new && !animation_add_frame(animation, &film->list, problem))) {
            return false;
        }
        animation->ends_s[animation->count - 1] = (double)film->frames / film->desc.facts.fps;
    }
}

static bool load(drawing_t *drawing, const drawing_file_t *file, problem_t *problem)
{
    // The caller reduces the frames, and so learns what they lose.
    film_desc_t desc = { .path = file->path,
                         .mode = file->options->style.trace,
                         .budget = DISPLAY_LIST_MAX_SEGMENTS };
    if (!film_probe(file->path, &desc.facts, problem)) {
        return false;
    }
    if (!file->options->holds_films) {
        drawing->film = desc.facts;
        return true;
    }
    if (!check_length(file->path, floor(desc.facts.length_s * desc.facts.fps), problem)) {
        return false;
    }
    film_t film;
    const bool read = film_open(&film, &desc, problem) && read_frames(&film, drawing, problem);
    film_close(&film);
    return read;
}

const drawing_format_t FILM_FORMAT = {
    .endings = { ".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".mpeg", ".ts", ".mts",
                 ".m2ts", ".ogv", ".flv", ".wmv", ".3gp", ".y4m" },
    .made_of = MADE_OF_BITMAP,
    .is_framed = true,
    .load = load,
};
