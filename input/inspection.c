#include "input/inspection.h"

#include "vector/box.h"
#include "vector/laser/diodes.h"

// A primary with less than this share of a colour's brightness does not keep its line in sight.
static const float TRACE_OF_COLOUR = 0.05f;

// Resampling and lossy coding take a signal at full scale a little past it.
static const float SAMPLE_EDGE = 1.05f;

// Of a piece's samples. Fewer than this are a click or a dropout.
static const double NOTICEABLE_SHARE = 0.01;

// Rounding may put a point on the edge of the device's range this far past it.
static const float RANGE_SLACK = 1e-3f;

static const double NEARLY_STILL_S = 0.8;

// A Z channel that moves by less than this share of full scale makes no difference to a tube.
static const float LEAST_Z_SWING = 0.01f;

static bool is_within(point_t at, float edge)
{
    return fabsf(at.x) <= edge && fabsf(at.y) <= edge;
}

// `at` is on the screen.
static bool is_in_range(const inspection_t *inspection, point_t at)
{
    const rig_t *rig = inspection->rig;
    if (rig_traits(rig)->has_mirrors) {
        return is_within(wall_to_device(&inspection->wall, at), rig->laser.max_range + RANGE_SLACK);
    }
    return is_within(rig_to_device(rig, at), 1 + RANGE_SLACK);
}

inspection_t inspection_make(const rig_t *rig)
{
    inspection_t inspection = { .rig = rig,
                                .wall = wall_make(rig),
                                .blanks = rig_blanks(rig),
                                .lacks_colours = diodes_lose_colour(rig, (colour_t){ 1, 0, 0 }) ||
                                                 diodes_lose_colour(rig, (colour_t){ 0, 1, 0 }) ||
                                                 diodes_lose_colour(rig, (colour_t){ 0, 0, 1 }) };
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            inspection.overreaches |= !is_in_range(&inspection, (point_t){ (float)x, (float)y });
        }
    }
    return inspection;
}

static bool is_lit(colour_t colour)
{
    return colour_brightness(colour) >= FAINTEST_LIGHT;
}

static bool is_lost(const inspection_t *inspection, colour_t colour)
{
    if (!inspection->lacks_colours) {
        return false;
    }
    const float trace = TRACE_OF_COLOUR * colour_brightness(colour);
    const colour_t strong = { colour.r < trace ? 0 : colour.r, colour.g < trace ? 0 : colour.g,
                              colour.b < trace ? 0 : colour.b };
    return diodes_lose_colour(inspection->rig, strong);
}

static void add_segment(inspection_t *inspection, segment_t segment, box_t *ink)
{
    inspection->all++;
    if (!is_lit(segment.pen.colour)) {
        return;
    }
    inspection->lit++;
    const bool inside = is_within(segment.from, 1) && is_within(segment.to, 1);
    if (!inside &&
        !clip_to_box(&segment.from, &segment.to, (point_t){ -1, -1 }, (point_t){ 1, 1 })) {
        return;
    }
    inspection->on_screen++;
    if (inspection->overreaches) {
        inspection->past_field +=
            !is_in_range(inspection, segment.from) || !is_in_range(inspection, segment.to);
    }
    if (!is_lost(inspection, segment.pen.colour)) {
        inspection->visible++;
        box_include(ink, segment.from);
        box_include(ink, segment.to);
    }
}

// A scope shares its time out by length. Without a Z input it does so by brightness as well.
static float demand_of(const inspection_t *inspection, segment_t segment)
{
    if (!is_lit(segment.pen.colour) ||
        !clip_to_box(&segment.from, &segment.to, (point_t){ -1, -1 }, (point_t){ 1, 1 })) {
        return 0;
    }
    const float length = point_distance(segment.from, segment.to);
    return (length > 0 ? length : DOT_INK_LENGTH) *
           (inspection->blanks ? 1 : colour_brightness(segment.pen.colour));
}

static void add_heat(inspection_t *inspection, point_t at, colour_t colour, double duration_s)
{
    const float brightness = inspection->blanks ? colour_brightness(colour) : 1;
    hot_spot_finder_add(&inspection->hot_spots, at, brightness * duration_s);
}

static void add_heat_of_list(inspection_t *inspection, const display_list_t *list,
                             double duration_s)
{
    const segment_t *end = list->segments + list->count;
    double total = 0;
    for (const segment_t *s = list->segments; s < end; s++) {
        total += demand_of(inspection, *s);
    }
    for (const segment_t *s = list->segments; s < end; s++) {
        const bool small = point_distance(s->from, s->to) <= 2 * SPOT_RADIUS;
        const float demand = small ? demand_of(inspection, *s) : 0;
        if (demand > 0) {
            add_heat(inspection, point_lerp(s->from, s->to, 0.5f), s->pen.colour,
                     duration_s * demand / total);
        }
    }
}

void inspection_add_list(inspection_t *inspection, const display_list_t *list, double duration_s)
{
    box_t ink = box_empty();
    for (size_t i = 0; i < list->count; i++) {
        add_segment(inspection, list->segments[i], &ink);
    }
    if (box_longer_side(ink) > SPOT_RADIUS) {
        still_beam_finder_add_figure(&inspection->still_beam, duration_s);
    } else if (!box_is_empty(ink)) {
        still_beam_finder_add_spot(&inspection->still_beam, ink.low, inspection->time_s,
                                   duration_s);
    }
    if (rig_traits(inspection->rig)->burns && list->count > 0) {
        add_heat_of_list(inspection, list, duration_s);
    }
    hot_spot_finder_pass(&inspection->hot_spots, duration_s);
    inspection->time_s += duration_s;
}

void inspection_add_sample(inspection_t *inspection, beam_sample_t sample, double duration_s)
{
    const double time_s = inspection->time_s;
    const bool moves = inspection->all > 0 && !point_equal(sample.at, inspection->last_at);
    inspection->time_s += duration_s;
    if (rig_traits(inspection->rig)->burns && is_within(sample.at, SAMPLE_EDGE)) {
        add_heat(inspection, sample.at, sample.colour, duration_s);
    }
    hot_spot_finder_pass(&inspection->hot_spots, duration_s);
    inspection->last_at = sample.at;
    inspection->all++;
    if (is_lit(sample.colour)) {
        inspection->lit++;
    } else {
        inspection->dark_moves += moves;
        if (inspection->blanks) {
            return;
        }
    }
    if (!is_within(sample.at, SAMPLE_EDGE)) {
        inspection->clipped++;
        return;
    }
    inspection->on_screen++;
    if (!is_lost(inspection, sample.colour)) {
        inspection->visible++;
        still_beam_finder_add_spot(&inspection->still_beam, sample.at, time_s, duration_s);
    }
}

static finding_kind_t cause_of_darkness(const inspection_t *inspection)
{
    if (inspection->all == 0) {
        return FINDING_EMPTY;
    }
    if (inspection->lit == 0 && inspection->clipped == 0) {
        return FINDING_BLACK;
    }
    return inspection->on_screen == 0 ? FINDING_OFF_SCREEN : FINDING_NO_COLOUR;
}

static bool is_noticeable(const inspection_t *inspection, uint64_t count)
{
    return (double)count > NOTICEABLE_SHARE * (double)inspection->all;
}

// Only the scope knows which level lights it, so any swing may be right. With none, a level above 0
// is taken to brighten the tube, or to dim it if the rig inverts Z.
static void find_z_faults(const rig_t *rig, findings_t *findings)
{
    if (!rig_traits(rig)->monochrome || !rig_blanks(rig)) {
        return;
    }
    const scope_rig_t *scope = &rig->scope;
    const float highest = clampf(scope->z_offset + scope->z_gain, -1, 1);
    const bool rises = highest >= LEAST_Z_SWING;
    if (highest - scope->z_offset < LEAST_Z_SWING) {
        findings_add(findings, rises == scope->z_invert ? FINDING_NO_Z : FINDING_STUCK_Z, 0);
    } else if (!rises) {
        findings_add(findings, FINDING_LOW_Z, 0);
    }
}

findings_t inspection_findings(const inspection_t *inspection, bool whole)
{
    findings_t findings = { 0 };
    if (diodes_lose_colour(inspection->rig, colour_grey(1))) {
        findings_add(&findings, FINDING_NO_POWER, 0);
        return findings;
    }
    find_z_faults(inspection->rig, &findings);
    if (findings_have(&findings, VERDICT_DARK)) {
        return findings;
    }
    if (whole && inspection->visible == 0) {
        findings_add(&findings, cause_of_darkness(inspection), 0);
        return findings;
    }
    if (inspection->visible < inspection->on_screen) {
        findings_add(&findings, FINDING_LOST_COLOUR, 0);
    }
    if (inspection->past_field > 0) {
        findings_add(&findings, FINDING_PAST_FIELD, 0);
    }
    if (whole && is_noticeable(inspection, inspection->clipped)) {
        findings_add(&findings, FINDING_CLIPPED_SAMPLES, 0);
    }
    if (whole && !inspection->blanks && inspection->lit > 0 &&
        is_noticeable(inspection, inspection->dark_moves)) {
        findings_add(&findings, FINDING_UNUSED_BLANKING, 0);
    }
    // A beam that has stopped is hot a little before it is still, and is told of only once.
    const bool may_prove_still = !whole && inspection->still_beam.stay.lit_s > NEARLY_STILL_S;
    double from_s;
    if (still_beam_found(&inspection->still_beam, whole, &from_s)) {
        findings.of[FINDING_STILL_BEAM] = (finding_t){ .count = 1, .from_s = from_s };
    } else if (!may_prove_still && hot_spot_found(&inspection->hot_spots, whole, &from_s)) {
        findings.of[FINDING_HOT_SPOT] = (finding_t){ .count = 1, .from_s = from_s };
    }
    return findings;
}
