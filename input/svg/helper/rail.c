#include "input/svg/helper/rail.h"

#include "input/svg/helper/chords.h"

// Of the rail's size.
static const float TOLERANCE_SHARE = 2e-5f;

// Two contours are of one letter if this much of the narrower is above or below the other.
static const float SAME_LETTER_SHARE = 0.5f;

// Text takes about this much of its last letter's width more than its ink does.
static const float BEARINGS_SHARE = 0.15f;

typedef struct {
    size_t first, end; // its nodes
    float left, right;
} letter_t;

static box_t bounds_of(const path_node_t *nodes, size_t count)
{
    box_t bounds = box_empty();
    for (size_t i = 0; i < count; i++) {
        box_include(&bounds, nodes[i].at);
    }
    return bounds;
}

rail_t rail_make(const scene_t *scene, const shape_t *shape, bool reversed)
{
    const path_node_t *nodes = scene->nodes + shape->first;
    const float size = box_longer_side(bounds_of(nodes, shape->count));
    display_list_t lines = { 0 };
    chords_add(scene, shape, TOLERANCE_SHARE * size, false, &lines);
    rail_t rail = { .ends = g_new(float, lines.count + 1) };
    size_t moves = 0;
    for (size_t i = 0; i < shape->count; i++) {
        moves += nodes[i].kind == NODE_MOVE;
    }
    rail.closed = moves == 1 && nodes[shape->count - 1].kind == NODE_CLOSE;
    for (size_t i = 0; i < lines.count; i++) {
        const segment_t *line = &lines.segments[reversed ? lines.count - 1 - i : i];
        if (!point_equal(line->from, line->to)) {
            rail.length += point_distance(line->from, line->to);
            rail.ends[rail.chords.count] = rail.length;
            display_list_add_line(&rail.chords, reversed ? line->to : line->from,
                                  reversed ? line->from : line->to, line->pen);
        }
    }
    rail.length = rail.chords.overflowed ? 0 : rail.length;
    display_list_free(&lines);
    return rail;
}

void rail_free(rail_t *rail)
{
    display_list_free(&rail->chords);
    g_free(rail->ends);
}

// Past the ends of an open rail, it goes straight on.
static point_t point_at(const rail_t *rail, float distance, point_t *heading)
{
    if (rail->closed) {
        distance -= rail->length * floorf(distance / rail->length);
    }
    size_t low = 0, high = rail->chords.count - 1;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (rail->ends[middle] < distance) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const segment_t *chord = &rail->chords.segments[low];
    *heading = point_direction(chord->from, chord->to);
    return point_add(chord->to, point_scale(*heading, distance - rail->ends[low]));
}

// The map that stands a letter, whose middle is at the origin, on the rail.
static transform_t stand_at(const rail_t *rail, float distance, float width)
{
    point_t along, unused;
    const point_t middle = point_at(rail, distance, &along);
    const point_t left = point_at(rail, distance - width / 2, &unused);
    const point_t right = point_at(rail, distance + width / 2, &unused);
    // Its two sides are further apart than it is wide if the rail jumps between them.
    const float span = point_distance(left, right);
    if (span > width / 2 && span < 1.01f * width) {
        along = point_direction(left, right);
    }
    return (transform_t){ along, { -along.y, along.x }, middle };
}

static void add_contour(GArray *letters, guint lowest, letter_t contour)
{
    while (letters->len > lowest) {
        const letter_t last = g_array_index(letters, letter_t, letters->len - 1);
        const float shared = fminf(last.right, contour.right) - fmaxf(last.left, contour.left);
        if (shared <
            SAME_LETTER_SHARE * fminf(last.right - last.left, contour.right - contour.left)) {
            break;
        }
        contour = (letter_t){ last.first, contour.end, fminf(last.left, contour.left),
                              fmaxf(last.right, contour.right) };
        g_array_set_size(letters, letters->len - 1);
    }
    g_array_append_val(letters, contour);
}

static void find_letters(const scene_t *scene, const shape_t *shape, GArray *letters)
{
    const guint lowest = letters->len;
    const size_t last = shape->first + shape->count;
    for (size_t first = shape->first, end = first; first < last; first = end) {
        do {
            end++;
        } while (end < last && scene->nodes[end].kind != NODE_MOVE);
        const box_t bounds = bounds_of(scene->nodes + first, end - first);
        add_contour(letters, lowest, (letter_t){ first, end, bounds.low.x, bounds.high.x });
    }
}

// Where the middles of the letters go: x becomes x * stretch + shift.
typedef struct {
    float stretch, shift;
    float lowest; // on a closed rail, the x from which one turn is kept
} spacing_t;

static spacing_t spacing_of(const GArray *letters, const rail_t *rail, float wanted_length)
{
    float left = INFINITY, right = -INFINITY, width = 0;
    for (guint i = 0; i < letters->len; i++) {
        const letter_t *letter = &g_array_index(letters, letter_t, i);
        left = fminf(left, letter->left);
        right = fmaxf(right, letter->right);
        width += (letter->right - letter->left) / (float)letters->len;
    }
    spacing_t spacing = { .stretch = 1 };
    const float length = right - left + BEARINGS_SHARE * width, middle = (left + right) / 2;
    if (wanted_length > width && length > 2 * width) {
        // The origin stays where it is in the text, which is by its anchor.
        spacing.stretch = (wanted_length - width) / (length - width);
        spacing.shift = middle * (wanted_length / length - spacing.stretch);
    }
    const float centre = middle * spacing.stretch + spacing.shift;
    if (right - left > rail->length && wanted_length <= 0) {
        spacing.lowest = clampf(centre - rail->length / 2, -rail->length, 0);
    } else {
        spacing.lowest = centre - rail->length / 2;
    }
    return spacing;
}

void rail_set_letters(const rail_t *rail, rail_placing_t placing, scene_t *letters)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(letter_t));
    for (size_t i = 0; i < letters->shape_count; i++) {
        find_letters(letters, &letters->shapes[i], all);
    }
    const spacing_t spacing = spacing_of(all, rail, placing.length);
    const float lowest = rail->closed ? spacing.lowest + placing.start : 0;
    for (guint i = 0; i < all->len; i++) {
        const letter_t *letter = &g_array_index(all, letter_t, i);
        const float middle = (letter->left + letter->right) / 2;
        const float distance = placing.start + middle * spacing.stretch + spacing.shift;
        const bool is_on = distance >= lowest && distance <= lowest + rail->length;
        const transform_t stand = stand_at(rail, distance, letter->right - letter->left);
        for (size_t k = letter->first; k < letter->end; k++) {
            const point_t own = point_sub(letters->nodes[k].at, (point_t){ middle, 0 });
            letters->nodes[k].at = is_on ? transform_point(&stand, own) : (point_t){ NAN, NAN };
        }
    }
    g_array_free(all, TRUE);
}
