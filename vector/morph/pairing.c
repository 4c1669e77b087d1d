// Strokes that both pictures have stay as they are. The rest of each picture is halved again and
// again, in the same direction and proportion as the other, so that left goes to left and large to
// large. That ends when one side has a single stroke, which is shared out among those of the other.
#include "vector/morph/pairing.h"

#include <stdlib.h>

#include "vector/morph/polylines.h"
#include "vector/plan/nearest.h"

// Points that stand for a stroke when it is lined up with another, and when it is shared out.
enum { MOST_PROBES = 24, HOST_PROBES = 48 };

// Two strokes are the same if their centres are this near, and their ink differs by this share.
static const float SAME_PLACE = 0.005f, SAME_INK = 0.01f;

// They are left alone only if what remains of one picture has this share of the other's remaining
// ink, as it would be crowded into a bright knot otherwise.
static const float LEAST_REMAINDER = 0.15f;

// A difference in the root of two strokes' ink counts as a distance of this many times as much.
static const float SIZE_WEIGHT = 0.5f;

enum { AXIS_X, AXIS_Y, AXIS_SIZE, AXES };

typedef struct {
    polyline_t *items;
    size_t count;
} group_t;

typedef struct {
    pieces_t *pieces;
    const display_list_t *pictures;
    span_row_t rows[SIDES];
} pairer_t;

// Between counting strokes, which would cut none, and counting ink, which would crowd none.
static float weight_of(const polyline_t *polyline)
{
    return sqrtf(polyline->ink);
}

static double group_weight(group_t group)
{
    double weight = 0;
    for (size_t i = 0; i < group.count; i++) {
        weight += weight_of(&group.items[i]);
    }
    return weight;
}

static void swap_polylines(polyline_t *a, polyline_t *b)
{
    const polyline_t held = *a;
    *a = *b;
    *b = held;
}

// Fills `points` with the middles of equal parts of a stretch, as seen from their mean.
static void probe(stretch_t stretch, point_t *points, size_t count)
{
    point_t mean = { 0 };
    for (size_t i = 0; i < count; i++) {
        points[i] = stretch_point(stretch, ((float)i + 0.5f) / (float)count);
        mean = point_add(mean, point_scale(points[i], 1 / (float)count));
    }
    for (size_t i = 0; i < count; i++) {
        points[i] = point_sub(points[i], mean);
    }
}

// The way to go along the whole of a polyline that is most like a stretch of another. Any other
// would make it shrink more on the way, or turn inside out.
static stretch_t line_up(const polyline_t *polyline, stretch_t model)
{
    const size_t count = polyline->count + model.polyline->count > 2 ? MOST_PROBES : 2;
    point_t own[MOST_PROBES], wanted[MOST_PROBES];
    probe((stretch_t){ polyline, 0, polyline->ink }, own, count);
    probe(model, wanted, count);
    size_t best_shift = 0;
    bool backwards = false;
    float best = -INFINITY;
    for (size_t shift = 0; shift < (polyline->closed ? count : 1); shift++) {
        float onward = 0, back = 0;
        for (size_t i = 0; i < count; i++) {
            const point_t p = own[i + shift < count ? i + shift : i + shift - count];
            onward += point_dot(p, wanted[i]);
            back += point_dot(p, wanted[count - 1 - i]);
        }
        if (fmaxf(onward, back) > best) {
            best = fmaxf(onward, back);
            best_shift = shift;
            backwards = back > onward;
        }
    }
    const float step = polyline->ink / (float)count;
    const float start = polyline_corner_near(polyline, (float)best_shift * step, step / 2);
    const float end = start + polyline->ink;
    return backwards ? (stretch_t){ polyline, end, start } : (stretch_t){ polyline, start, end };
}

// Pairs a stretch on one side with a whole polyline on the other.
static bool pair_stretch(pairer_t *pairer, side_t side, stretch_t stretch,
                         const polyline_t *polyline)
{
    return stretch_spans(stretch, &pairer->rows[side]) &&
           stretch_spans(line_up(polyline, stretch), &pairer->rows[other_side(side)]) &&
           pieces_zip(pairer->pieces, pairer->pictures, pairer->rows);
}

static bool pair_two(pairer_t *pairer, const polyline_t *from, const polyline_t *to)
{
    if (from->closed && !to->closed) {
        return pair_stretch(pairer, SIDE_TO, (stretch_t){ to, 0, to->ink }, from);
    }
    return pair_stretch(pairer, SIDE_FROM, (stretch_t){ from, 0, from->ink }, to);
}

static int by_key(const void *left, const void *right)
{
    const polyline_t *a = left, *b = right;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return (a->steps > b->steps) - (a->steps < b->steps);
}

// Sorts guests by the place on their host that each is nearest to, once their centres are together.
// The keys are those places, as shares of the host.
static void sort_along(const polyline_t *host, group_t guests)
{
    point_t points[HOST_PROBES], centre = { 0 };
    probe((stretch_t){ host, 0, host->ink }, points, HOST_PROBES);
    for (size_t i = 0; i < guests.count; i++) {
        centre = point_lerp(centre, guests.items[i].centre, 1 / (float)(i + 1));
    }
    for (polyline_t *guest = guests.items; guest < guests.items + guests.count; guest++) {
        const point_t at = point_sub(guest->centre, centre);
        size_t nearest = 0;
        float least = INFINITY;
        for (size_t i = 0; i < HOST_PROBES; i++) {
            const point_t apart = point_sub(at, points[i]);
            if (point_dot(apart, apart) < least) {
                least = point_dot(apart, apart);
                nearest = i;
            }
        }
        const point_t *step = &points[nearest > 0 ? nearest - 1 : 0];
        const float past =
            point_dot(point_sub(at, points[nearest]), point_direction(step[0], step[1]));
        guest->key = ((float)nearest + 0.5f + atanf(past) / PI_F) / HOST_PROBES;
    }
    qsort(guests.items, guests.count, sizeof *guests.items, by_key);
}

// Where on a closed host the first guest begins, so that all lie as near to their keys as they can.
static float best_start(group_t guests, double whole)
{
    double start = 0, passed = 0;
    for (const polyline_t *guest = guests.items; guest < guests.items + guests.count; guest++) {
        const double share = guest->ink / whole;
        start += share * (guest->key - (passed + share / 2));
        passed += share;
    }
    return (float)start;
}

static double group_ink(group_t group)
{
    double ink = 0;
    for (size_t i = 0; i < group.count; i++) {
        ink += group.items[i].ink;
    }
    return ink;
}

// Cuts the one stroke of a side into a stretch for each stroke of the other.
static bool share_out(pairer_t *pairer, side_t side, const polyline_t *host, group_t guests)
{
    sort_along(host, guests);
    const double whole = group_ink(guests);
    const float first = host->closed ? best_start(guests, whole) * host->ink : 0;
    double passed = 0;
    stretch_t stretch = { host, first, first };
    for (const polyline_t *guest = guests.items; guest < guests.items + guests.count; guest++) {
        passed += guest->ink;
        stretch.start = stretch.end;
        stretch.end = first + (float)(passed / whole) * host->ink;
        if (!pair_stretch(pairer, side, stretch, guest)) {
            return false;
        }
    }
    return true;
}

static float coordinate(const polyline_t *polyline, int axis)
{
    if (axis == AXIS_SIZE) {
        return SIZE_WEIGHT * weight_of(polyline);
    }
    return axis == AXIS_X ? polyline->centre.x : polyline->centre.y;
}

static double variance(group_t group, int axis)
{
    double weight = 0, sum = 0, squares = 0;
    for (const polyline_t *polyline = group.items; polyline < group.items + group.count;
         polyline++) {
        const double own = weight_of(polyline), value = coordinate(polyline, axis);
        weight += own;
        sum += own * value;
        squares += own * value * value;
    }
    return squares / weight - sum * sum / (weight * weight);
}

static int widest_axis(const group_t groups[SIDES])
{
    int widest = AXIS_X;
    double most = 0;
    for (int axis = 0; axis < AXES; axis++) {
        const double spread = variance(groups[SIDE_FROM], axis) + variance(groups[SIDE_TO], axis);
        if (spread > most) {
            most = spread;
            widest = axis;
        }
    }
    return widest;
}

// Moves to the front the polylines that are lowest on an axis and have about `share` of the weight.
// Returns how many they are: neither none nor all. It is Hoare's selection, with weights.
static size_t divide(group_t group, int axis, double share)
{
    polyline_t *items = group.items;
    for (size_t i = 0; i < group.count; i++) {
        items[i].key = coordinate(&items[i], axis);
    }
    double wanted = share * group_weight(group);
    size_t low = 0, high = group.count;
    for (uint32_t dice = 1; low < high; dice = dice * 1664525 + 1013904223) {
        swap_polylines(&items[low + (dice >> 8) % (high - low)], &items[high - 1]);
        size_t place = low;
        double weight = 0;
        for (size_t i = low; i + 1 < high; i++) {
            if (by_key(&items[i], &items[high - 1]) < 0) {
                weight += weight_of(&items[i]);
                swap_polylines(&items[i], &items[place++]);
            }
        }
        swap_polylines(&items[place], &items[high - 1]);
        if (weight + weight_of(&items[place]) / 2 > wanted) {
            high = place;
        } else {
            wanted -= weight + weight_of(&items[place]);
            low = place + 1;
        }
    }
    if (low == 0) {
        return 1;
    }
    return low < group.count ? low : group.count - 1;
}

static bool pair_groups(pairer_t *pairer, group_t from, group_t to)
{
    if (from.count == 1 && to.count == 1) {
        return pair_two(pairer, from.items, to.items);
    }
    if (from.count == 1) {
        return share_out(pairer, SIDE_FROM, from.items, to);
    }
    if (to.count == 1) {
        return share_out(pairer, SIDE_TO, to.items, from);
    }
    // The side with fewer strokes has less choice of where to divide, so it chooses first.
    const group_t groups[] = { from, to };
    const side_t fewer = from.count <= to.count ? SIDE_FROM : SIDE_TO, more = other_side(fewer);
    const int axis = widest_axis(groups);
    size_t cuts[SIDES];
    cuts[fewer] = divide(groups[fewer], axis, 0.5);
    const double share =
        group_weight((group_t){ groups[fewer].items, cuts[fewer] }) / group_weight(groups[fewer]);
    cuts[more] = divide(groups[more], axis, share);
    const size_t a = cuts[SIDE_FROM], b = cuts[SIDE_TO];
    return pair_groups(pairer, (group_t){ from.items, a }, (group_t){ to.items, b }) &&
           pair_groups(pairer, (group_t){ from.items + a, from.count - a },
                       (group_t){ to.items + b, to.count - b });
}

static bool is_same_size(const polyline_t *a, const polyline_t *b)
{
    return a->count == b->count && fabsf(a->ink - b->ink) <= SAME_INK * a->ink;
}

// Gives the same key, from 1 up, to each two strokes that both pictures have, and 0 to the rest.
// Returns how many such twins there are.
static size_t find_twins(group_t from, group_t to, tree_point_t *tree)
{
    for (uint32_t i = 0; i < to.count; i++) {
        tree[i] = (tree_point_t){ to.items[i].centre, i };
    }
    nearest_index(tree, to.count);
    size_t twins = 0;
    for (polyline_t *polyline = from.items; polyline < from.items + from.count; polyline++) {
        const nearest_t near = nearest_within(tree, to.count, polyline->centre, SAME_PLACE);
        for (size_t i = 0; i < near.count && polyline->key == 0; i++) {
            polyline_t *other = &to.items[near.owners[i]];
            if (other->key == 0 && is_same_size(polyline, other)) {
                twins++;
                polyline->key = other->key = (float)twins;
            }
        }
    }
    return twins;
}

// Moves twins to the end, in the order of their keys, and returns the others.
static group_t without_twins(group_t group)
{
    size_t count = 0;
    for (size_t i = 0; i < group.count; i++) {
        if (group.items[i].key == 0) {
            swap_polylines(&group.items[i], &group.items[count++]);
        }
    }
    qsort(group.items + count, group.count - count, sizeof *group.items, by_key);
    return (group_t){ group.items, count };
}

static bool pair_all(pairer_t *pairer, group_t from, group_t to, tree_point_t *tree)
{
    const size_t twins = find_twins(from, to, tree);
    const group_t from_rest = without_twins(from), to_rest = without_twins(to);
    const double from_ink = group_ink(from_rest), to_ink = group_ink(to_rest);
    if (fmin(from_ink, to_ink) < LEAST_REMAINDER * fmax(from_ink, to_ink)) {
        return pair_groups(pairer, from, to);
    }
    for (size_t i = 0; i < twins; i++) {
        if (!pair_two(pairer, &from.items[from_rest.count + i], &to.items[to_rest.count + i])) {
            return false;
        }
    }
    return from_rest.count == 0 || pair_groups(pairer, from_rest, to_rest);
}

bool pair_pictures(pieces_t *pieces, const display_list_t pictures[SIDES])
{
    pairer_t pairer = { .pieces = pieces, .pictures = pictures };
    polylines_t from = { 0 }, to = { 0 };
    tree_point_t *tree = calloc(pictures[SIDE_TO].count, sizeof *tree);
    pieces->count = 0;
    const bool paired = tree && polylines_make(&from, &pictures[SIDE_FROM]) &&
                        polylines_make(&to, &pictures[SIDE_TO]) &&
                        pair_all(&pairer, (group_t){ from.items, from.count },
                                 (group_t){ to.items, to.count }, tree);
    free(tree);
    polylines_free(&from);
    polylines_free(&to);
    free(pairer.rows[SIDE_FROM].items);
    free(pairer.rows[SIDE_TO].items);
    return paired;
}
