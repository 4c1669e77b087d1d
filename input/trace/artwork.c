#include "input/trace/artwork.h"

#include "input/trace/borders.h"
#include "input/trace/centres.h"
#include "input/trace/specks.h"

enum { MOST_ENLARGED_STILL_PX = 5000000, MOST_ENLARGED_FILM_PX = 400000 };

// Unless the user chooses, a line is a pen's if the picture's mean side is this many times wider.
#define SIDE_PER_PEN_WIDTH 60.0f

void artwork_free(artwork_t *artwork)
{
    histogram_free(&artwork->histogram);
    raster_free(&artwork->enlarged);
    raster_free(&artwork->scratch);
    regions_free(&artwork->regions);
    pens_free(&artwork->pens);
    skeleton_free(&artwork->skeleton);
    *artwork = (artwork_t){ 0 };
}

// A film keeps its background, even while a figure hides it, unless it stays hidden for long.
static void choose_background(artwork_t *artwork, artwork_options_t options)
{
    enum { MOST_DOUBTFUL_FRAMES = 150, SAME_BACKGROUND = 40 };
    regions_t *regions = &artwork->regions;
    const palette_t *palette = &regions->palette;
    const int likeliest = regions_likely_background(regions);
    const int old = palette_nearest(palette, artwork->background);
    const bool is_there =
        tone_distance(palette->paints[old].tone, artwork->background) < SAME_BACKGROUND;
    const bool is_doubtful =
        !is_there || 8 * regions_rim_share(regions, old) < regions_rim_share(regions, likeliest);
    artwork->doubtful_frames = options.follows && is_doubtful ? artwork->doubtful_frames + 1 : 0;
    const bool keeps = options.follows && artwork->doubtful_frames < MOST_DOUBTFUL_FRAMES;
    const int background = keeps && is_there ? old : likeliest;
    if (!keeps || is_there) {
        artwork->background = palette->paints[background].tone;
    }
    regions_set_background(regions, background);
    if (regions_have_clear_rim(regions) || (!options.is_film && regions_are_trimmed(regions))) {
        regions_close_at_edge(regions);
    }
}

bool artwork_find_pixel_art(artwork_t *artwork, const raster_t *raster, artwork_options_t options,
                            paths_t *paths)
{
    artwork->zoom = 1;
    palette_take_all(&artwork->palette, raster, PALETTE_MAX_COLOURS - 1);
    if (!regions_label(&artwork->regions, raster, &artwork->palette, 1, 0)) {
        return false;
    }
    choose_background(artwork, options);
    return borders_follow(&artwork->regions, true, paths);
}

static bool label(artwork_t *artwork, const raster_t *raster, int zoom)
{
    const float side = (float)raster_side(raster) / 1200;
    const quality_t *quality = &artwork->palette.quality;
    const float flaws = 0.2f * (float)quality->noise + 0.03f * (float)quality->ringing;
    const float speck_px =
        (0.4f + flaws + side * side * (quality->noise > 0 ? 4.0f : 1.0f)) * (float)(zoom * zoom);
    artwork->zoom = zoom;
    if (zoom > 1 && !raster_enlarge(&artwork->enlarged, raster, zoom, &artwork->scratch)) {
        return false;
    }
    return regions_label(&artwork->regions, zoom > 1 ? &artwork->enlarged : raster,
                         &artwork->palette, zoom, speck_px);
}

// Lines and gaps of a pixel or two keep their shape better once they are enlarged.
static int zoom_wanted(const regions_t *regions, artwork_options_t options)
{
    const size_t most_px = options.is_film ? MOST_ENLARGED_FILM_PX : MOST_ENLARGED_STILL_PX;
    if (options.quality.is_aliased || 15 * regions->thin_runs <= regions->runs) {
        return 1;
    }
    const size_t area = raster_area(regions->raster);
    if (9 * area <= most_px / 2) {
        return 3;
    }
    return 4 * area <= most_px ? 2 : 1;
}

// A film has pens only if it is mostly lines, so that a figure's thin parts do not come and go.
static bool film_has_pens(const artwork_t *artwork, float widest_px)
{
    const regions_t *regions = &artwork->regions;
    if (regions->border_px == 0) {
        return artwork->has_pens;
    }
    const float least_share = artwork->has_pens ? 0.25f : 0.5f;
    return regions_narrow_share(regions, widest_px) >= least_share;
}

static bool follow_pens(artwork_t *artwork, artwork_options_t options, paths_t *paths)
{
    regions_t *regions = &artwork->regions;
    const size_t area = raster_area(regions->raster);
    const float thin_px =
        fmaxf(2.6f * (float)artwork->zoom, sqrtf((float)area) / SIDE_PER_PEN_WIDTH);
    pen_options_t limits = { .widest_px = options.mode == TRACE_BEST ? thin_px : INFINITY };
    artwork->has_pens = artwork->has_pens && options.follows;
    if (options.mode == TRACE_BEST && options.is_film) {
        artwork->has_pens = film_has_pens(artwork, thin_px);
        limits.widest_px *= 2;
    } else {
        artwork->has_pens = options.mode != TRACE_OUTLINE;
    }
    // Lettering can be cut out of the ink only if there is much of that.
    if (!options.is_film && 10 * regions->area[regions->background] < 9 * area) {
        limits.widest_gap_px = options.mode == TRACE_BEST ? thin_px : 2 * thin_px;
    }
    if (!artwork->has_pens) {
        return true;
    }
    specks_fill_pinholes(regions, options.mode == TRACE_BEST ? 1.5f * thin_px : 4 * thin_px);
    if (!pens_find(&artwork->pens, regions, limits) ||
        !skeleton_find(&artwork->skeleton, &artwork->pens, regions)) {
        return false;
    }
    centres_follow(&artwork->skeleton, &artwork->pens, regions, paths);
    return true;
}

bool artwork_find(artwork_t *artwork, const raster_t *raster, artwork_options_t options,
                  paths_t *paths)
{
    const palette_t last = options.follows ? artwork->palette : (palette_t){ 0 };
    const bool keeps_zoom = options.follows && artwork->regions.border_px > 0;
    if (!palette_find(&artwork->palette, raster, options.quality, options.is_film ? &last : NULL,
                      &artwork->histogram) ||
        !label(artwork, raster, keeps_zoom ? artwork->zoom : 1)) {
        return false;
    }
    const int zoom = keeps_zoom ? 1 : zoom_wanted(&artwork->regions, options);
    if (zoom > 1 && !label(artwork, raster, zoom)) {
        return false;
    }
    choose_background(artwork, options);
    return follow_pens(artwork, options, paths) && borders_follow(&artwork->regions, false, paths);
}
