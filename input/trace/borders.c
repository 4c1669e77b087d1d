// A border runs along the sides of pixels. A corner of four pixels goes by the cell to its
// north-west, and a way out of it is 0 for east, 1 for south, 2 for west or 3 for north.
#include "input/trace/borders.h"

static const point_t HEADINGS[] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };

// One side of a pixel.
typedef struct {
    int corner, way;
    float shift_px; // of the true edge, to the right
} side_t;

typedef struct {
    regions_t *regions;
    paths_t *paths;
    bool keeps_steps;
    side_t *sides;
    size_t count, capacity;
} follower_t;

// The cell on the left of a way out. That on the right is on the left of the next way.
static int left_cell(const regions_t *regions, int corner, int way)
{
    const int steps[] = { 1, regions->stride + 1, regions->stride, 0 };
    return corner + steps[way % 4];
}

static int left_label(const regions_t *regions, int corner, int way)
{
    return regions->labels[left_cell(regions, corner, way)];
}

static point_t corner_point(const regions_t *regions, int corner)
{
    return point_add(regions_middle(regions, corner), (point_t){ 0.5f, 0.5f });
}

static unsigned ways_out(const regions_t *regions, int corner)
{
    unsigned ways = 0;
    for (int way = 0; way < 4; way++) {
        if (regions_are_parted(regions, left_label(regions, corner, way),
                               left_label(regions, corner, way + 1))) {
            ways |= 1U << way;
        }
    }
    return ways;
}

// Of two labels, the ground is the lowest, and then the commoner paint.
static int height_of(const regions_t *regions, int label)
{
    if (label == LABEL_OUTSIDE) {
        return -2;
    }
    return regions_is_ground(regions, label) ? -1 : label % LABEL_PEN;
}

// The way on for a border that is joined to the way `back`, or -1 at a junction or an end.
static int way_on(const regions_t *regions, int corner, int back)
{
    const unsigned others = ways_out(regions, corner) & ~(1U << back);
    for (int way = 0; way < 4; way++) {
        if (others == 1U << way) {
            return way;
        }
    }
    // Where pixels touch only at their corners, the higher paint is the one that holds together.
    int heights[2];
    for (int way = 0; way < 2; way++) {
        const int label = left_label(regions, corner, way);
        const bool is_pair = label == left_label(regions, corner, way + 2);
        heights[way] = is_pair ? height_of(regions, label) : -LABEL_COUNT;
    }
    if ((others | 1U << back) != 0xf || heights[0] == heights[1]) {
        return -1;
    }
    return heights[0] > heights[1] ? back ^ 1 : 3 - back;
}

static size_t run_length(const follower_t *follower, size_t from, int direction, bool is_closed)
{
    const size_t count = follower->count;
    size_t length = 1;
    for (size_t at = from; length < count; length++) {
        if (!is_closed && at == (direction > 0 ? count - 1 : 0)) {
            break;
        }
        at = (direction > 0 ? at + 1 : at + count - 1) % count;
        if (follower->sides[at].way != follower->sides[from].way) {
            break;
        }
    }
    return length;
}

// If a straight run ends in a step of one pixel, the true edge went through the middle of that
// step. This leans the run's end towards it. `direction` is 1 for the far end, or -1.
static void lean_run(follower_t *follower, size_t end, size_t length, int direction, bool is_closed)
{
    const size_t count = follower->count, forth = direction > 0 ? 1 : count - 1;
    if (!is_closed && (direction > 0 ? end + 2 >= count : end < 2)) {
        return;
    }
    side_t *sides = follower->sides;
    const size_t step = (end + forth) % count, beyond = (step + forth) % count;
    if (sides[beyond].way != sides[end].way) {
        return;
    }
    const float next_length = (float)run_length(follower, beyond, direction, is_closed);
    const float ramp = fminf((float)length / 2, 1.5f * next_length + 1);
    const bool turns_right = sides[step].way == (sides[end].way + 1) % 4;
    const float shift_px = turns_right == (direction > 0) ? 0.5f : -0.5f;
    for (size_t i = 0, at = end; (float)i + 0.5f < ramp; i++, at = (at + count - forth) % count) {
        sides[at].shift_px += shift_px * (1 - ((float)i + 0.5f) / ramp);
    }
}

static void remove_stairs(follower_t *follower, bool is_closed)
{
    const size_t count = follower->count;
    for (size_t i = 0; i < count; i++) {
        follower->sides[i].shift_px = 0;
    }
    for (size_t i = 0; i < count; i++) {
        const bool is_first = !is_closed && i == 0;
        if (is_first || follower->sides[i].way != follower->sides[(i + count - 1) % count].way) {
            const size_t length = run_length(follower, i, 1, is_closed);
            lean_run(follower, i, length, -1, is_closed);
            lean_run(follower, (i + length - 1) % count, length, 1, is_closed);
        }
    }
}

// Finds where the edge crosses each side. Returns whether it is aliased, so that they tell nothing.
static bool find_shifts(follower_t *follower)
{
    size_t smooth = 0;
    for (size_t i = 0; i < follower->count; i++) {
        side_t *side = &follower->sides[i];
        const int left = left_cell(follower->regions, side->corner, side->way);
        const int right = left_cell(follower->regions, side->corner, side->way + 1);
        side->shift_px = regions_crossing(follower->regions, left, right - left);
        smooth += fabsf(side->shift_px) > 0.08f;
    }
    return smooth * 8 <= follower->count;
}

// A border has the colour of the shape that seems to lie on top. `turning` is positive if the
// border is a ring with its inside on the right, negative if on the left, and otherwise 0.
static rgba_t ink_of(const regions_t *regions, const side_t *side, int turning)
{
    const float nearly_ground = 40;
    const int left = left_label(regions, side->corner, side->way) % LABEL_PEN;
    const int right = left_label(regions, side->corner, side->way + 1) % LABEL_PEN;
    const paint_t *paints = regions->palette.paints;
    bool takes_right = height_of(regions, right) > height_of(regions, left);
    if (!regions_is_ground(regions, left) && !regions_is_ground(regions, right)) {
        const float from_left = tone_distance(paints[left].tone, paints[regions->background].tone);
        const float from_right =
            tone_distance(paints[right].tone, paints[regions->background].tone);
        if (fminf(from_left, from_right) < nearly_ground) {
            takes_right = from_right > from_left;
        } else if (turning != 0) {
            takes_right = turning > 0;
        }
    }
    return paints[takes_right ? right : left].colour;
}

// How far compression may have moved an edge. It is worst where only the hue changes.
static float ripple_of(const regions_t *regions, const side_t *side)
{
    const int left = left_label(regions, side->corner, side->way) % LABEL_PEN;
    const int right = left_label(regions, side->corner, side->way + 1) % LABEL_PEN;
    if (left == LABEL_OUTSIDE || right == LABEL_OUTSIDE) {
        return 0;
    }
    const tone_t way =
        tone_sub(regions->palette.paints[left].tone, regions->palette.paints[right].tone);
    const float hue_share = (way.blue * way.blue + way.red * way.red) / (tone_dot(way, way) + 1);
    const float ringing =
        (float)(regions->palette.quality.ringing + regions->palette.quality.noise);
    return fminf(2, (3 + 11 * hue_share) * ringing / sqrtf(tone_dot(way, way) + 1));
}

static void add_path(follower_t *follower, int last_corner, bool is_closed)
{
    const regions_t *regions = follower->regions;
    const side_t *sides = follower->sides;
    const size_t count = follower->count;
    int turning = 0;
    for (size_t i = 0; is_closed && i < count; i++) {
        turning += (sides[(i + 1) % count].way - sides[i].way + 5) % 4 - 1;
    }
    const point_t end = corner_point(regions, last_corner);
    if (follower->keeps_steps) {
        for (size_t i = 0; i < count; i++) {
            if (i == 0 || sides[i].way != sides[i - 1].way) {
                paths_add_point(follower->paths, corner_point(regions, sides[i].corner),
                                ink_of(regions, &sides[i], turning));
            }
        }
        paths_add_point(follower->paths, end, (rgba_t){ 0 });
        paths_finish(follower->paths, (path_t){ .kind = PATH_EXACT });
        return;
    }
    const bool is_aliased = find_shifts(follower);
    if (is_aliased) {
        remove_stairs(follower, is_closed);
    }
    for (size_t i = 0; i < count; i++) {
        const point_t along = point_scale(HEADINGS[sides[i].way], 0.5f);
        const point_t aside = point_scale(HEADINGS[(sides[i].way + 1) % 4], sides[i].shift_px);
        const point_t at =
            point_add(corner_point(regions, sides[i].corner), point_add(along, aside));
        paths_add_point(follower->paths, at, ink_of(regions, &sides[i], turning));
    }
    const quality_t *quality = &regions->palette.quality;
    const float zoom = (float)regions->zoom,
                ripple_px = zoom * ripple_of(regions, &sides[count / 2]);
    const path_t path = {
        .kind = is_closed ? PATH_CLOSED : PATH_OPEN,
        .ends = { corner_point(regions, sides[0].corner), end },
        .noise_px = (is_aliased ? 0.4f : 0.14f * zoom) + ripple_px / 4,
        .waver_px = fmaxf(zoom * (is_aliased || quality->is_aliased ? 0.55f : 0.25f), ripple_px),
        .blunt_px = zoom * fmaxf(1.5f, quality->edge_px) + ripple_px
    };
    paths_finish(follower->paths, path);
}

// The marks have a bit for each way out of a corner that has been taken.
static void follow(follower_t *follower, int corner, int way)
{
    regions_t *regions = follower->regions;
    follower->count = 0;
    while (way >= 0 && !(regions->marks[corner] >> way & 1)) {
        if (!ARRAY_RESERVE(follower->sides, follower->capacity, follower->count + 1)) {
            follower->paths->failed = true;
            return;
        }
        follower->sides[follower->count++] = (side_t){ .corner = corner, .way = way };
        const int back = (way + 2) % 4;
        regions->marks[corner] |= (uint8_t)(1 << way);
        corner += regions->around[2 * way];
        regions->marks[corner] |= (uint8_t)(1 << back);
        way = way_on(regions, corner, back);
    }
    if (follower->count > 0) {
        add_path(follower, corner, way >= 0);
    }
}

bool borders_follow(regions_t *regions, bool keeps_steps, paths_t *paths)
{
    const uint8_t *labels = regions->labels;
    const int stride = regions->stride, end = (int)regions->cell_count - stride - 1;
    cells_t *corners = &regions->queue;
    corners->count = 0;
    for (int cell = 0; cell < end; cell = regions_skip_plain(regions, cell + 1, end)) {
        const uint8_t *above = &labels[cell], *below = above + stride;
        const bool is_mixed = (above[0] ^ above[1]) | (below[0] ^ below[1]) | (above[0] ^ below[0]);
        if (is_mixed && ways_out(regions, cell)) {
            cells_add(corners, cell);
        }
    }
    memset(regions->marks, 0, regions->cell_count);
    follower_t follower = { .regions = regions, .paths = paths, .keeps_steps = keeps_steps };
    // Once all that starts at a junction has been followed, only rings are left.
    for (int takes_rings = 0; takes_rings <= 1; takes_rings++) {
        for (size_t i = 0; i < corners->count; i++) {
            const int corner = corners->at[i];
            const unsigned ways = ways_out(regions, corner) & ~(unsigned)regions->marks[corner];
            for (int way = 0; way < 4; way++) {
                if (ways >> way & 1 && (takes_rings || way_on(regions, corner, way) < 0)) {
                    follow(&follower, corner, way);
                }
            }
        }
    }
    free(follower.sides);
    return !corners->failed && !paths->failed;
}
