#include "input/trace/regions.h"

#include "input/trace/labels.h"
#include "input/trace/specks.h"

// Across a border that is drawn, the tone changes by this much within a few pixels. Other borders
// only cut a gradient into bands.
#define LEAST_STEP 11.0f

// Paints that are closer than this may be shades of one.
#define ALIKE 60.0f

// A paint is clear if its opacity is below this.
enum { CLEAR_OPACITY = 16 };

void regions_free(regions_t *regions)
{
    free(regions->labels);
    free(regions->marks);
    free(regions->label_of_key);
    free(regions->queue.at);
    *regions = (regions_t){ 0 };
}

static void part(regions_t *regions, int label, int other)
{
    regions->drawn[label] |= 1ULL << other;
    regions->drawn[other] |= 1ULL << label;
}

typedef struct {
    size_t length_px, samples, steep;
    float step_sum;
} contact_t;

// The difference across a pixel's side, from `reach` pixels before it to as many after.
static float step_across(const raster_t *raster, int x, int y, int dx, int dy, int reach)
{
    return tone_distance(tone_at(raster, x - (reach - 1) * dx, y - (reach - 1) * dy),
                         tone_at(raster, x + reach * dx, y + reach * dy));
}

static void note_contact(const regions_t *regions, int x, int y, int dx, int dy, contact_t *contact)
{
    // A long border is sampled.
    enum { SAMPLED_FROM = 64, SPACING = 5 };
    if (contact->length_px++ > SAMPLED_FROM && contact->length_px % SPACING != 0) {
        return;
    }
    const raster_t *raster = regions->raster;
    const quality_t *quality = &regions->palette.quality;
    const int reach = regions->zoom * (1 + (int)(quality->edge_px / 3)) + 1;
    const float step =
        fmaxf(step_across(raster, x, y, dx, dy, 1), step_across(raster, x, y, dx, dy, reach));
    const float wider = step_across(raster, x, y, dx, dy, 3 * reach - 1);
    // A long slope is shading, unless it makes so great a change that it must be a blurred edge.
    const bool is_abrupt = step >= 0.55f * wider || step > 1.5f * (float)regions->palette.flat_gap;
    const size_t weight = contact->length_px > SAMPLED_FROM + 1 ? SPACING : 1;
    contact->samples += weight;
    contact->steep += is_abrupt && step >= LEAST_STEP + 1.5f * (float)quality->noise ? weight : 0;
    contact->step_sum += (float)weight * step;
}

static bool is_line(const contact_t *one_way, const contact_t *other_way, float distance)
{
    const size_t samples = one_way->samples + other_way->samples;
    // Between paints that are much alike, far greater steps belong to some other edge nearby.
    const bool is_borrowed = distance < ALIKE && one_way->step_sum + other_way->step_sum >
                                                     2.5f * distance * (float)samples;
    return 2 * (one_way->steep + other_way->steep) > samples && !is_borrowed;
}

// A bit for a label, and for all that it blends into by way of others.
static uint32_t blends_of(const regions_t *regions, int label)
{
    uint32_t blends = 1U << label;
    for (uint32_t known = 0; known != blends;) {
        known = blends;
        for (int other = 0; other < regions->palette.count; other++) {
            blends |= known >> other & 1 ? regions->blends[other] : 0;
        }
    }
    return blends;
}

static void choose_lines(regions_t *regions, contact_t contacts[LABEL_PEN][LABEL_PEN])
{
    const paint_t *paints = regions->palette.paints;
    size_t lines_px[LABEL_PEN][LABEL_PEN] = { 0 }, blends_px[LABEL_PEN] = { 0 };
    for (int a = 0; a < regions->palette.count; a++) {
        for (int b = 0; b < a; b++) {
            const size_t length_px = contacts[a][b].length_px + contacts[b][a].length_px;
            if (is_line(&contacts[a][b], &contacts[b][a],
                        tone_distance(paints[a].tone, paints[b].tone))) {
                lines_px[a][b] = length_px;
            } else if (length_px > 0) {
                regions->blends[a] |= 1U << b;
                regions->blends[b] |= 1U << a;
                blends_px[a] += length_px;
                blends_px[b] += length_px;
            }
        }
    }
    regions->border_px = 0;
    for (int a = 0; a < regions->palette.count; a++) {
        const uint32_t shades = blends_of(regions, a);
        for (int b = 0; b < a; b++) {
            // Bands of one gradient may touch by chance, in a narrow gap of a compressed picture.
            const bool is_near = tone_distance(paints[a].tone, paints[b].tone) < 1.5f * ALIKE &&
                                 !regions->palette.is_crisp;
            const size_t chance_px =
                shades >> b & 1 && is_near ? (blends_px[a] + blends_px[b]) / 10 : 0;
            if (lines_px[a][b] > chance_px) {
                part(regions, a, b);
                regions->border_px += lines_px[a][b];
            }
        }
    }
}

static void measure(regions_t *regions)
{
    contact_t contacts[LABEL_PEN][LABEL_PEN] = { 0 };
    memset(regions->area, 0, sizeof regions->area);
    memset(regions->rim, 0, sizeof regions->rim);
    memset(regions->drawn, 0, sizeof regions->drawn);
    memset(regions->blends, 0, sizeof regions->blends);
    regions->runs = regions->thin_runs = 0;
    const int width = regions->raster->width, height = regions->raster->height;
    for (int y = 0; y < height; y++) {
        const int first = regions_cell(regions, 0, y);
        const uint8_t *row = &regions->labels[first];
        const uint8_t *below = y + 1 < height ? row + regions->stride : row;
        const size_t rims = (size_t)(y == 0) + (size_t)(y == height - 1);
        regions->rim[row[0]]++;
        regions->rim[row[width - 1]]++;
        for (int x = 0, run_start = 0; x < width; x++) {
            x = regions_skip_plain(regions, first + x, first + width) - first;
            if (row[x] != below[x]) {
                note_contact(regions, x, y, 0, 1, &contacts[row[x]][below[x]]);
            }
            if (row[x] != row[x + 1]) {
                note_contact(regions, x, y, 1, 0, &contacts[row[x]][row[x + 1]]);
                regions->area[row[x]] += (size_t)(x + 1 - run_start);
                regions->rim[row[x]] += rims * (size_t)(x + 1 - run_start);
                regions->runs += run_start > 0;
                regions->thin_runs += run_start > 0 && x - run_start < 2;
                run_start = x + 1;
            }
        }
    }
    choose_lines(regions, contacts);
}

bool regions_label(regions_t *regions, const raster_t *raster, const palette_t *palette, int zoom,
                   float speck_px)
{
    const int stride = raster->width + 2;
    const int around[] = {
        1, stride + 1, stride, stride - 1, -1, -stride - 1, -stride, 1 - stride
    };
    memcpy(regions->around, around, sizeof around);
    regions->raster = raster;
    regions->palette = *palette;
    regions->zoom = zoom;
    regions->stride = stride;
    regions->cell_count = (size_t)stride * (size_t)(raster->height + 2);
    regions->queue.failed = false;
    if (!regions->label_of_key) {
        regions->label_of_key = malloc(COLOUR_KEY_COUNT);
    }
    if (!regions->label_of_key ||
        !ARRAY_RESERVE(regions->labels, regions->label_capacity, regions->cell_count) ||
        !ARRAY_RESERVE(regions->marks, regions->mark_capacity, regions->cell_count)) {
        return false;
    }
    labels_assign(regions, speck_px > 0 && palette->count > 1);
    if (speck_px > 0 && !regions->queue.failed) {
        specks_remove(regions, speck_px);
    }
    if (regions->queue.failed) {
        return false;
    }
    measure(regions);
    return true;
}

// A bit for a label, and for each mere shade of it.
static uint32_t shades_of(const regions_t *regions, int label)
{
    const paint_t *paints = regions->palette.paints;
    const uint32_t blends = blends_of(regions, label);
    uint32_t shades = 0;
    for (int other = 0; other < regions->palette.count; other++) {
        const float distance = tone_distance(paints[label].tone, paints[other].tone);
        const bool is_near = distance < (blends >> other & 1 ? 2 * ALIKE : ALIKE);
        shades |= (uint32_t)(is_near && !regions_are_parted(regions, label, other)) << other;
    }
    return shades;
}

static float sum_over(const size_t *counts, uint32_t labels)
{
    size_t sum = 0;
    for (int label = 0; label < LABEL_OUTSIDE; label++) {
        sum += labels >> label & 1 ? counts[label] : 0;
    }
    return (float)sum;
}

float regions_rim_share(const regions_t *regions, int label)
{
    const int rim_px = 2 * (regions->raster->width + regions->raster->height);
    return sum_over(regions->rim, shades_of(regions, label)) / (float)rim_px;
}

int regions_likely_background(const regions_t *regions)
{
    int likeliest = 0;
    float most = -1;
    for (int label = 0; label < regions->palette.count; label++) {
        const bool is_clear = regions->palette.paints[label].colour.a < CLEAR_OPACITY;
        // The area decides for a page with a thin frame, or a dark edge from the scanner.
        const float area = (float)raster_area(regions->raster);
        const float area_share = sum_over(regions->area, shades_of(regions, label)) / area;
        const float score = regions_rim_share(regions, label) + 1.5f * area_share * area_share +
                            0.2f * (float)regions->area[label] / area;
        const float bonus = is_clear && regions->area[label] > 0 ? 3 : 0;
        if (score + bonus > most) {
            most = score + bonus;
            likeliest = label;
        }
    }
    return likeliest;
}

void regions_set_background(regions_t *regions, int label)
{
    regions->background = label;
    regions->ground = shades_of(regions, label) | 1U << LABEL_OUTSIDE;
}

static bool touches(const regions_t *regions, int cell, int step, int count)
{
    for (int i = 0; i < count; i++) {
        if (!regions_is_ground(regions, regions->labels[cell + i * step])) {
            return true;
        }
    }
    return false;
}

bool regions_have_clear_rim(const regions_t *regions)
{
    return regions->palette.paints[regions->background].colour.a < CLEAR_OPACITY &&
           regions->rim[regions->background] > 0;
}

bool regions_are_trimmed(const regions_t *regions)
{
    // Trimming a picture leaves its shapes against every side.
    const int width = regions->raster->width, height = regions->raster->height;
    const int first = regions_cell(regions, 0, 0);
    const int last = regions_cell(regions, width - 1, height - 1);
    return regions_rim_share(regions, regions->background) > 0.5f &&
           touches(regions, first, 1, width) && touches(regions, first, regions->stride, height) &&
           touches(regions, last, -1, width) && touches(regions, last, -regions->stride, height);
}

// Counts the runs of ink along one row or column: first the wide ones, and then the narrow.
static void count_runs(const regions_t *regions, int cell, int step, int most_px, size_t *counts)
{
    const uint8_t *labels = regions->labels;
    for (int length = 1; labels[cell] != LABEL_OUTSIDE; cell += step, length++) {
        if (regions_are_parted(regions, labels[cell], labels[cell + step])) {
            counts[length <= most_px] += !regions_is_ground(regions, labels[cell]);
            length = 0;
        }
    }
}

float regions_narrow_share(const regions_t *regions, float width_px)
{
    enum { SPACING_PX = 8 };
    // A slanting line is cut more widely.
    const int most_px = (int)(1.6f * width_px);
    size_t counts[2] = { 0 };
    for (int y = 0; y < regions->raster->height; y += SPACING_PX) {
        count_runs(regions, regions_cell(regions, 0, y), 1, most_px, counts);
    }
    for (int x = 0; x < regions->raster->width; x += SPACING_PX) {
        count_runs(regions, regions_cell(regions, x, 0), regions->stride, most_px, counts);
    }
    return (float)counts[1] / (float)(counts[0] + counts[1] + 1);
}

void regions_close_at_edge(regions_t *regions)
{
    for (int label = 0; label < regions->palette.count; label++) {
        if (!regions_is_ground(regions, label)) {
            part(regions, label, LABEL_OUTSIDE);
        }
    }
}

float regions_crossing(const regions_t *regions, int cell, int step)
{
    const int label = regions->labels[cell] % LABEL_PEN;
    const int other = regions->labels[cell + step] % LABEL_PEN;
    if (label == LABEL_OUTSIDE || other == LABEL_OUTSIDE || label == other) {
        return 0;
    }
    const int x = cell % regions->stride - 1, y = cell / regions->stride - 1;
    const int dx = abs(step) == 1 ? step : 0, dy = step / regions->stride;
    const tone_t from = regions->palette.paints[label].tone;
    const tone_t to = regions->palette.paints[other].tone;
    const float before = tone_share(tone_at(regions->raster, x, y), from, to);
    const float after = tone_share(tone_at(regions->raster, x + dx, y + dy), from, to);
    if (after <= before) {
        return 0;
    }
    // A faint line never gets half way to its paint, so its edge is half way to its own peak.
    float level = 0.5f;
    if (after < level) {
        level = after / 2;
    } else if (before > level) {
        level = (before + 1) / 2;
    }
    return clampf((level - before) / (after - before), 0, 1) - 0.5f;
}
