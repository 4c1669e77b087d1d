// drawing.h: any artist's file or text, loaded, fitted to the screen and light enough to plan.
#pragma once

#include "input/animation.h"
#include "input/film/facts.h"
#include "input/findings.h"
#include "input/model/model.h"
#include "input/style.h"

// It has frames, or it is a film that is yet to be read, or else it is a model. A zeroed drawing
// may be freed.
typedef struct {
    animation_t animation;
    model_t model;
    film_facts_t film;
    reduction_t *reductions; // of each frame, or one for a model; may be NULL if none was reduced
    problem_t remark;        // how much was simplified; often empty
    findings_t findings;
} drawing_t;

typedef struct {
    rig_t rig; // a copy, since a load on another thread may outlast the run
    style_t style;
    double fps;          // as asked for, or 0
    size_t budget;       // segments a frame; see reduce_budget
    size_t model_target; // edges, for a model that is past the budget
    bool whole_vec;      // a .vec file is kept whatever it weighs
    bool whole_model;    // its lines are wanted as such, so a model is not thinned to suit the rig
    bool holds_films;    // a film is traced whole, and becomes an animation
    bool raw;            // the frames are an ILDA file's moves, one for each point
    float text_height;   // of a capital; 0 to fit a text to the screen
    bool text_scrolls;   // only a part of it is seen at a time, so it is neither reduced nor judged
} drawing_options_t;

// Whether a path is a folder, or has the ending of a format that drawing_load reads.
bool drawing_format_known(const char *path);

bool drawing_is_film_name(const char *path);

// Each leaves the drawing zeroed if it fails.
bool drawing_load(drawing_t *drawing, const char *path, const drawing_options_t *options,
                  problem_t *problem);
bool drawing_from_text(drawing_t *drawing, const char *text, const drawing_options_t *options,
                       const reporter_t *reporter, problem_t *problem);

static inline bool drawing_is_film(const drawing_t *drawing)
{
    return drawing->film.fps > 0;
}

// What loading took from a frame, or with `frame` 0 from a model.
reduction_t drawing_reduction(const drawing_t *drawing, size_t frame);

void drawing_free(drawing_t *drawing);
