#include "engine/sources/drawing_loader.h"

#include <stdlib.h>

#include "engine/sources/findings_log.h"

// A reduced model gets an edge for about this many of a refresh's samples.
enum { SAMPLES_AN_EDGE = 2, MODEL_MIN_EDGES = 600 };

static void *load_file(const char *path, const void *options, problem_t *problem)
{
    drawing_t *drawing = malloc(sizeof *drawing);
    if (!drawing) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    if (!drawing_load(drawing, path, options, problem)) {
        free(drawing);
        return NULL;
    }
    return drawing;
}

static void free_loaded(void *drawing)
{
    drawing_free(drawing);
    free(drawing);
}

static bool can_share(const void *options, const void *other_options)
{
    const drawing_options_t *first = options, *second = other_options;
    // How far each frame in a folder of models has turned depends on when it is shown.
    const bool turns_alike = first->fps == second->fps || !style_has(&first->style, STYLE_TURN);
    return style_equal(&first->style, &second->style) && turns_alike;
}

const file_loader_t DRAWING_LOADER = { .load = load_file,
                                       .free = free_loaded,
                                       .options_bytes = sizeof(drawing_options_t),
                                       .can_share = can_share };

drawing_options_t drawing_options_for(const rig_t *rig, double fps, bool live)
{
    const size_t edges = rig_max_frame_samples(rig) / SAMPLES_AN_EDGE;
    const size_t budget = reduce_budget(rig);
    return (drawing_options_t){
        .rig = *rig,
        .fps = fps,
        .budget = budget,
        .model_target = (size_t)clampf((float)edges, MODEL_MIN_EDGES, (float)budget),
        .whole_vec = !live,
    };
}

void drawing_report_load(const drawing_t *drawing, const char *path,
                         const source_context_t *context)
{
    if (drawing->remark.text[0]) {
        report(&context->reporter, "%s", drawing->remark.text);
    }
    findings_t told = { 0 };
    findings_log(&told, &drawing->findings, path ? path : "the text", context);
}
