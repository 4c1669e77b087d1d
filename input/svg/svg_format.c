// svg_format.c: SVG's row in the table of formats.
#include "input/format.h"
#include "input/svg/svg.h"

static bool load(drawing_t *drawing, const drawing_file_t *file, problem_t *problem)
{
    svg_losses_t losses = { 0 };
    const bool parsed = svg_parse(file->bytes, file->path, &drawing->animation, &losses, problem);
    drawing->findings = losses.findings;
    if (!parsed) {
        return false;
    }
    const reduction_t reduction = { .share_thinned = losses.share_thinned };
    return drawing_note_reduction(drawing, 0, reduction, problem);
}

const drawing_format_t SVG_FORMAT = {
    .endings = { ".svg", ".svgz" },
    .max_megabytes = SVG_MAX_MEGABYTES,
    .load = load,
};
