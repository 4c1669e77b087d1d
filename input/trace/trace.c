#include "input/trace/trace.h"

#include "input/ink.h"
#include "input/trace/artwork.h"
#include "input/trace/changes.h"
#include "input/trace/fit.h"
#include "input/trace/halo.h"
#include "input/trace/paper.h"
#include "input/trace/photo_edges.h"
#include "input/trace/pixel_art.h"
#include "input/trace/survey.h"
#include "input/trace/texture.h"
#include "vector/box.h"

// A larger picture is shrunk by a whole factor before anything else.
enum { MOST_STILL_PX = 9000000, MOST_STILL_SIDE_PX = 16000 };

// A photograph's edges are found at about this size.
enum { STILL_PHOTO_SIDE_PX = 460, FILM_PHOTO_SIDE_PX = 320 };

enum { SIDE_PER_EXTRA_BLUR_PX = 1000 };
enum { STILL_SURVEY_LINES = 96, FILM_SURVEY_LINES = 24 };

// What texture_measure must give for a photograph. It is higher if the user says it is a drawing.
#define PHOTO_TEXTURE 0.55f
#define PHOTO_TEXTURE_FOR_CENTRES 1.5f

typedef enum { KIND_NONE, KIND_PIXEL_ART, KIND_ARTWORK, KIND_PHOTO } kind_t;

struct tracer {
    trace_options_t options;
    raster_t input, held, scratch, photo;
    // A film keeps these until they are clearly wrong.
    kind_t kind;
    int grain;
    quality_t quality;
    float scale; // pixels of the bitmap for each of the paths
    artwork_t artwork;
    photo_edges_t photo_edges;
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
    raster_free(&tracer->input);
    raster_free(&tracer->held);
    raster_free(&tracer->scratch);
    raster_free(&tracer->photo);
    artwork_free(&tracer->artwork);
    photo_edges_free(&tracer->photo_edges);
    paths_free(&tracer->paths);
    fitter_free(&tracer->fitter);
    free(tracer);
}

static int first_factor(const bitmap_t *bitmap, bool is_film)
{
    const double side_px =
        (double)(bitmap->width > bitmap->height ? bitmap->width : bitmap->height);
    if (is_film) {
        return (int)ceil(side_px / CHANGES_MAX_SIDE_PX);
    }
    const double area_px = (double)bitmap->width * (double)bitmap->height;
    return (int)ceil(fmax(sqrt(area_px / MOST_STILL_PX), side_px / MOST_STILL_SIDE_PX));
}

static quality_t survey(const tracer_t *tracer, const raster_t *raster)
{
    return survey_quality(raster, tracer->options.is_film ? FILM_SURVEY_LINES : STILL_SURVEY_LINES);
}

// A film's last value stays unless the new one is far from it.
static int steadied(const tracer_t *tracer, int last, int next)
{
    return tracer->kind != KIND_NONE && abs(next - last) <= 1 + last / 2 ? last : next;
}

static int blur_passes(int grain)
{
    static const struct {
        int least_grain, passes;
    } STEPS[] = { { 110, 12 }, { 60, 4 }, { 24, 3 }, { 10, 2 }, { 4, 1 }, { 0, 0 } };
    size_t step = 0;
    while (grain < STEPS[step].least_grain) {
        step++;
    }
    return STEPS[step].passes;
}

// Blurs noise and dither away, and notes the quality of what is left.
static bool clean_input(tracer_t *tracer)
{
    halo_remove(&tracer->input);
    quality_t quality = survey(tracer, &tracer->input);
    tracer->grain = steadied(tracer, tracer->grain, int_max(quality.noise, quality.dither));
    // A large picture can afford more blur, and a scan's ink is grainier than its paper.
    const int size = tracer->grain > 0 ? raster_side(&tracer->input) / SIDE_PER_EXTRA_BLUR_PX : 0;
    const int passes = int_max(blur_passes(tracer->grain), int_min(size * size, 4));
    if (!raster_blur(&tracer->input, passes, &tracer->scratch)) {
        return false;
    }
    if (passes > 0) {
        quality = survey(tracer, &tracer->input);
        quality.noise++;
    }
    const quality_t *last = &tracer->quality;
    quality.noise = steadied(tracer, last->noise, quality.noise);
    quality.ringing = steadied(tracer, last->ringing, quality.ringing);
    if (tracer->kind != KIND_NONE && fabsf(quality.edge_px - last->edge_px) < last->edge_px / 2) {
        quality.edge_px = last->edge_px;
    }
    tracer->quality = quality;
    return true;
}

// Shrinks a still drawing until its edges are sharp, and evens out its paper.
static bool prepare_still(tracer_t *tracer)
{
    enum { LEAST_SIDE_PX = 200 };
    raster_t *raster = &tracer->input;
    const int factor =
        int_min((int)(tracer->quality.edge_px / 1.9f), raster_side(raster) / LEAST_SIDE_PX);
    if (factor > 1) {
        if (!raster_shrink(&tracer->scratch, raster, factor) ||
            !raster_copy(raster, &tracer->scratch)) {
            return false;
        }
        tracer->scale *= (float)factor;
        tracer->quality = survey(tracer, raster);
        tracer->quality.noise += tracer->grain > 0;
    }
    paper_make_even(raster, tracer->quality);
    return true;
}

static bool choose_kind(tracer_t *tracer, const raster_t *raster, kind_t last)
{
    static const float LEANINGS[] = { 1, 1, [KIND_ARTWORK] = 1.6f, [KIND_PHOTO] = 0.4f };
    const bool wants_centres = tracer->options.mode == TRACE_CENTRE;
    const float least =
        LEANINGS[last] * (wants_centres ? PHOTO_TEXTURE_FOR_CENTRES : PHOTO_TEXTURE);
    float texture = texture_measure(raster, tracer->quality.noise);
    // The shading may only be that of the paper.
    if (!tracer->options.is_film && texture > least && texture < 3 * least) {
        if (!raster_copy(&tracer->scratch, raster)) {
            return false;
        }
        paper_make_even(&tracer->scratch, tracer->quality);
        texture = texture_measure(&tracer->scratch, tracer->quality.noise);
    }
    tracer->kind = texture > least ? KIND_PHOTO : KIND_ARTWORK;
    return true;
}

static bool find_photo_edges(tracer_t *tracer, const raster_t *raster, bool follows)
{
    const int wanted_px = tracer->options.is_film ? FILM_PHOTO_SIDE_PX : STILL_PHOTO_SIDE_PX;
    const int factor = int_max(1, (raster_side(raster) + wanted_px / 2) / wanted_px);
    const float size = (float)raster_side(raster) / (float)(factor * STILL_PHOTO_SIDE_PX);
    tracer->scale *= (float)factor;
    return raster_shrink(&tracer->photo, raster, factor) &&
           raster_blur(&tracer->photo, 1 + (int)(4 * size * size), &tracer->scratch) &&
           photo_edges_find(&tracer->photo_edges, &tracer->photo, follows, &tracer->paths);
}

static bool find_paths(tracer_t *tracer, const raster_t *raster, bool follows)
{
    paths_clear(&tracer->paths);
    if (tracer->kind == KIND_PHOTO) {
        return find_photo_edges(tracer, raster, follows);
    }
    if (tracer->kind == KIND_ARTWORK && !tracer->options.is_film && !prepare_still(tracer)) {
        return false;
    }
    const artwork_options_t options = { tracer->options.mode, tracer->options.is_film, follows,
                                        tracer->quality };
    if (tracer->kind == KIND_PIXEL_ART) {
        return artwork_find_pixel_art(&tracer->artwork, raster, options, &tracer->paths);
    }
    if (!artwork_find(&tracer->artwork, raster, options, &tracer->paths)) {
        return false;
    }
    // A still with no regions, such as a very blurred one, may yet have edges.
    if (tracer->paths.count == 0 && tracer->quality.has_edges && !tracer->options.is_film) {
        tracer->kind = KIND_PHOTO;
        return find_photo_edges(tracer, raster, false);
    }
    tracer->scale /= (float)tracer->artwork.zoom;
    return true;
}

// It goes by the size at which the lines will be shown. A still's lines are fitted to the screen.
static float tolerance_px(const tracer_t *tracer, const bitmap_t *bitmap)
{
    box_t bounds = box_empty();
    for (size_t i = 0; i < tracer->paths.point_count; i++) {
        box_include(&bounds, tracer->paths.points[i].at);
    }
    if (tracer->options.is_film || box_is_empty(bounds)) {
        const point_t size = { (float)bitmap->width, (float)bitmap->height };
        bounds = (box_t){ { 0, 0 }, point_scale(size, 1 / tracer->scale) };
    }
    const float side_px = box_longer_side(bounds);
    if (tracer->kind == KIND_PHOTO) {
        return 0.0013f * side_px;
    }
    // A film's held pixels may lag behind their neighbours by a fraction.
    const float least_px =
        tracer->options.is_film ? 0.3f * (float)tracer->artwork.zoom : 0.0004f * side_px;
    return fmaxf(fminf(0.0009f * side_px, 0.6f / tracer->scale), least_px);
}

static bool find_pieces(tracer_t *tracer, const bitmap_t *bitmap)
{
    const bool is_film = tracer->options.is_film;
    const int factor = first_factor(bitmap, is_film);
    raster_t *raster = &tracer->input;
    if (!raster_from_bitmap(raster, bitmap, factor)) {
        return false;
    }
    if (!is_film || raster->width != tracer->held.width || raster->height != tracer->held.height) {
        tracer->kind = KIND_NONE;
    }
    const bool has_blocks = tracer->options.mode != TRACE_CENTRE && is_pixel_art(raster);
    if (!has_blocks && !clean_input(tracer)) {
        return false;
    }
    change_t change = CHANGE_CUT;
    if (tracer->kind != KIND_NONE && !has_blocks) {
        // Blurred grain is smooth from pixel to pixel, but still differs from frame to frame.
        change = changes_take(&tracer->held, raster, tracer->quality.noise + tracer->grain / 5);
    } else if (is_film && !raster_copy(&tracer->held, raster)) {
        return false;
    }
    if (change == CHANGE_NONE) {
        return true;
    }
    raster = is_film ? &tracer->held : raster;
    const kind_t last = change == CHANGE_CUT ? KIND_NONE : tracer->kind;
    const float last_scale = tracer->scale;
    tracer->scale = (float)factor;
    tracer->kind = KIND_PIXEL_ART;
    return (has_blocks || choose_kind(tracer, raster, last)) &&
           find_paths(tracer, raster, tracer->kind == last) &&
           fitter_fit(&tracer->fitter, &tracer->paths, tolerance_px(tracer, bitmap),
                      tracer->kind == last && tracer->scale == last_scale);
}

static pen_t pen_of(rgba_t ink)
{
    const float opacity = (float)int_max(ink.a, 1);
    const colour_t srgb = { (float)ink.r / opacity, (float)ink.g / opacity,
                            (float)ink.b / opacity };
    return (pen_t){ .colour = ink_colour(srgb, opacity / UINT8_MAX) };
}

static point_t place_of(const bitmap_t *bitmap, point_t p, float scale)
{
    const float width = (float)bitmap->width, height = (float)bitmap->height;
    return (point_t){ clampf(p.x * scale, 0, width), clampf(height - p.y * scale, 0, height) };
}

bool tracer_trace(tracer_t *tracer, const bitmap_t *bitmap, display_list_t *list)
{
    if (bitmap->width == 0 || bitmap->height == 0) {
        return true;
    }
    if (!find_pieces(tracer, bitmap)) {
        tracer->kind = KIND_NONE;
        return false;
    }
    const pieces_t *pieces = &tracer->fitter.pieces;
    for (size_t i = 0; i < pieces->count; i++) {
        const piece_t *piece = &pieces->pieces[i];
        display_list_add_line(list, place_of(bitmap, piece->ends[0], tracer->scale),
                              place_of(bitmap, piece->ends[1], tracer->scale), pen_of(piece->ink));
    }
    return !list->overflowed;
}
