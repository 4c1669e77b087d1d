#include "input/svg/helper/stencil.h"

#include <glib.h>

// A piece or a gap that is shorter than this is an accident of the pixels.
static const float SHORTEST_RUN = 4;

// A piece whose ends are this share of its length apart is straight.
static const float STRAIGHT_SHARE = 0.8f;

// Measured roughly, against the time that one look at a pixel takes.
static const double WORK_A_CALL = 500, WORK_AN_EDGE = 30, WORK_AN_EDGE_ROW = 3, WORK_A_PIXEL = 0.02;
static const double EDGES_A_STROKE = 4, WORK_BUDGET = 4e7;

enum { OPAQUE_LEVEL = 240 };

static const box_t WHOLE = { { 1, 1 }, { STENCIL_PIXELS - 2, STENCIL_PIXELS - 2 } };

static cairo_t *cairo_of(stencil_t *stencil)
{
    if (!stencil->cairo) {
        cairo_surface_t *surface =
            cairo_image_surface_create(stencil->numbered ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_A8,
                                       STENCIL_PIXELS, STENCIL_PIXELS);
        stencil->cairo = cairo_create(surface);
        stencil->pixels = cairo_image_surface_get_data(surface);
        stencil->stride = cairo_image_surface_get_stride(surface);
        cairo_surface_destroy(surface);
        cairo_set_antialias(stencil->cairo, CAIRO_ANTIALIAS_NONE);
        cairo_set_line_join(stencil->cairo, CAIRO_LINE_JOIN_ROUND);
        cairo_set_tolerance(stencil->cairo, 0.5);
    }
    return stencil->cairo;
}

bool stencil_free(stencil_t *stencil)
{
    cairo_destroy(stencil->cairo);
    return !stencil->cairo || stencil->pixels;
}

double stencil_share_used(const stencil_t *stencil)
{
    return stencil->work / WORK_BUDGET;
}

bool stencil_is_spent(const stencil_t *stencil)
{
    return stencil->work > WORK_BUDGET;
}

// Makes it cairo's path.
static void add_box(stencil_t *stencil, box_t box)
{
    box = box_overlap(box, box_grown(WHOLE, 1));
    if (!box_is_empty(box)) {
        const point_t size = point_sub(box.high, box.low);
        cairo_rectangle(cairo_of(stencil), box.low.x, box.low.y, size.x, size.y);
        stencil->work += WORK_A_CALL + WORK_A_PIXEL * size.x * size.y;
    }
}

void stencil_wipe(stencil_t *stencil, box_t box)
{
    add_box(stencil, box);
    cairo_set_operator(cairo_of(stencil), CAIRO_OPERATOR_CLEAR);
    cairo_fill(stencil->cairo);
    cairo_set_operator(stencil->cairo, CAIRO_OPERATOR_OVER);
}

// cairo's fixed-point sums overflow far from the bitmap.
static double within_reach(float coordinate)
{
    return clampf(coordinate, -16 * STENCIL_PIXELS, 16 * STENCIL_PIXELS);
}

// Makes them cairo's path, unless the work of `edges_each` for each is more than is left.
static void add_lines(stencil_t *stencil, const display_list_t *lines, double edges_each)
{
    cairo_t *cairo = cairo_of(stencil);
    for (size_t i = 0; i < lines->count; i++) {
        const float rows = fabsf(lines->segments[i].to.y - lines->segments[i].from.y);
        stencil->work +=
            edges_each * (WORK_AN_EDGE + WORK_AN_EDGE_ROW * fminf(rows, STENCIL_PIXELS));
    }
    for (size_t i = 0; i < lines->count && !stencil_is_spent(stencil); i++) {
        const segment_t *line = &lines->segments[i];
        if (i == 0 || !point_equal(line[-1].to, line->from)) {
            cairo_move_to(cairo, within_reach(line->from.x), within_reach(line->from.y));
        }
        cairo_line_to(cairo, within_reach(line->to.x), within_reach(line->to.y));
    }
}

void stencil_confine(stencil_t *stencil, const display_list_t *outlines, bool even_odd)
{
    add_lines(stencil, outlines, 1);
    cairo_set_fill_rule(stencil->cairo,
                        even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    cairo_clip(stencil->cairo);
}

// Its cairo, set to paint the present mark.
static cairo_t *inked(stencil_t *stencil)
{
    cairo_t *cairo = cairo_of(stencil);
    const uint32_t mark = stencil->mark;
    cairo_set_source_rgb(cairo, (mark >> 16) / 255.0, (mark >> 8 & 0xff) / 255.0,
                         (mark & 0xff) / 255.0);
    return cairo;
}

static void lift_limits(stencil_t *stencil)
{
    cairo_reset_clip(stencil->cairo);
    cairo_surface_flush(cairo_get_target(stencil->cairo));
}

void stencil_paint(stencil_t *stencil, box_t box)
{
    add_box(stencil, box);
    cairo_fill(inked(stencil));
    lift_limits(stencil);
}

// Leaves cairo no box that would need its edges blended.
static void confine_to_box(stencil_t *stencil, box_t box)
{
    add_box(stencil, (box_t){ { roundf(box.low.x), roundf(box.low.y) },
                              { roundf(box.high.x), roundf(box.high.y) } });
    cairo_clip(cairo_of(stencil));
}

void stencil_paint_stroke(stencil_t *stencil, box_t box, const display_list_t *lines, float width,
                          bool capped)
{
    // One huge stroke is passed over, so that it does not spend the work that others need.
    const double work_before = stencil->work;
    confine_to_box(stencil, box);
    add_lines(stencil, lines, EDGES_A_STROKE);
    if (stencil_is_spent(stencil)) {
        stencil->work = work_before + WORK_A_CALL + (double)lines->count;
    }
    cairo_set_line_width(stencil->cairo, clampf(width, 0, 2 * STENCIL_PIXELS));
    cairo_set_line_cap(stencil->cairo, capped ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
    cairo_stroke(inked(stencil));
    lift_limits(stencil);
}

void stencil_paint_bitmap(stencil_t *stencil, box_t box, const bitmap_t *bitmap,
                          const transform_t *to_pixels)
{
    cairo_surface_t *mask =
        cairo_image_surface_create(CAIRO_FORMAT_A8, (int)bitmap->width, (int)bitmap->height);
    unsigned char *row = cairo_image_surface_get_data(mask);
    for (size_t y = 0; row && y < bitmap->height;
         y++, row += cairo_image_surface_get_stride(mask)) {
        for (size_t x = 0; x < bitmap->width; x++) {
            row[x] = bitmap->pixels[y * bitmap->width + x].a >= OPAQUE_LEVEL ? UINT8_MAX : 0;
        }
    }
    cairo_surface_mark_dirty(mask);
    cairo_matrix_t matrix = { to_pixels->x_axis.x, to_pixels->x_axis.y, to_pixels->y_axis.x,
                              to_pixels->y_axis.y, to_pixels->origin.x, to_pixels->origin.y };
    cairo_matrix_scale(&matrix, 1.0 / (double)bitmap->width, 1.0 / (double)bitmap->height);
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(mask);
    cairo_pattern_set_filter(pattern, CAIRO_FILTER_NEAREST);
    confine_to_box(stencil, box);
    if (cairo_matrix_invert(&matrix) == CAIRO_STATUS_SUCCESS) {
        cairo_pattern_set_matrix(pattern, &matrix);
        cairo_mask(inked(stencil), pattern);
    }
    lift_limits(stencil);
    cairo_pattern_destroy(pattern);
    cairo_surface_destroy(mask);
    stencil->work += (double)(bitmap->width * bitmap->height);
}

static const unsigned char *pixel_at(const stencil_t *stencil, point_t p, ptrdiff_t bytes)
{
    return stencil->pixels +
           (ptrdiff_t)stencil->stride * (int)clampf(p.y, WHOLE.low.y, WHOLE.high.y) +
           bytes * (int)clampf(p.x, WHOLE.low.x, WHOLE.high.x);
}

uint32_t stencil_mark_at(const stencil_t *stencil, point_t p)
{
    if (!stencil->pixels) {
        return 0;
    }
    return *(const uint32_t *)pixel_at(stencil, p, sizeof(uint32_t)) & STENCIL_MAX_MARK;
}

// A part of a line that has one verdict.
typedef struct {
    segment_t line;
    float least_length; // the lowest that the judge gave
} piece_t;

static bool is_kept(const piece_t *piece)
{
    return piece->least_length != STENCIL_DROP;
}

static void split(stencil_t *stencil, const segment_t *line, stencil_judge_t *judge,
                  const void *context, GArray *pieces)
{
    const int steps = 1 + (int)clampf(point_distance(line->from, line->to), 0, 2 * STENCIL_PIXELS);
    const point_t along = point_direction(line->from, line->to);
    const point_t across = steps > 1 ? (point_t){ -along.y, along.x } : (point_t){ 0, 1 };
    stencil->work += steps;
    piece_t piece = { *line, STENCIL_DROP };
    for (int i = 0; i < steps; i++) {
        const point_t at = point_lerp(line->from, line->to, ((float)i + 0.5f) / (float)steps);
        const float verdict = judge(context, at, across);
        if (i > 0 && (verdict != STENCIL_DROP) != is_kept(&piece)) {
            piece.line.to = at;
            g_array_append_val(pieces, piece);
            piece = (piece_t){ { at, line->to, line->pen }, verdict };
        }
        piece.least_length = verdict < piece.least_length ? verdict : piece.least_length;
    }
    g_array_append_val(pieces, piece);
}

static bool joins_on(const piece_t *pieces, size_t count, size_t i)
{
    return i > 0 && i < count && point_equal(pieces[i - 1].line.to, pieces[i].line.from);
}

static void add_kept_runs(const piece_t *pieces, size_t count, display_list_t *lines)
{
    bool keep = false;
    for (size_t first = 0, end; first < count; first = end) {
        const bool kept = is_kept(&pieces[first]);
        float length = 0, least_length = STENCIL_DROP;
        end = first;
        do {
            length += point_distance(pieces[end].line.from, pieces[end].line.to);
            least_length = fminf(least_length, pieces[end].least_length);
            end++;
        } while (joins_on(pieces, count, end) && is_kept(&pieces[end]) == kept);

        // A short run goes the way of the one before it, or else of the one after.
        const bool follows = joins_on(pieces, count, first), leads = joins_on(pieces, count, end);
        const float span = point_distance(pieces[first].line.from, pieces[end - 1].line.to);
        const bool is_short = length < SHORTEST_RUN ||
                              (kept && length < least_length && span > STRAIGHT_SHARE * length);
        if (!is_short || !follows) {
            keep = kept != (is_short && leads);
        }
        for (size_t i = first; keep && i < end; i++) {
            display_list_add_line(lines, pieces[i].line.from, pieces[i].line.to,
                                  pieces[i].line.pen);
        }
    }
}

void stencil_cut_by(stencil_t *stencil, display_list_t *lines, stencil_judge_t *judge,
                    const void *context)
{
    if (stencil->work > 2 * WORK_BUDGET) {
        return;
    }
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(piece_t));
    for (size_t i = 0; i < lines->count; i++) {
        split(stencil, &lines->segments[i], judge, context, pieces);
    }
    lines->count = 0;
    add_kept_runs((const piece_t *)pieces->data, pieces->len, lines);
    g_array_free(pieces, TRUE);
}

static bool is_near_a_mark(const stencil_t *stencil, point_t p)
{
    const ptrdiff_t row = stencil->stride;
    const unsigned char *pixel = pixel_at(stencil, p, 1);
    return pixel[0] | pixel[-row - 1] | pixel[-row + 1] | pixel[row - 1] | pixel[row + 1];
}

static float keep_on_marks(const void *stencil, point_t at, point_t across)
{
    (void)across;
    return is_near_a_mark(stencil, at) ? 0 : STENCIL_DROP;
}

static float keep_off_marks(const void *stencil, point_t at, point_t across)
{
    (void)across;
    return is_near_a_mark(stencil, at) ? STENCIL_DROP : 0;
}

void stencil_cut(stencil_t *stencil, display_list_t *lines, stencil_rule_t rule)
{
    const bool marks_missing = rule == KEEP_ON_MARKS && stencil_is_spent(stencil);
    if (stencil->pixels && !marks_missing) {
        stencil_cut_by(stencil, lines, rule == KEEP_ON_MARKS ? keep_on_marks : keep_off_marks,
                       stencil);
    }
}
