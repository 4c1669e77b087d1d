#include "engine/check/coverage.h"

#include "input/inspection.h"

// Rounding may put a line on a region's edge this far past it.
static const float SLACK = 1e-3f;

typedef struct {
    box_t boxes[MAX_OUTPUTS];
    size_t count;
} regions_t;

static float distance_to_nearest(const regions_t *regions, point_t p)
{
    float least = INFINITY;
    for (size_t i = 0; i < regions->count; i++) {
        least = fminf(least, box_distance(regions->boxes[i], p));
    }
    return least;
}

// Takes away what each region holds of the line, from the one at `first` on. If anything is left,
// it gives a point of that.
static bool find_lost_point(const regions_t *regions, size_t first, point_t from, point_t to,
                            point_t *lost, bool *is_seen)
{
    for (size_t i = first; i < regions->count; i++) {
        const box_t box = box_grown(regions->boxes[i], SLACK);
        point_t enters = from, leaves = to;
        if (!clip_to_box(&enters, &leaves, box.low, box.high)) {
            continue;
        }
        *is_seen = true;
        if (!point_equal(from, enters) &&
            find_lost_point(regions, i + 1, from, enters, lost, is_seen)) {
            return true;
        }
        if (point_equal(leaves, to)) {
            return false;
        }
        from = leaves;
    }
    *lost = point_lerp(from, to, 0.5f);
    return true;
}

static bool has_line(const display_list_t *list, const segment_t *line)
{
    for (const segment_t *s = list->segments; s < list->segments + list->count; s++) {
        if (point_equal(s->from, line->from) && point_equal(s->to, line->to)) {
            return true;
        }
    }
    return false;
}

coverage_t coverage_of(const display_list_t *list, const display_list_t *before, const show_t *show,
                       const output_t *outputs, size_t output_count)
{
    const box_t canvas = show_canvas(show);
    regions_t regions = { { canvas }, show->output_count > 0 ? show->output_count : 1 };
    for (size_t i = 0; i < show->output_count; i++) {
        regions.boxes[i] = show->outputs[i].region;
    }
    coverage_t coverage = { 0 };
    for (const segment_t *s = list->segments; s < list->segments + list->count; s++) {
        if (colour_brightness(s->pen.colour) < FAINTEST_LIGHT) {
            continue;
        }
        point_t lost;
        bool is_seen = false;
        const bool is_lost = find_lost_point(&regions, 0, s->from, s->to, &lost, &is_seen);
        coverage.lit++;
        coverage.seen += is_seen;
        if (!is_lost || (before && box_distance(canvas, lost) <= SLACK && !has_line(before, s))) {
            continue;
        }
        const float nearest = distance_to_nearest(&regions, lost);
        for (size_t i = 0; i < output_count; i++) {
            coverage.lost[i] += box_distance(outputs[i].region, lost) <= nearest + SLACK;
        }
    }
    return coverage;
}
