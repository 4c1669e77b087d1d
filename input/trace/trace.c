#include "input/trace/trace.h"

#include "input/box.h"
#include "input/ink.h"
#include "input/trace/borders.h"
#include "input/trace/centres.h"
#include "input/trace/fit.h"

struct tracer {
    trace_options_t options;
    raster_t raster;
    histogram_t histogram;
    palette_t palette;
    regions_t regions;
    pens_t pens;
    skeleton_t skeleton;
    paths_t paths;
    fitter_t fitter;
};

tracer_t *tracer_open(trace_options_t options)
{
    tracer_t *tracer = calloc(1, sizeof *tracer);
    if (tracer) {
        tracer->options = options;
    }
    return tracer;
}

void tracer_close(tracer_t *tracer)
{
    if (!tracer) {
        return;
    }
    raster_free(&tracer->raster);
    histogram_free(&tracer->histogram);
    regions_free(&tracer->regions);
    pens_free(&tracer->pens);
    skeleton_free(&tracer->skeleton);
    paths_free(&tracer->paths);
    fitter_free(&tracer->fitter);
    free(tracer);
}

static pen_t pen_of(rgba_t ink)
{
    const float opacity = (float)int_max(ink.a, 1);
    const colour_t srgb = { (float)ink.r / opacity, (float)ink.g / opacity,
                            (float)ink.b / opacity };
    return (pen_t){ .colour = ink_colour(srgb, opacity / UINT8_MAX) };
}

bool tracer_trace(tracer_t *tracer, const bitmap_t *bitmap, display_list_t *list)
{
    if (bitmap->width == 0 || bitmap->height == 0) {
        return true;
    }
    const palette_t last = tracer->palette;
    regions_t *regions = &tracer->regions;
    paths_clear(&tracer->paths);
    if (!raster_from_bitmap(&tracer->raster, bitmap, 1) ||
        !palette_find(&tracer->palette, &tracer->raster, 0, 500000, &last, &tracer->histogram) ||
        !regions_label(regions, &tracer->raster, &tracer->palette, 1, 0.8f)) {
        return false;
    }
    regions_set_background(regions, regions_likely_background(regions));
    if (regions_are_cropped(regions)) {
        regions_close_at_edge(regions);
    }
    const float side = (float)raster_side(&tracer->raster);
    if (tracer->options.mode != TRACE_OUTLINE) {
        const float widest = tracer->options.mode == TRACE_CENTRE ? INFINITY : fmaxf(3, side / 70);
        if (!pens_find(&tracer->pens, regions, widest) ||
            !skeleton_find(&tracer->skeleton, &tracer->pens, regions)) {
            return false;
        }
        centres_follow(&tracer->skeleton, &tracer->pens, regions, &tracer->paths);
    }
    if (!borders_follow(regions, false, &tracer->paths) ||
        !fitter_fit(&tracer->fitter, &tracer->paths, clampf(0.0009f * side, 0.25f, 0.75f),
                    tracer->options.is_film)) {
        return false;
    }
    const float height = (float)bitmap->height;
    for (size_t i = 0; i < tracer->fitter.pieces.count; i++) {
        const piece_t *piece = &tracer->fitter.pieces.pieces[i];
        display_list_add_line(list, (point_t){ piece->ends[0].x, height - piece->ends[0].y },
                              (point_t){ piece->ends[1].x, height - piece->ends[1].y },
                              pen_of(piece->ink));
    }
    return !list->overflowed;
}
