#include "vector/measure/measurement.h"

#include "vector/measure/pattern_placing.h"
#include "vector/measure/rings.h"

#define LEAST_WIDTH_PX 320.0f
#define LEAST_SKEW 0.02f // of a sample; less is not worth a correction
#define CERTAIN_MISMATCH 0.35f
#define MOST_RECOGNISED_MISMATCH 0.8f

// What tells the ways round apart. The flicks could be anywhere.
static const probe_choice_t TELLING_PARTS = {
    PART_BIT(PART_STEPS) | PART_BIT(PART_RULE) | PART_BIT(PART_CODE), 0.3f
};

// A way of seeing the pattern in the photograph.
typedef struct {
    size_t ring_set;
    unsigned orientation;
    response_t guess;
    float mismatch;
} sighting_t;

typedef struct {
    const photo_t *photo;
    const response_fit_t *kind;
    ring_sets_t rings;
    flat_view_t view;
    measuring_pattern_t pattern;
    matcher_t matcher;
} measuring_t;

void measurement_free(measurement_t *measurement)
{
    display_list_free(&measurement->path);
}

static bool open_view(measuring_t *self, size_t ring_set)
{
    flat_view_free(&self->view);
    return flat_view_init(&self->view, self->photo, self->rings.sets[ring_set]);
}

static void try_orientations(measuring_t *self, sighting_t tried, sighting_t *best)
{
    matcher_t *matcher = &self->matcher;
    const estimate_t estimate = matcher_start(matcher, &tried.guess);
    matcher_look(matcher, &estimate, TELLING_PARTS, CLOSE_REACH);
    // A few of the probes are enough for this.
    enum { THINNING = 4 };
    probes_t *probes = &matcher->probes;
    probes->count /= THINNING;
    for (size_t i = 0; i < probes->count; i++) {
        probes->items[i] = probes->items[THINNING * i];
    }
    for (; tried.orientation < VIEW_ORIENTATIONS; tried.orientation++) {
        flat_view_orient(&self->view, tried.orientation);
        probes_look(probes, &self->view, 0.04f);
        tried.mismatch = probes_mismatch(probes, 0.04f);
        if (tried.mismatch < best->mismatch) {
            *best = tried;
        }
    }
}

// Leaves the view as the best sighting has it. Returns false if memory runs out.
static bool recognise(measuring_t *self, sighting_t *best)
{
    const guesses_t guesses = self->kind->guess(self->matcher.rig, &self->pattern);
    *best = (sighting_t){ .mismatch = INFINITY };
    size_t set = 0;
    for (; set < self->rings.set_count && best->mismatch > CERTAIN_MISMATCH; set++) {
        if (!open_view(self, set)) {
            return false;
        }
        for (size_t i = 0; i < guesses.count; i++) {
            try_orientations(self, (sighting_t){ .ring_set = set, .guess = guesses.items[i] },
                             best);
        }
    }
    if (best->ring_set + 1 != set && !open_view(self, best->ring_set)) {
        return false;
    }
    flat_view_orient(&self->view, best->orientation);
    return true;
}

// Each symbol is read by its distance from the rule, which the picture bends alike.
static unsigned read_symbol(const flat_view_t *view, size_t symbol, float shift_y)
{
    const point_t across = { 1, 0 };
    const float y = measuring_pattern_code_point(symbol, 0).y + shift_y;
    const ridge_t rule = flat_view_find_ridge(view, (point_t){ RULE_X + 0.01f, y }, across, 0.05f);
    unsigned best = 0;
    float brightest = 0;
    for (unsigned value = 0; value < CODE_SYMBOL_VALUES; value++) {
        const float x = measuring_pattern_code_point(symbol, value).x + 0.01f + rule.offset;
        const float height = flat_view_find_ridge(view, (point_t){ x, y }, across, 0.024f).height;
        if (height > brightest) {
            brightest = height;
            best = value;
        }
    }
    return best;
}

// Unlike mirrors slide the symbols along, so they are read at a few places.
static bool read_code(const flat_view_t *view, const rig_t *rig, pattern_spec_t *spec)
{
    static const float SHIFTS[] = { 0, 0.02f, -0.02f };
    for (size_t i = 0; i < COUNT_OF(SHIFTS); i++) {
        pattern_code_t code;
        for (size_t symbol = 0; symbol < CODE_SYMBOLS; symbol++) {
            code.symbols[symbol] = read_symbol(view, symbol, SHIFTS[i]);
        }
        if (pattern_spec_decode(spec, &code, rig)) {
            return true;
        }
    }
    return false;
}

static void list_path(display_list_t *list, const matcher_t *matcher, const warp_t *warp)
{
    const pattern_path_t *path = &matcher->path;
    const pen_t pen = { .colour = colour_grey(1), .priority = PRIORITY_NORMAL };
    point_t from = { 0, 0 };
    for (size_t i = 0; i < path->count; i++) {
        const point_t to = flat_view_to_photo(matcher->view, warp_point(warp, path->at[i]));
        if (i > 0 && path->light[i] > 0.5f) {
            display_list_add_line(list, from, to, pen);
        }
        from = to;
    }
}

static void fit_and_judge(measuring_t *self, const response_t *guess, bool code_is_read,
                          measurement_t *measurement)
{
    matcher_t *matcher = &self->matcher;
    const fitted_t fitted = self->kind->fit(matcher, guess);
    photo_inspection_t *inspection = &measurement->inspection;
    *inspection = photo_inspect(matcher, &fitted.estimate, self->photo);
    list_path(&measurement->path, matcher, &fitted.estimate.warp);
    // A wrong code and unbroken dashes are the likelier causes of a fit that is merely poor.
    const photo_verdict_t verdict = inspection->verdict;
    const bool is_whole =
        verdict == PHOTO_GOOD || verdict == PHOTO_POOR_FIT || verdict == PHOTO_GAP;
    if (is_whole && !code_is_read) {
        inspection->verdict = PHOTO_OTHER_CODE;
    } else if (is_whole && !fitted.light_seen) {
        inspection->verdict = PHOTO_NO_DASHES;
    }
    measurement->response = self->kind->conclude(matcher, &fitted, inspection->miss);
    if (fabsf(measurement->response.skew_us) < LEAST_SKEW * 1e6f / (float)matcher->rig->rate_hz) {
        measurement->response.skew_us = 0;
    }
    measurement->seen_x = fitted.seen_x;
    measurement->seen_y = fitted.seen_y;
}

static bool measure(measuring_t *self, const rig_t *rig, measurement_t *measurement)
{
    pattern_spec_t spec = pattern_spec_boldest(rig, rig->size);
    if (!measuring_pattern_draw(&self->pattern, &spec, rig) ||
        !rings_find(&self->rings, self->photo)) {
        return false;
    }
    measurement->repeat_s = (float)self->pattern.count / (float)rig->rate_hz;
    measurement->rings_seen = self->rings.clear_rings;
    const bool sees_some = measurement->rings_seen > 0 && measurement->rings_seen < RING_COUNT;
    measurement->inspection.verdict = sees_some ? PHOTO_RINGS_MISSING : PHOTO_NO_PATTERN;
    if (self->rings.set_count == 0) {
        return true;
    }
    sighting_t sighting;
    if (!recognise(self, &sighting)) {
        return false;
    }
    if (sighting.mismatch > MOST_RECOGNISED_MISMATCH && measurement->rings_seen != RING_COUNT) {
        return true;
    }
    measurement->width_px = 2 * self->view.pixels_per_unit;
    if (measurement->width_px < LEAST_WIDTH_PX) {
        if (sighting.mismatch < CERTAIN_MISMATCH) {
            measurement->inspection.verdict = PHOTO_TOO_SMALL;
        }
        return true;
    }
    bool code_is_read = true;
    if (rig_traits(rig)->has_mirrors) {
        code_is_read = read_code(&self->view, rig, &spec);
        if (!measuring_pattern_draw(&self->pattern, &spec, rig) || !recognise(self, &sighting)) {
            return false;
        }
    }
    fit_and_judge(self, &sighting.guess, code_is_read, measurement);
    return true;
}

bool measure_photo(measurement_t *measurement, const photo_t *photo, const rig_t *rig)
{
    *measurement = (measurement_t){ 0 };
    measuring_t self = { .photo = photo,
                         .kind = rig_traits(rig)->has_mirrors ? &MIRROR_FIT : &CARD_FIT };
    self.matcher = (matcher_t){ .rig = rig, .pattern = &self.pattern, .view = &self.view };
    bool measured = measure(&self, rig, measurement);
    measured &= !self.matcher.out_of_memory && !measurement->path.overflowed;
    matcher_free(&self.matcher);
    measuring_pattern_free(&self.pattern);
    flat_view_free(&self.view);
    return measured;
}
