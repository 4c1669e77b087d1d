#include "vector/plan/rank/texture.h"

#include <stdlib.h>
#include <string.h>

#include "vector/box.h"
#include "vector/plan/rank/sets.h"

// The chains are drawn into pixels, so that looking round costs the same however many there are.
enum { SIDE = 512, MAX_PROBES = 24, MAX_TOUCHES = 3 };
static const float PIXEL = 2.0f / (SIDE - 3), STEP = 0.7f * PIXEL;

static const float PROBE_SPACING = 0.06f, FURTHEST_FLANK = 0.2f, TOUCHING = 0.0004f;

// Lines are alike within these ratios of size, and parallel within this sine.
static const float LIKE_LINES = 3, LIKE_KIN = 1.6f, LIKE_MARKS = 2.5f, STANDS_OUT = 2,
                   PARALLEL = 0.5f;

// Loops are alike if their lengths, for their sizes, are within this share.
static const float SAME_ROUNDNESS = 0.07f;

// Most of a line of hatching has like lines on both sides, within this share of its size.
static const float HATCH_SPACING = 0.3f, MOSTLY = 0.6f;

// A mark of stipple is small, and most of its nearest neighbours are like it and within reach.
static const float LARGEST_MARK = 0.3f, SMALLEST_MARK = 0.02f, MARK_REACH = 0.2f;
enum { MOST_NEIGHBOURS = 4, SPREADING_ROUNDS = 3 };

// Fewer than these may be the strokes of a letter or of a word.
enum { LEAST_HATCHING = 10, LEAST_STIPPLE = 40 };

// No letter has strokes as close as this share of their size, so each such line counts as several.
static const float TIGHT_SPACING = 0.09f;
enum { TIGHT_WEIGHT = 4 };

struct texture_line {
    uint32_t chain;
    point_t heading;
};

struct texture_note {
    uint32_t neighbours[NEAREST_COUNT];
    uint32_t neighbour_count;
    uint32_t family_size;
    bool crowded; // it has like neighbours all round
    bool tight;   // and they are very near
    bool touched;
    bool stipple;
};

typedef struct {
    texture_t *texture;
    chains_t *chains;
    uint32_t count;
} survey_t;

void texture_free(texture_t *texture)
{
    free(texture->touches);
    free(texture->pixels);
    free(texture->lines);
    free(texture->notes);
    free(texture->families);
    free(texture->tree);
    *texture = (texture_t){ 0 };
}

// A place on the screen is never in the outermost pixels.
static size_t pixel_at(point_t p)
{
    const float column = clampf((p.x + 1) / PIXEL + 1.5f, 1, SIDE - 2);
    const float row = clampf((p.y + 1) / PIXEL + 1.5f, 1, SIDE - 2);
    return (size_t)(int)row * SIDE + (size_t)(int)column;
}

// A pixel holds 1 + the place of a segment among the chains' ends, or 0. Where several pass, one is
// picked as if by chance, so that the last layer of hatching does not hide the others.
static void draw_segment(uint32_t *pixels, uint32_t owner, point_t from, point_t to)
{
    const int steps = 1 + (int)(point_distance(from, to) / STEP);
    const point_t step = point_scale(point_sub(to, from), 1 / (float)steps);
    for (int i = 0; i <= steps; i++) {
        const size_t at = pixel_at(point_add(from, point_scale(step, (float)i)));
        const uint32_t odd = ((uint32_t)at * 0x9E3779B1U) | 1;
        pixels[at] = owner * odd > pixels[at] * odd ? owner : pixels[at];
    }
}

static void draw_chains(const survey_t *survey)
{
    texture_t *texture = survey->texture;
    for (uint32_t c = 0; c < survey->count; c++) {
        const chain_t *chain = &survey->chains->items[c];
        for (uint32_t i = 0; i < chain->count; i++) {
            const point_t from = chain_point(survey->chains, chain, i);
            const point_t to = chain_point(survey->chains, chain, i + 1);
            texture->lines[chain->first + i] = (texture_line_t){ c, point_direction(from, to) };
            draw_segment(texture->pixels, 1 + chain->first + i, from, to);
        }
    }
}

// A layer may cover a small part of the screen, and wiping all of it would empty the cache.
static void wipe_chains(const survey_t *survey)
{
    box_t box = box_empty();
    for (uint32_t end = 0; end < 2 * survey->chains->list->count; end++) {
        box_include(&box, end_point(survey->chains->list, end));
    }
    box = box_grown(box, PIXEL); // for rounding
    const size_t first = pixel_at(box.low), last = pixel_at(box.high);
    for (size_t row = first; row <= last; row += SIDE) {
        memset(&survey->texture->pixels[row], 0, ((last - first) % SIDE + 1) * sizeof(uint32_t));
    }
}

static void find_touches_at(const survey_t *survey, uint32_t ending, point_t end)
{
    texture_t *texture = survey->texture;
    const chains_t *chains = survey->chains;
    const uint32_t *corner = &texture->pixels[pixel_at(end) - SIDE - 1];
    const size_t most = texture->touch_count + MAX_TOUCHES;
    uint32_t last = ending;
    for (size_t i = 0; i < 9 && texture->touch_count < most; i++) {
        const uint32_t owner = corner[i / 3 * SIDE + i % 3];
        const uint32_t met = owner > 0 ? texture->lines[owner - 1].chain : ending;
        if (met == ending || met == last) {
            continue;
        }
        const segment_t *segment = &chains->list->segments[chains->ends[owner - 1] / 2];
        if (point_segment_distance(end, segment->from, segment->to) < TOUCHING &&
            segment->pen.priority == chains->items[ending].pen.priority) {
            texture->touches[texture->touch_count++] = (touch_t){ ending, met, false };
            texture->notes[ending].touched = texture->notes[met].touched = true;
            last = met;
        }
    }
}

static void find_touches(const survey_t *survey)
{
    survey->texture->touch_count = 0;
    for (uint32_t c = 0; c < survey->count; c++) {
        const chain_t *chain = &survey->chains->items[c];
        if (!chain->closed && chain->length > 0) {
            find_touches_at(survey, c, chain_point(survey->chains, chain, 0));
            find_touches_at(survey, c, chain_point(survey->chains, chain, chain->count));
        }
    }
}

static bool are_alike(const chain_t *a, const chain_t *b, float ratio)
{
    const float size_a = clampf(a->size, SMALLEST_MARK, INFINITY);
    const float size_b = clampf(b->size, SMALLEST_MARK, INFINITY);
    return size_a < ratio * size_b && size_b < ratio * size_a &&
           a->pen.priority == b->pen.priority && !colours_differ(a->pen.colour, b->pen.colour);
}

typedef struct {
    uint32_t chain; // GRAPH_NONE if there is none
    float distance;
} flank_t;

// The nearest like and parallel line to the left of a place, or to the right if `side` is -1.
static flank_t find_flank(const survey_t *survey, uint32_t own, chain_place_t place, float side)
{
    const chain_t *items = survey->chains->items;
    const point_t step = point_scale((point_t){ -place.heading.y, place.heading.x }, side * STEP);
    const int steps = (int)(clampf(items[own].size, 0, FURTHEST_FLANK) / STEP);
    for (int i = 1; i <= steps; i++) {
        const point_t at = point_add(place.at, point_scale(step, (float)i));
        const uint32_t owner = survey->texture->pixels[pixel_at(at)];
        if (owner == 0) {
            continue;
        }
        const texture_line_t *line = &survey->texture->lines[owner - 1];
        const bool parallel = fabsf(point_cross(line->heading, place.heading)) < PARALLEL;
        const bool same_tangle = items[own].piece && items[line->chain].piece;
        if (line->chain != own &&
            (same_tangle ||
             (parallel && are_alike(&items[own], &items[line->chain], LIKE_LINES)))) {
            return (flank_t){ line->chain, (float)i * STEP };
        }
    }
    return (flank_t){ GRAPH_NONE, INFINITY };
}

// A letter that is written over hatching may be parallel to it, but is seldom just as large.
static void note_kin(const survey_t *survey, uint32_t own, uint32_t other)
{
    const chain_t *items = survey->chains->items;
    texture_note_t *note = &survey->texture->notes[own];
    const bool repeated =
        note->neighbour_count > 1 && note->neighbours[note->neighbour_count - 2] == other;
    if (!repeated && note->neighbour_count < NEAREST_COUNT &&
        items[own].closed == items[other].closed && items[own].piece == items[other].piece &&
        are_alike(&items[own], &items[other], LIKE_KIN)) {
        note->neighbours[note->neighbour_count++] = other;
    }
}

static void look_to_both_sides(const survey_t *survey, uint32_t own)
{
    chain_t *chain = &survey->chains->items[own];
    texture_note_t *note = &survey->texture->notes[own];
    chain_place_t places[MAX_PROBES];
    const size_t count = (size_t)clampf(chain->length / PROBE_SPACING, 1, MAX_PROBES);
    chain_places(survey->chains, chain, places, count);
    float exposed = 0, close = 0, tight = 0;
    for (size_t i = 0; i < count; i++) {
        const flank_t left = find_flank(survey, own, places[i], 1);
        const flank_t right =
            left.chain == GRAPH_NONE ? left : find_flank(survey, own, places[i], -1);
        const float near = HATCH_SPACING * chain->size;
        exposed += right.chain == GRAPH_NONE ? 1.0f : 0.0f;
        if (left.distance < near && right.distance < near) {
            close++;
            tight += left.distance + right.distance < 2 * TIGHT_SPACING * chain->size ? 1.0f : 0.0f;
            note_kin(survey, own, left.chain);
            note_kin(survey, own, right.chain);
        }
    }
    chain->exposure = exposed / (float)count;
    note->tight = tight >= MOSTLY * (float)count;
    note->crowded = close >= MOSTLY * (float)count;
}

// Unites each crowded chain with its crowded neighbours, and tells it how many that makes.
static void count_families(const survey_t *survey)
{
    texture_note_t *notes = survey->texture->notes;
    uint32_t *families = survey->texture->families;
    sets_separate(families, survey->count);
    for (uint32_t c = 0; c < survey->count; c++) {
        notes[c].family_size = 0;
        for (uint32_t i = 0; notes[c].crowded && i < notes[c].neighbour_count; i++) {
            if (notes[notes[c].neighbours[i]].crowded) {
                sets_unite(families, notes[c].neighbours[i], c);
            }
        }
    }
    for (uint32_t c = 0; c < survey->count; c++) {
        notes[set_leader(families, c)].family_size += notes[c].tight ? TIGHT_WEIGHT : 1;
    }
    for (uint32_t c = 0; c < survey->count; c++) {
        notes[c].family_size = notes[set_leader(families, c)].family_size;
    }
}

static void find_hatching(const survey_t *survey)
{
    for (uint32_t c = 0; c < survey->count; c++) {
        look_to_both_sides(survey, c);
    }
    count_families(survey);
    for (uint32_t c = 0; c < survey->count; c++) {
        if (survey->texture->notes[c].family_size >= LEAST_HATCHING) {
            survey->chains->items[c].role = ROLE_HATCHING;
            survey->chains->items[c].family = set_leader(survey->texture->families, c);
        }
    }
}

// The dashes of a broken line follow one another, which those of stipple do not.
static bool lies_ahead(const survey_t *survey, const chain_t *dash, const chain_t *other)
{
    const point_t heading = survey->texture->lines[dash->first].heading;
    const point_t way = point_direction(dash->centre, other->centre);
    return !dash->closed && dash->size > SMALLEST_MARK / 4 &&
           fabsf(point_cross(heading, way)) < PARALLEL &&
           fabsf(point_cross(heading, survey->texture->lines[other->first].heading)) < PARALLEL;
}

// The strokes of letters differ in shape or are joined, and they are seldom heaped on one another.
static bool is_like_mark(const survey_t *survey, const chain_t *mark, uint32_t neighbour)
{
    const chain_t *other = &survey->chains->items[neighbour];
    if (other->closed != mark->closed || !are_alike(mark, other, LIKE_MARKS)) {
        return false;
    }
    const bool loose = !survey->texture->notes[neighbour].touched;
    if (mark->closed) {
        const float roundness = mark->length * other->size / (other->length * mark->size);
        const bool same_kind = mark->count == other->count || (mark->plain && other->plain);
        return loose && same_kind && fabsf(roundness - 1) < SAME_ROUNDNESS;
    }
    const bool same_shape = (mark->plain && other->plain) || mark->count == other->count;
    return (loose && same_shape) || point_distance(mark->centre, other->centre) < mark->size / 2;
}

// As the hole in an O is.
static bool is_inside(const chain_t *loop, const chain_t *other)
{
    return loop->closed && other->closed &&
           2 * point_distance(loop->centre, other->centre) + loop->size < other->size;
}

static void look_round(const survey_t *survey, uint32_t own, size_t mark_count)
{
    texture_t *texture = survey->texture;
    const chain_t *items = survey->chains->items, *mark = &items[own];
    texture_note_t *note = &texture->notes[own];
    const nearest_t near = nearest_find(texture->tree, mark_count, mark->centre);
    uint32_t like = 0, ahead = 0;
    for (size_t i = 0; i < near.count && near.distances_squared[i] < MARK_REACH * MARK_REACH; i++) {
        const uint32_t other = near.owners[i];
        if (other == own) {
            continue;
        }
        if (is_inside(mark, &items[other])) {
            note->neighbour_count = 0;
            return;
        }
        const bool crosses = near.distances_squared[i] < TOUCHING * TOUCHING && !mark->closed &&
                             mark->pen.priority == items[other].pen.priority;
        if (crosses && note->neighbour_count == 0) {
            texture->touches[texture->touch_count++] = (touch_t){ own, other, true };
        }
        note->neighbours[note->neighbour_count++] = other;
        if (is_like_mark(survey, mark, other)) {
            like++;
            ahead += lies_ahead(survey, mark, &items[other]);
        }
    }
    note->crowded = like >= MOST_NEIGHBOURS && ahead + 1 < like;
}

// Chance leaves some marks unlike their neighbours. One that is among stipple and does not stand
// out from it is stipple too.
static bool is_among_stipple(const survey_t *survey, uint32_t own)
{
    const texture_note_t *notes = survey->texture->notes;
    const chain_t *items = survey->chains->items, *mark = &items[own];
    uint32_t count = 0;
    for (uint32_t i = 0; i < notes[own].neighbour_count; i++) {
        const chain_t *other = &items[notes[own].neighbours[i]];
        count += notes[notes[own].neighbours[i]].stipple && mark->closed == other->closed &&
                 mark->size < STANDS_OUT * fmaxf(other->size, SMALLEST_MARK) &&
                 !colours_differ(mark->pen.colour, other->pen.colour);
    }
    return 2 * count >= notes[own].neighbour_count && count > 0;
}

static void find_stipple(const survey_t *survey)
{
    texture_t *texture = survey->texture;
    texture_note_t *notes = texture->notes;
    chain_t *items = survey->chains->items;
    size_t mark_count = 0;
    for (uint32_t c = 0; c < survey->count; c++) {
        notes[c] = (texture_note_t){ .touched = notes[c].touched };
        if (items[c].size <= LARGEST_MARK) {
            texture->tree[mark_count++] = (tree_point_t){ items[c].centre, c };
        }
    }
    nearest_index(texture->tree, mark_count);
    for (size_t i = 0; i < mark_count; i++) {
        look_round(survey, texture->tree[i].owner, mark_count);
    }
    count_families(survey);
    for (uint32_t c = 0; c < survey->count; c++) {
        notes[c].stipple = notes[c].family_size >= LEAST_STIPPLE;
    }
    for (int round = 0; round < SPREADING_ROUNDS; round++) {
        for (uint32_t c = 0; c < survey->count; c++) {
            notes[c].stipple = notes[c].stipple || is_among_stipple(survey, c);
        }
    }
    for (uint32_t c = 0; c < survey->count; c++) {
        if (notes[c].stipple) {
            items[c].role = items[c].role == ROLE_HATCHING ? ROLE_HATCHING : ROLE_STIPPLE;
            items[c].exposure = 0;
        }
    }
}

// The bar of an H that is written over stipple is no part of that.
static void spare_bar(const survey_t *survey, uint32_t bar, uint32_t stem)
{
    chain_t *items = survey->chains->items;
    if (items[bar].role == ROLE_STIPPLE && !survey->texture->notes[stem].stipple &&
        items[stem].role == ROLE_LINE && items[stem].size > items[bar].size &&
        items[stem].size <= LARGEST_MARK) {
        items[bar].role = ROLE_LINE;
    }
}

bool texture_find(texture_t *texture, chains_t *chains, uint32_t count)
{
    if (!texture->pixels) {
        texture->pixels = calloc((size_t)SIDE * SIDE, sizeof *texture->pixels);
    }
    if (!texture->pixels ||
        !ARRAY_RESERVE(texture->touches, texture->touch_capacity,
                       (size_t)count * (2 * MAX_TOUCHES + 1)) ||
        !ARRAY_RESERVE(texture->lines, texture->line_capacity, chains->end_count) ||
        !ARRAY_RESERVE(texture->notes, texture->note_capacity, count) ||
        !ARRAY_RESERVE(texture->families, texture->family_capacity, count) ||
        !ARRAY_RESERVE(texture->tree, texture->tree_capacity, count)) {
        return false;
    }
    const survey_t survey = { texture, chains, count };
    for (uint32_t c = 0; c < count; c++) {
        texture->notes[c] = (texture_note_t){ 0 };
    }
    draw_chains(&survey);
    find_touches(&survey);
    find_hatching(&survey);
    wipe_chains(&survey);
    find_stipple(&survey);
    for (size_t i = 0; i < texture->touch_count; i++) {
        spare_bar(&survey, texture->touches[i].ending, texture->touches[i].met);
        spare_bar(&survey, texture->touches[i].met, texture->touches[i].ending);
    }
    return true;
}
