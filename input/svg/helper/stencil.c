#include "input/svg/helper/stencil.h"

// A piece or a gap that is shorter than this is an accident of the pixels.
static const float SHORTEST_RUN = 4;

// Measured roughly, against the time that one look at a pixel takes.
static const double WORK_A_CALL = 500, WORK_AN_EDGE = 30, WORK_AN_EDGE_ROW = 3, WORK_A_PIXEL = 0.02;
static const double WORK_BUDGET = 4e7;

static const box_t WHOLE = { { 1, 1 }, { STENCIL_PIXELS - 2, STENCIL_PIXELS - 2 } };

bool stencil_init(stencil_t *stencil)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_A8, STENCIL_PIXELS, STENCIL_PIXELS);
    *stencil = (stencil_t){ .cairo = cairo_create(surface),
                            .pixels = cairo_image_surface_get_data(surface),
                            .stride = cairo_image_surface_get_stride(surface) };
    cairo_surface_destroy(surface);
    cairo_set_antialias(stencil->cairo, CAIRO_ANTIALIAS_NONE);
    return stencil->pixels != NULL;
}

void stencil_free(stencil_t *stencil)
{
    cairo_destroy(stencil->cairo);
}

bool stencil_is_spent(const stencil_t *stencil)
{
    return stencil->work > WORK_BUDGET;
}

static void fill_box(stencil_t *stencil, box_t box, cairo_operator_t operation)
{
    box = box_overlap(box, box_grown(WHOLE, 1));
    if (!box_is_empty(box)) {
        const point_t size = point_sub(box.high, box.low);
        cairo_set_operator(stencil->cairo, operation);
        cairo_rectangle(stencil->cairo, box.low.x, box.low.y, size.x, size.y);
        cairo_fill(stencil->cairo);
        cairo_surface_flush(cairo_get_target(stencil->cairo));
        stencil->work += WORK_A_CALL + WORK_A_PIXEL * size.x * size.y;
    }
}

void stencil_wipe(stencil_t *stencil, box_t box)
{
    fill_box(stencil, box, CAIRO_OPERATOR_CLEAR);
}

// cairo's fixed-point sums overflow far from the bitmap.
static double within_reach(float coordinate)
{
    return clampf(coordinate, -16 * STENCIL_PIXELS, 16 * STENCIL_PIXELS);
}

void stencil_confine(stencil_t *stencil, const display_list_t *outlines, bool even_odd)
{
    for (size_t i = 0; i < outlines->count; i++) {
        const float rows = fabsf(outlines->segments[i].to.y - outlines->segments[i].from.y);
        stencil->work += WORK_AN_EDGE + WORK_AN_EDGE_ROW * fminf(rows, STENCIL_PIXELS);
    }
    for (size_t i = 0; i < outlines->count && !stencil_is_spent(stencil); i++) {
        const segment_t *line = &outlines->segments[i];
        if (i == 0 || !point_equal(line[-1].to, line->from)) {
            cairo_move_to(stencil->cairo, within_reach(line->from.x), within_reach(line->from.y));
        }
        cairo_line_to(stencil->cairo, within_reach(line->to.x), within_reach(line->to.y));
    }
    cairo_set_fill_rule(stencil->cairo,
                        even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    cairo_clip(stencil->cairo);
}

void stencil_paint(stencil_t *stencil, box_t box)
{
    fill_box(stencil, box, CAIRO_OPERATOR_OVER);
    cairo_reset_clip(stencil->cairo);
    stencil->marked = true;
}

static bool passes(const stencil_t *stencil, point_t p, stencil_rule_t rule)
{
    const ptrdiff_t row = stencil->stride;
    const unsigned char *pixel = stencil->pixels +
                                 row * (int)clampf(p.y, WHOLE.low.y, WHOLE.high.y) +
                                 (int)clampf(p.x, WHOLE.low.x, WHOLE.high.x);
    if (rule == KEEP_ON_EDGES) {
        // Also where nothing is marked: a shape may be thinner than a pixel.
        return !(pixel[-row - 1] & pixel[-row + 1] & pixel[row - 1] & pixel[row + 1]);
    }
    const bool marked =
        pixel[0] | pixel[-row - 1] | pixel[-row + 1] | pixel[row - 1] | pixel[row + 1];
    return marked == (rule == KEEP_ON_MARKS);
}

// Adds a line as pieces, which are white where they are to be kept and black elsewhere.
static void split(stencil_t *stencil, const segment_t *line, stencil_rule_t rule,
                  display_list_t *pieces)
{
    const int steps = 1 + (int)clampf(point_distance(line->from, line->to), 0, 2 * STENCIL_PIXELS);
    stencil->work += steps;
    point_t start = line->from;
    bool kept = false;
    for (int i = 0; i < steps; i++) {
        const point_t at = point_lerp(line->from, line->to, ((float)i + 0.5f) / (float)steps);
        const bool keep = passes(stencil, at, rule);
        if (i > 0 && keep != kept) {
            display_list_add_line(pieces, start, at, (pen_t){ .colour = colour_grey(kept) });
            start = at;
        }
        kept = keep;
    }
    display_list_add_line(pieces, start, line->to, (pen_t){ .colour = colour_grey(kept) });
}

static bool joins_on(const display_list_t *pieces, size_t i)
{
    return i > 0 && i < pieces->count &&
           point_equal(pieces->segments[i - 1].to, pieces->segments[i].from);
}

void stencil_cut(stencil_t *stencil, display_list_t *lines, stencil_rule_t rule)
{
    const bool marks_missing = rule == KEEP_ON_MARKS && stencil_is_spent(stencil);
    if (!stencil->marked || marks_missing || stencil->work > 2 * WORK_BUDGET) {
        return;
    }
    display_list_t pieces = { 0 };
    for (size_t i = 0; i < lines->count; i++) {
        split(stencil, &lines->segments[i], rule, &pieces);
    }
    lines->count = 0;
    lines->overflowed |= pieces.overflowed;
    bool keep = false;
    for (size_t first = 0, end; first < pieces.count; first = end) {
        const colour_t verdict = pieces.segments[first].pen.colour;
        float length = 0;
        end = first;
        do {
            length += point_distance(pieces.segments[end].from, pieces.segments[end].to);
            end++;
        } while (joins_on(&pieces, end) && colour_equal(pieces.segments[end].pen.colour, verdict));

        // A short run goes the way of the one before it, or else of the one after.
        if (length >= SHORTEST_RUN || !joins_on(&pieces, first)) {
            keep = colour_is_lit(verdict) != (length < SHORTEST_RUN && joins_on(&pieces, end));
        }
        if (keep) {
            display_list_append(lines, &(display_list_t){ .segments = pieces.segments + first,
                                                          .count = end - first });
        }
    }
    display_list_free(&pieces);
}
