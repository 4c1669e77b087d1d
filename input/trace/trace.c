#include "input/trace/trace.h"

#include "input/box.h"
#include "input/ink.h"
#include "input/trace/artwork.h"
#include "input/trace/changes.h"
#include "input/trace/fit.h"
#include "input/trace/paper.h"
#include "input/trace/photo_edges.h"
#include "input/trace/survey.h"

// A larger picture is shrunk by a whole factor before anything else.
enum { MOST_STILL_PX = 9000000, MOST_STILL_SIDE_PX = 16000, MOST_FILM_SIDE_PX = 800 };

// A photograph's edges are found at about this size.
enum { STILL_PHOTO_SIDE_PX = 460, FILM_PHOTO_SIDE_PX = 320 };

enum { STILL_SURVEY_LINES = 96, FILM_SURVEY_LINES = 24 };

// What survey_texture must give for a photograph. It is higher if the user says it is a drawing.
#define PHOTO_TEXTURE 0.7f
#define PHOTO_TEXTURE_FOR_CENTRES 1.6f

typedef enum { KIND_NONE, KIND_PIXEL_ART, KIND_ARTWORK, KIND_PHOTO } kind_t;

struct tracer {
    trace_options_t options;
    raster_t input, held, scratch, photo;
    // A film keeps these until they are clearly wrong.
    kind_t kind;
    int grain, noise;
    bool is_aliased;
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
        return (int)ceil(side_px / MOST_FILM_SIDE_PX);
    }
    const double area_px = (double)bitmap->width * (double)bitmap->height;
    return (int)ceil(fmax(sqrt(area_px / MOST_STILL_PX), side_px / MOST_STILL_SIDE_PX));
}

static survey_t survey_input(const tracer_t *tracer)
{
    const int lines = tracer->options.is_film ? FILM_SURVEY_LINES : STILL_SURVEY_LINES;
    return survey_lines(&tracer->input, lines);
}

// A film's last value stays unless the new one is far from it.
static int steadied(const tracer_t *tracer, int last, int next)
{
    return tracer->kind != KIND_NONE && abs(next - last) <= 1 + last / 2 ? last : next;
}

static int blur_passes(int grain)
{
    static const int LEAST_GRAINS[] = { 4, 10, 24, 60, 100, 100, 100, 100, 100, 100, 100, 100 };
    size_t passes = 0;
    while (passes < COUNT_OF(LEAST_GRAINS) && grain >= LEAST_GRAINS[passes]) {
        passes++;
    }
    return (int)passes;
}

// Blurs noise and dither away, and shrinks a still whose edges are soft until they are sharp.
// `factor` is multiplied by as much.
static bool clean_input(tracer_t *tracer, int *factor)
{
    enum { LEAST_SIDE_PX = 96 };
    survey_t survey = survey_input(tracer);
    tracer->is_aliased = survey.is_aliased && survey.dither == 0;
    tracer->grain = steadied(tracer, tracer->grain, int_max(survey.noise, survey.dither));
    const int passes = blur_passes(tracer->grain);
    if (!raster_blur(&tracer->input, passes, &tracer->scratch)) {
        return false;
    }
    survey = passes > 0 ? survey_input(tracer) : survey;
    const int softness =
        int_min((int)(survey.edge_px / 1.7f), raster_side(&tracer->input) / LEAST_SIDE_PX);
    if (softness > 1 && !tracer->options.is_film) {
        if (!raster_shrink(&tracer->scratch, &tracer->input, softness) ||
            !raster_copy(&tracer->input, &tracer->scratch)) {
            return false;
        }
        *factor *= softness;
        survey = survey_input(tracer);
    }
    tracer->noise = steadied(tracer, tracer->noise, survey.noise + (passes > 0));
    return true;
}

static kind_t kind_of(const tracer_t *tracer, const raster_t *raster, kind_t last)
{
    const bool wants_centres = tracer->options.mode == TRACE_CENTRE;
    if (!wants_centres && artwork_is_pixel_art(raster)) {
        return KIND_PIXEL_ART;
    }
    static const float LEANINGS[] = { 1, 1, [KIND_ARTWORK] = 1.5f, [KIND_PHOTO] = 0.4f };
    const float least = wants_centres ? PHOTO_TEXTURE_FOR_CENTRES : PHOTO_TEXTURE;
    const float texture = survey_texture(raster, tracer->noise);
    return texture > least * LEANINGS[last] ? KIND_PHOTO : KIND_ARTWORK;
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

static bool find_paths(tracer_t *tracer, raster_t *raster, bool follows)
{
    const artwork_options_t options = { tracer->options.mode, tracer->options.is_film, follows,
                                        tracer->noise, tracer->is_aliased };
    paths_clear(&tracer->paths);
    if (tracer->kind == KIND_PHOTO) {
        return find_photo_edges(tracer, raster, follows);
    }
    if (tracer->kind == KIND_PIXEL_ART) {
        return artwork_find_pixel_art(&tracer->artwork, raster, options, &tracer->paths);
    }
    if (!tracer->options.is_film) {
        paper_make_even(raster);
    }
    const bool is_found = artwork_find(&tracer->artwork, raster, options, &tracer->paths);
    tracer->scale /= (float)int_max(1, tracer->artwork.zoom);
    return is_found;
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
        return 0.002f * side_px;
    }
    return fmaxf(fminf(0.0009f * side_px, 0.6f / tracer->scale), 0.0004f * side_px);
}

static bool find_pieces(tracer_t *tracer, const bitmap_t *bitmap)
{
    const bool is_film = tracer->options.is_film;
    int factor = first_factor(bitmap, is_film);
    raster_t *raster = &tracer->input;
    if (!raster_from_bitmap(raster, bitmap, factor)) {
        return false;
    }
    if (!is_film || raster->width != tracer->held.width || raster->height != tracer->held.height) {
        tracer->kind = KIND_NONE;
    }
    if (!artwork_is_pixel_art(raster) && !clean_input(tracer, &factor)) {
        return false;
    }
    change_t change = CHANGE_CUT;
    if (tracer->kind != KIND_NONE) {
        change = changes_take(&tracer->held, raster, tracer->noise);
    } else if (is_film && !raster_copy(&tracer->held, raster)) {
        return false;
    }
    if (change == CHANGE_NONE) {
        return true;
    }
    raster = is_film ? &tracer->held : raster;
    const kind_t last = change == CHANGE_CUT ? KIND_NONE : tracer->kind;
    const float last_scale = tracer->scale;
    tracer->kind = kind_of(tracer, raster, last);
    tracer->scale = (float)factor;
    return find_paths(tracer, raster, tracer->kind == last) &&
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
