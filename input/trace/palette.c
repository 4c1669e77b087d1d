#include "input/trace/palette.h"

enum { STILL_SAMPLES = 1000000, FILM_SAMPLES = 16000 };
enum { FLAT_GAP = 7, SHADING_GAP = 22 };

// Distances between tones.
#define SAME_PAINT 13.0f // closer ones are one paint
#define UNCHANGED 4.0f
#define DISTINCT_PAINT 70.0f // no ringing of a JPEG is this far from the colour that it lies on
#define MIXTURE 22.0f        // this near to a mixture of two paints, a colour may be that mixture
#define RIDGE_CONTRAST 24.0f

int palette_nearest(const palette_t *palette, tone_t tone)
{
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < palette->count; i++) {
        const float distance = tone_distance(tone, palette->paints[i].tone);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static float distance_to(const palette_t *palette, tone_t tone)
{
    if (palette->count == 0) {
        return INFINITY;
    }
    return tone_distance(tone, palette->paints[palette_nearest(palette, tone)].tone);
}

static void add_paint(palette_t *palette, rgba_t colour)
{
    if (palette->count < PALETTE_MAX_COLOURS) {
        palette->paints[palette->count++] = (paint_t){ .colour = colour, .tone = tone_of(colour) };
    }
}

float palette_contrast(const palette_t *palette)
{
    float most = 0;
    for (int i = 1; i < palette->count; i++) {
        most = fmaxf(most, tone_distance(palette->paints[0].tone, palette->paints[i].tone));
    }
    return most;
}

// Whether a tone lies between two paints, neither of which is `except`.
static bool is_mixture(const palette_t *palette, tone_t tone, int except)
{
    for (int a = 0; a < palette->count; a++) {
        for (int b = 0; a != except && b < a; b++) {
            const tone_t from = palette->paints[a].tone, to = palette->paints[b].tone;
            const float share = tone_share(tone, from, to);
            if (b != except && share > 0.02f && share < 0.98f &&
                tone_distance_to_mix(tone, from, to) < MIXTURE) {
                return true;
            }
        }
    }
    return false;
}

// What the search goes by.
typedef struct {
    const palette_t *last;
    float same;   // tones closer than this are one paint
    float traces; // how many samples of one colour the edges may leave
} search_t;

// A colour near one that is known has to be common, since edges leave traces of such colours.
static float samples_needed(const search_t *search, tone_t tone, float distance)
{
    const float nearness = fmaxf(0, 1 - distance / DISTINCT_PAINT);
    const float needed = 2 + search->traces * nearness * nearness;
    const bool is_known = search->last && distance_to(search->last, tone) < search->same;
    return is_known ? needed / 3 : needed;
}

static void add_flat_paints(palette_t *palette, histogram_t *histogram, const search_t *search,
                            float same)
{
    const size_t count = histogram_sort_flats(histogram);
    for (size_t i = 0; i < count && palette->count < PALETTE_MAX_COLOURS; i++) {
        const rgba_t colour = rgba_sum_mean(&histogram->bins[i].flat);
        const tone_t tone = tone_of(colour);
        const float distance = distance_to(palette, tone);
        // In a film, the blur of motion leaves broad traces of mixtures.
        const bool may_be_blur = distance >= same && search->last && is_mixture(palette, tone, -1);
        const float needed =
            samples_needed(search, tone, may_be_blur ? 0.25f * DISTINCT_PAINT : distance);
        if (distance >= same && histogram->bins[i].rank >= needed) {
            add_paint(palette, colour);
        }
    }
}

// How far a thin line's colour is from anything that the paints could make, on what lies beside it
// or on the commonest.
static float unexplained(const palette_t *palette, const bin_t *bin)
{
    const tone_t tone = bin_line_tone(bin), beside = bin_beside_tone(bin);
    float least = INFINITY;
    for (int i = 0; i < palette->count; i++) {
        const tone_t paint = tone_of(palette->paints[i].colour);
        least = fminf(least, tone_distance_to_mix(tone, beside, paint));
        least = fminf(least, tone_distance_to_mix(tone, palette->paints[0].tone, paint));
    }
    return least;
}

// A gap between two lines is a ridge too, so a line must be stronger than what lies beside it.
static uint32_t samples_of_line(const bin_t *bin, tone_t beside, tone_t strongest)
{
    const tone_t tone = bin_line_tone(bin);
    const float share = tone_share(tone, beside, strongest);
    const bool is_line = share > 0.25f && share < 1.2f &&
                         share > tone_share(bin_beside_tone(bin), beside, strongest);
    return is_line && tone_distance_to_mix(tone, beside, strongest) < MIXTURE ? bin->ridge.count
                                                                              : 0;
}

// Gives a paint the median tone along its lines. The bins are sorted by their ridges.
static void take_usual_tone(paint_t *paint, tone_t beside, const bin_t *bins, size_t count)
{
    const tone_t strongest = paint->tone;
    uint32_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += samples_of_line(&bins[i], beside, strongest);
    }
    for (size_t i = 0, seen = 0; i < count && 2 * seen < total; i++) {
        seen += samples_of_line(&bins[i], beside, strongest);
        paint->tone = bin_line_tone(&bins[i]);
    }
}

static bool has_colour_near(const palette_t *palette, rgba_t colour, float distance)
{
    bool is_near = false;
    for (int i = 0; i < palette->count; i++) {
        is_near |= tone_distance(tone_of(colour), tone_of(palette->paints[i].colour)) < distance;
    }
    return is_near;
}

static rgba_sum_t lines_like(const bin_t *bins, size_t count, tone_t tone, float distance)
{
    rgba_sum_t sum = { 0 };
    for (const bin_t *bin = bins; bin < bins + count; bin++) {
        if (tone_distance(tone, bin_line_tone(bin)) < distance) {
            sum = (rgba_sum_t){ sum.r + bin->ridge.r, sum.g + bin->ridge.g, sum.b + bin->ridge.b,
                                sum.a + bin->ridge.a, sum.count + bin->ridge.count };
        }
    }
    return sum;
}

// A thin line seldom covers a whole pixel, so its paint is among the strongest of its colours.
static void add_thin_paints(palette_t *palette, histogram_t *histogram, const search_t *search)
{
    enum { MOST_TRIES = 200 };
    const float least_distance = 2.5f * search->same + (float)palette->quality.ringing;
    const size_t count = histogram_sort_ridges(histogram);
    const bin_t *bins = histogram->bins;
    int tries = 0;
    for (size_t i = 0; i < count && tries < MOST_TRIES && palette->count < PALETTE_MAX_COLOURS;
         i++) {
        const float distance = unexplained(palette, &bins[i]);
        if (distance <= least_distance) {
            continue;
        }
        tries++;
        const tone_t tone = bin_line_tone(&bins[i]);
        const rgba_sum_t like = lines_like(&bins[i], count - i, tone, least_distance);
        const float needed =
            samples_needed(search, tone, distance) + 0.001f * (float)histogram->uneven;
        if ((float)like.count >= needed &&
            !has_colour_near(palette, rgba_sum_mean(&like), least_distance)) {
            add_paint(palette, rgba_sum_mean(&like));
            take_usual_tone(&palette->paints[palette->count - 1], bin_beside_tone(&bins[i]), bins,
                            count);
        }
    }
}

// Whether nearly all that is not the commonest paint lies in thin lines.
static bool is_mostly_lines(const palette_t *palette, const histogram_t *histogram)
{
    size_t filled = 0;
    for (size_t i = 0; i < histogram->count; i++) {
        const bin_t *bin = &histogram->bins[i];
        if (bin->flat.count > 0 && tone_distance(tone_of(rgba_sum_mean(&bin->flat)),
                                                 palette->paints[0].tone) > DISTINCT_PAINT / 2) {
            filled += bin->flat.count;
        }
    }
    return 20 * histogram->ridges > histogram->uneven && 4 * histogram->ridges > filled;
}

// A real pen or pencil is pressed harder in some places than in others, and is one paint all the
// same. The bins must be sorted by their ridges.
static void merge_shades(palette_t *palette, const histogram_t *histogram)
{
    const palette_t all = *palette;
    const tone_t paper = all.paints[0].tone;
    size_t ridges = 0;
    while (ridges < histogram->count && histogram->bins[ridges].rank > 0) {
        ridges++;
    }
    palette->count = 1;
    for (int i = 1; i < all.count; i++) {
        const tone_t tone = tone_of(all.paints[i].colour);
        bool is_shade = tone_distance(tone, paper) < DISTINCT_PAINT / 2;
        for (int k = 1; k < all.count; k++) {
            const tone_t other = tone_of(all.paints[k].colour);
            is_shade |= tone_distance(other, paper) > tone_distance(tone, paper) &&
                        tone_distance_to_mix(tone, paper, other) < MIXTURE;
        }
        if (!is_shade) {
            add_paint(palette, all.paints[i].colour);
            take_usual_tone(&palette->paints[palette->count - 1], paper, histogram->bins, ridges);
        }
    }
}

// Shading can be cut into paints in many ways, and the last way is best for as long as it serves.
static bool still_serves(const palette_t *last, const palette_t *palette, float same)
{
    bool serves = distance_to(last, palette->paints[0].tone) < UNCHANGED;
    for (int i = 1; i < palette->count; i++) {
        serves &= distance_to(last, palette->paints[i].tone) <
                  (last->count > 2 ? 1.5f * same : UNCHANGED);
    }
    return serves && palette->count + 1 >= last->count * 2 / 3;
}

// Paints that were there before come first, in their old order. Those that have barely changed stay
// exactly as they were.
static void follow(palette_t *palette, const palette_t *last)
{
    int placed = 0;
    for (int i = 0; i < last->count; i++) {
        const paint_t *old = &last->paints[i];
        const int match = palette_nearest(palette, old->tone);
        const paint_t paint = palette->paints[match];
        if (match < placed || palette_nearest(last, paint.tone) != i) {
            continue;
        }
        memmove(&palette->paints[placed + 1], &palette->paints[placed],
                (size_t)(match - placed) * sizeof paint);
        palette->paints[placed++] = tone_distance(paint.tone, old->tone) < UNCHANGED ? *old : paint;
    }
}

bool palette_find(palette_t *palette, const raster_t *raster, quality_t quality,
                  const palette_t *last, histogram_t *histogram)
{
    enum { MOST_FLAT_PAINTS = PALETTE_MAX_COLOURS - 5, CLEAN_RINGING = 3 };
    // Among crisp edges, a steep slope is shading. In a film it may be the blur of motion.
    const bool is_clean = quality.ringing <= CLEAN_RINGING;
    const bool is_crisp = is_clean && quality.edge_px <= 2 && !last;
    *palette = (palette_t){ .quality = quality,
                            .is_crisp = is_crisp,
                            .flat_gap = is_crisp ? SHADING_GAP : FLAT_GAP + 2 * quality.noise };
    const histogram_options_t options = { last ? FILM_SAMPLES : STILL_SAMPLES, palette->flat_gap,
                                          RIDGE_CONTRAST +
                                              (float)(quality.noise + quality.ringing) };
    if (!histogram_fill(histogram, raster, options)) {
        return false;
    }
    const search_t search = { last, SAME_PAINT + 1.5f * (float)quality.noise,
                              (is_crisp ? 0.003f : 0.03f) * (float)histogram->uneven };
    float same = search.same;
    do {
        palette->count = 0;
        add_flat_paints(palette, histogram, &search, same);
        same *= 1.4f;
    } while (palette->count > MOST_FLAT_PAINTS);
    if (palette->count == 0) {
        add_paint(palette, raster->pixels[0]);
    }
    add_thin_paints(palette, histogram, &search);
    if (last && still_serves(last, palette, search.same)) {
        memcpy(palette->paints, last->paints, sizeof last->paints);
        palette->count = last->count;
    } else if (last) {
        follow(palette, last);
    } else if (quality.noise > 0 && is_mostly_lines(palette, histogram)) {
        merge_shades(palette, histogram);
    }
    for (int i = 0; i < palette->count; i++) {
        palette->paints[i].is_between = is_mixture(palette, palette->paints[i].tone, i);
    }
    return true;
}

bool palette_take_all(palette_t *palette, const raster_t *raster, int most)
{
    *palette = (palette_t){ 0 };
    for (size_t i = 0; i < raster_area(raster) && palette->count <= most; i++) {
        const bool is_new = i == 0 || !rgba_equal(raster->pixels[i - 1], raster->pixels[i]);
        if (is_new && distance_to(palette, tone_of(raster->pixels[i])) > 0) {
            add_paint(palette, raster->pixels[i]);
        }
    }
    return palette->count <= most;
}
