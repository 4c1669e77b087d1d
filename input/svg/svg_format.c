// svg_format.c: SVG's row in the table of formats.
#include "input/format.h"
#include "input/svg/svg.h"

static bool load(drawing_t *drawing, const drawing_file_t *file, problem_t *problem)
{
    const style_t *style = &file->options->style;
    svg_losses_t losses = { 0 };
    const bool parsed =
        svg_parse(file->bytes, file->path, style->trace, &drawing->animation, &losses, problem);
    drawing->findings = losses.findings;
    if (!parsed) {
        return false;
    }
    const reduction_t reduction = { .share_thinned = losses.share_thinned };
    if (style_has(style, STYLE_TRACE) && !losses.has_bitmaps) {
        findings_add(&drawing->findings, FINDING_NOTHING_TRACED, 0);
    }
    return drawing_note_reduction(drawing, 0, reduction, problem);
}

const drawing_format_t SVG_FORMAT = {
    .endings = { ".svg", ".svgz" },
    .max_megabytes = SVG_MAX_MEGABYTES,
    .made_of = MADE_OF_BITMAP,
    .load = load,
};
