#include "vector/measure/flat_view.h"

#include "vector/measure/quantile.h"

#define EXTENT 1.2f
#define CELL 0.003f
#define NOISE_SIGMAS 6.5f
#define FAINTEST 0.0008f // in a picture with no noise at all

enum {
    SIDE = 800,      // cells
    BLUR_PASSES = 2, // against noise
    FLANK = 14,      // cells from a line's top within which its sides must fall
    TOP = 6,         // and within which its middle must lie
    MAX_PROFILE = 2 * (27 + TOP + FLANK) + 1,
};

void flat_view_free(flat_view_t *view)
{
    grey_free(&view->grey);
}

void flat_view_orient(flat_view_t *view, unsigned orientation)
{
    const float x = orientation & 1 ? -1 : 1, y = orientation & 2 ? -1 : 1;
    const bool swapped = orientation & 4;
    const point_t x_axis = swapped ? (point_t){ 0, x } : (point_t){ x, 0 };
    const point_t y_axis = swapped ? (point_t){ y, 0 } : (point_t){ 0, y };
    view->turn = (transform_t){ .x_axis = point_scale(x_axis, 1 / RING_PLACE),
                                .y_axis = point_scale(y_axis, 1 / RING_PLACE) };
    view->to_cells = (transform_t){ point_scale(x_axis, 1 / CELL), point_scale(y_axis, 1 / CELL),
                                    (point_t){ EXTENT / CELL, EXTENT / CELL } };
}

static pixel_box_t box_of(const flat_view_t *view, const photo_t *photo)
{
    const point_t size = { (float)photo->width, (float)photo->height };
    point_t low = size, high = { 0, 0 };
    for (size_t i = 0; i < COUNT_OF(SQUARE_CORNERS); i++) {
        const point_t p = flat_view_to_photo(view, point_scale(SQUARE_CORNERS[i], EXTENT));
        low = (point_t){ clampf(p.x, 0, low.x), clampf(p.y, 0, low.y) };
        high = (point_t){ clampf(p.x, high.x, size.x), clampf(p.y, high.y, size.y) };
    }
    return (pixel_box_t){ (int)low.x, (int)low.y, (int)(high.x - low.x), (int)(high.y - low.y) };
}

static float measure_noise(const grey_t *grey)
{
    enum { PITCH = 12, APART = 5, PLACES = (SIDE / PITCH) * (SIDE / PITCH) };
    float bumps[PLACES];
    size_t count = 0;
    for (int y = PITCH; y < SIDE - PITCH; y += PITCH) {
        for (int x = PITCH; x < SIDE - PITCH; x += PITCH) {
            const float *cell = &grey->values[y * SIDE + x];
            bumps[count++] = fabsf(cell[0] - (cell[-APART] + cell[APART]) / 2);
        }
    }
    return 1.21f * quantile(bumps, count, 0.5f); // the sigma of Gaussian noise with that median
}

static bool resample(flat_view_t *view, const photo_t *photo)
{
    const pixel_box_t box = box_of(view, photo);
    const int factor = (int)fmaxf(view->pixels_per_unit * CELL + 0.3f, 1);
    if (box.width < 2 * factor || box.height < 2 * factor) {
        return true; // a view so strange stays black
    }
    grey_t source;
    if (!grey_from_photo(&source, photo, box, factor)) {
        return false;
    }
    const point_t corner = { (float)box.left, (float)box.top };
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const point_t p = { ((float)x + 0.5f) * CELL - EXTENT,
                                ((float)y + 0.5f) * CELL - EXTENT };
            const point_t pixel = point_sub(flat_view_to_photo(view, p), corner);
            view->grey.values[y * SIDE + x] =
                grey_at(source, point_scale(pixel, 1 / (float)factor));
        }
    }
    grey_free(&source);
    return true;
}

bool flat_view_init(flat_view_t *view, const photo_t *photo, const point_t rings[RING_COUNT])
{
    *view = (flat_view_t){ .to_photo = perspective_make(rings), .pixels_per_unit = INFINITY };
    flat_view_orient(view, 0);
    for (size_t i = 0; i < RING_COUNT; i++) {
        const float side = point_distance(rings[i], rings[(i + 1) % RING_COUNT]);
        view->pixels_per_unit = fminf(view->pixels_per_unit, side / (2 * RING_PLACE));
    }
    if (!grey_init(&view->grey, SIDE, SIDE) || !resample(view, photo) ||
        !grey_blur(&view->grey, BLUR_PASSES)) {
        flat_view_free(view);
        return false;
    }
    view->faintest = fmaxf(NOISE_SIGMAS * measure_noise(&view->grey), FAINTEST);
    return true;
}

// The lowest that the profile falls on one side of a top, before it rises above it.
static float foot(const float *top, int way)
{
    float lowest = *top;
    for (int i = 1; i <= FLANK && top[way * i] <= *top; i++) {
        lowest = top[way * i] < lowest ? top[way * i] : lowest;
    }
    return lowest;
}

// Measures the upper part of the line whose top lies `offset` from the middle of a profile.
static ridge_t measure_ridge(const float *top, float offset, float height)
{
    const float upper = 0.6f;     // of the height
    const float gaussian = 0.98f; // the area of that part of a Gaussian, over its height and sigma
    const float level = *top - upper * height;
    float mass = *top - level, moment = 0;
    for (int way = -1; way <= 1; way += 2) {
        for (int i = way; top[i] > level; i += way) {
            mass += top[i] - level;
            moment += (float)i * (top[i] - level);
        }
    }
    return (ridge_t){ offset + CELL * moment / mass, height, CELL * mass / (gaussian * height) };
}

ridge_t flat_view_find_ridge(const flat_view_t *view, point_t at, point_t across, float reach)
{
    const int tops = (int)(reach / CELL) + TOP, half = tops + FLANK;
    float storage[MAX_PROFILE] = { 0 }, *profile = storage + half;
    const point_t start = transform_point(&view->to_cells, at);
    const point_t step = point_sub(
        transform_point(&view->to_cells, point_add(at, point_scale(across, CELL))), start);
    const grey_t grey = view->grey;
    for (int i = -half; i <= half; i++) {
        profile[i] = grey_at(grey, point_add(start, point_scale(step, (float)i)));
    }
    ridge_t best = { 0 };
    float best_appeal = 0;
    for (int i = -tops; i <= tops; i++) {
        const float *top = &profile[i];
        if (*top < top[-1] || *top <= top[1]) {
            continue;
        }
        const float height = *top - fmaxf(foot(top, -1), foot(top, 1));
        if (height < view->faintest) {
            continue;
        }
        const ridge_t ridge = measure_ridge(top, CELL * (float)i, height);
        const float far = ridge.offset / reach, appeal = sqrtf(height) / (1 + 8 * far * far);
        if (fabsf(far) <= 1 && appeal > best_appeal) {
            best_appeal = appeal;
            best = ridge;
        }
    }
    return best;
}
