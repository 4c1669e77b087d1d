#include "input/svg/helper/scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "input/svg/helper/affine.h"
#include "input/svg/helper/plain_values.h"

enum { MAX_NODES = 6000000, MAX_VISITS = 2000000, DASHES_A_VISIT = 8 };
static const float SAME_PLACE = 0.05f, SHORTEST_PATH_LENGTH = 1e-4f;

// A pattern is white and half seen through.
static const tint_t PATTERN_TINT = { { 1, 1, 1 }, 0.5f };

// What an element inherits.
typedef struct {
    transform_t transform;
    svg_paint_t fill, stroke;
    float opacity;
    size_t clip;
    int depth;
} inherited_t;

typedef struct {
    scene_t *scene;
    xml_tree_t tree;
    size_t visits;
    bool too_much;
} scene_reader_t;

static void read_paint(scene_reader_t *reader, const xml_node_t *node, const char *name,
                       const char *opacity_name, const transform_t *to_page, svg_paint_t *paint)
{
    const char *text = xml_property(node, name);
    if (!text) {
        return;
    }
    tint_t tint = { plain_colour(text), xml_value_is(text, "none") ? 0 : 1 };
    gradient_t *gradient = NULL;
    ink_kind_t kind = INK_PLAIN;
    const xml_node_t *server = xml_is_url(text) ? xml_follow(&reader->tree, text) : NULL;
    if (server) {
        gradient = gradient_read(server, to_page);
        tint = gradient ? gradient_mean(gradient) : PATTERN_TINT;
        kind = gradient ? INK_GRADIENT : INK_PATTERN;
    }
    if (gradient) {
        g_ptr_array_add(reader->scene->blocks, gradient);
        reader->visits += gradient->stop_count;
    }
    const float opacity = plain_number(node, opacity_name, 1);
    *paint = (svg_paint_t){ kind, tint.srgb, tint.opacity * opacity, opacity, gradient };
}

static void read_dashes(scene_reader_t *reader, const char *text, stroke_style_t *style)
{
    const size_t length = strcspn(text, ";");
    size_t count = 1;
    for (size_t i = 0; i < length; i++) {
        count += text[i] == ',' || text[i] == ' ';
    }
    float *dashes = g_new(float, 2 * count);
    g_ptr_array_add(reader->scene->blocks, dashes);
    reader->visits += count / DASHES_A_VISIT;
    float sum = 0;
    for (size_t i = 0; i < count; i++) {
        dashes[i] = fmaxf(plain_next_number(&text), 0);
        dashes[count + i] = dashes[i];
        sum += dashes[i];
    }
    if (sum > 0) {
        style->dashes = dashes;
        style->dash_count = count % 2 == 0 ? count : 2 * count;
    }
}

static stroke_style_t read_stroke_style(scene_reader_t *reader, const xml_node_t *node)
{
    stroke_style_t style = { .width = plain_number(node, "stroke-width", 1),
                             .dash_offset = plain_number(node, "stroke-dashoffset", 0) };
    const char *cap = xml_property(node, "stroke-linecap");
    if (cap && !xml_value_is(cap, "butt")) {
        style.cap = xml_value_is(cap, "round") ? CAP_ROUND : CAP_SQUARE;
    }
    const char *dashes = xml_property(node, "stroke-dasharray");
    if (dashes) {
        read_dashes(reader, dashes, &style);
    }
    const char *miter = xml_property(node, "stroke-miterlimit");
    const double length = miter ? g_ascii_strtod(miter, NULL) / SCENE_PATH_LENGTH_FACTOR : 0;
    if (length >= SHORTEST_PATH_LENGTH && length <= PLAIN_FURTHEST) {
        style.path_length = (float)length;
    }
    return style;
}

static void add_node(scene_reader_t *reader, const transform_t *transform, node_kind_t kind,
                     point_t p)
{
    scene_t *scene = reader->scene;
    if (scene->node_count == MAX_NODES ||
        !ARRAY_RESERVE(scene->nodes, scene->node_capacity, scene->node_count + 1)) {
        reader->too_much = true;
    }
    if (!reader->too_much) {
        p = transform_point(transform, p);
        p = (point_t){ clampf(p.x, -PLAIN_FURTHEST, PLAIN_FURTHEST),
                       clampf(p.y, -PLAIN_FURTHEST, PLAIN_FURTHEST) };
        scene->nodes[scene->node_count++] = (path_node_t){ p, kind };
    }
}

static void add_box(scene_reader_t *reader, const transform_t *transform, box_t box)
{
    add_node(reader, transform, NODE_MOVE, box.low);
    add_node(reader, transform, NODE_LINE, (point_t){ box.high.x, box.low.y });
    add_node(reader, transform, NODE_LINE, box.high);
    add_node(reader, transform, NODE_LINE, (point_t){ box.low.x, box.high.y });
    add_node(reader, transform, NODE_CLOSE, box.low);
}

// cairo uses the absolute M, L, C and Z only. A move that leads nowhere is left out.
static void add_path_data(scene_reader_t *reader, const transform_t *transform, const char *text)
{
    point_t start = { 0, 0 };
    for (bool begun = false; *text && !reader->too_much;) {
        const char command = *text;
        text++;
        if (command == 'M') {
            start = plain_next_point(&text);
            begun = false;
        } else if (strchr("LCZ", command)) {
            if (!begun) {
                add_node(reader, transform, NODE_MOVE, start);
            }
            begun = command != 'Z';
            if (command == 'C') {
                add_node(reader, transform, NODE_CURVE, plain_next_point(&text));
                add_node(reader, transform, NODE_LINE, plain_next_point(&text));
            }
            if (command == 'Z') {
                add_node(reader, transform, NODE_CLOSE, start);
            } else {
                add_node(reader, transform, NODE_LINE, plain_next_point(&text));
            }
        }
    }
}

// Describes the nodes from `first` on.
static shape_t measure(const scene_t *scene, size_t first)
{
    shape_t shape = { .first = first, .count = scene->node_count - first, .bounds = box_empty() };
    double twice_area = 0, twice_swept = 0;
    point_t start = { 0, 0 };
    for (size_t i = first; i < scene->node_count; i++) {
        const path_node_t *node = &scene->nodes[i];
        box_include(&shape.bounds, node->at);
        if (node->kind == NODE_MOVE) {
            start = node->at;
        } else {
            const float part =
                point_cross(point_sub(node[-1].at, start), point_sub(node->at, start));
            twice_area += part;
            twice_swept += fabsf(part);
        }
    }
    shape.area = (float)fabs(twice_area / 2);
    shape.encloses = twice_swept > SAME_PLACE * box_longer_side(shape.bounds);
    return shape;
}

static shape_t read_geometry(scene_reader_t *reader, const xml_node_t *node,
                             const transform_t *transform)
{
    const size_t first = reader->scene->node_count;
    const char *data = xml_attribute(node, "d");
    if (data) {
        add_path_data(reader, transform, data);
    } else if (xml_is(node, "rect")) {
        const point_t low = { plain_number(node, "x", 0), plain_number(node, "y", 0) };
        const point_t size = { plain_number(node, "width", 0), plain_number(node, "height", 0) };
        add_box(reader, transform, (box_t){ low, point_add(low, size) });
    }
    return measure(reader->scene, first);
}

static bool is_even_odd(const xml_node_t *node, const char *name)
{
    const char *rule = xml_property(node, name);
    return rule && g_str_has_prefix(rule, "evenodd");
}

static void add_clip(scene_reader_t *reader, shape_t clip, inherited_t *state)
{
    scene_t *scene = reader->scene;
    reader->too_much |= !ARRAY_RESERVE(scene->clips, scene->clip_capacity, scene->clip_count + 1);
    if (!reader->too_much) {
        clip.clip = state->clip;
        state->clip = scene->clip_count;
        scene->clips[scene->clip_count++] = clip;
    }
}

static void read_clip(scene_reader_t *reader, const xml_node_t *node, inherited_t *state)
{
    const xml_node_t *definition = xml_follow(&reader->tree, xml_attribute(node, "clip-path"));
    if (definition && definition->first_child) {
        const transform_t transform =
            plain_transform(definition->first_child, "transform", &state->transform);
        shape_t clip = read_geometry(reader, definition->first_child, &transform);
        clip.even_odd =
            is_even_odd(node, "clip-rule") || is_even_odd(definition->first_child, "clip-rule");
        add_clip(reader, clip, state);
    }
}

// cairo makes a group translucent with a mask that holds one translucent rectangle.
static float mask_opacity(const scene_reader_t *reader, const xml_node_t *node)
{
    const xml_node_t *inside = xml_follow(&reader->tree, xml_attribute(node, "mask"));
    while (inside && inside->first_child) {
        inside = inside->first_child;
    }
    return inside ? plain_number(inside, "fill-opacity", 1) : 1;
}

static svg_paint_t as_seen(svg_paint_t paint, float opacity)
{
    paint.opacity =
        paint.opacity * opacity >= SCENE_FAINTEST ? fminf(paint.opacity * opacity, 1) : 0;
    paint.own_opacity = clampf(paint.own_opacity * opacity, 0, 1);
    return paint;
}

// One shape's fill and stroke may come as two paths, in either order.
static bool is_other_half(const shape_t *a, const shape_t *b)
{
    const bool halves = (a->fill.opacity == 0 && b->stroke.opacity == 0) ||
                        (a->stroke.opacity == 0 && b->fill.opacity == 0);
    return halves && point_distance(a->bounds.low, b->bounds.low) < SAME_PLACE &&
           point_distance(a->bounds.high, b->bounds.high) < SAME_PLACE &&
           fabsf(a->area - b->area) <= SAME_PLACE * box_longer_side(a->bounds);
}

static void add_shape(scene_reader_t *reader, const xml_node_t *node, const inherited_t *state)
{
    scene_t *scene = reader->scene;
    shape_t shape = read_geometry(reader, node, &state->transform);
    shape.even_odd = is_even_odd(node, "fill-rule");
    shape.fill = as_seen(state->fill, state->opacity);
    shape.stroke = as_seen(state->stroke, state->opacity);
    shape.clip = state->clip;
    if (shape.count == 0 || shape.fill.opacity + shape.stroke.opacity == 0) {
        return;
    }
    shape.to_page = state->transform;
    if (shape.stroke.opacity > 0) {
        shape.style = read_stroke_style(reader, node);
    }
    if (scene->shape_count > 0 && is_other_half(&scene->shapes[scene->shape_count - 1], &shape)) {
        scene->shape_count--;
        const shape_t before = scene->shapes[scene->shape_count];
        const shape_t filled = shape.fill.opacity > 0 ? shape : before;
        shape = shape.fill.opacity > 0 ? before : shape;
        shape.fill = filled.fill;
        shape.even_odd = filled.even_odd;
    }
    if (shape.stroke.opacity > 0 && !shape.encloses) {
        shape.fill.opacity = 0;
    }
    reader->too_much |=
        !ARRAY_RESERVE(scene->shapes, scene->shape_capacity, scene->shape_count + 1);
    if (!reader->too_much) {
        scene->shapes[scene->shape_count++] = shape;
    }
}

static void visit(scene_reader_t *reader, const xml_node_t *node, inherited_t state)
{
    static const char *const DRAWN[] = { "path", "g", "use", "rect", "symbol", "svg", NULL };
    reader->visits++;
    state.depth++;
    reader->too_much |= reader->visits > MAX_VISITS || state.depth > XML_MAX_DEPTH;
    if (reader->too_much || !node->name || !g_strv_contains(DRAWN, node->name)) {
        return;
    }
    state.transform = plain_transform(node, "transform", &state.transform);
    read_clip(reader, node, &state);
    read_paint(reader, node, "fill", "fill-opacity", &state.transform, &state.fill);
    read_paint(reader, node, "stroke", "stroke-opacity", &state.transform, &state.stroke);
    state.opacity *= mask_opacity(reader, node);
    add_shape(reader, node, &state);

    const xml_node_t *used = xml_used_by(&reader->tree, node);
    if (used) {
        const point_t offset = { plain_number(node, "x", 0), plain_number(node, "y", 0) };
        state.transform = affine_compose(&state.transform, transform_make(offset, 1, 0));
        visit(reader, used, state);
    }
    for (const xml_node_t *child = node->first_child; child; child = child->next) {
        visit(reader, child, state);
    }
}

bool scene_read(scene_t *scene, bytes_t text, box_t page, problem_t *problem)
{
    scene_reader_t reader = { .scene = scene };
    scene->blocks = g_ptr_array_new_with_free_func(g_free);
    const bool parsed = xml_tree_parse(&reader.tree, text);
    if (parsed) {
        inherited_t state = { .transform = AFFINE_IDENTITY,
                              .fill = { .opacity = 1, .own_opacity = 1 },
                              .opacity = 1 };
        add_box(&reader, &state.transform, page);
        add_clip(&reader, measure(scene, 0), &state);
        visit(&reader, reader.tree.root, state);
    }
    xml_tree_free(&reader.tree);
    if (parsed && !reader.too_much) {
        return true;
    }
    return FAIL(problem,
                "it is too complex: the limits are %d points and %d levels of nesting; simplify it",
                MAX_NODES, XML_MAX_DEPTH);
}

void scene_free(scene_t *scene)
{
    free(scene->nodes);
    free(scene->shapes);
    free(scene->clips);
    g_clear_pointer(&scene->blocks, g_ptr_array_unref);
    *scene = (scene_t){ 0 };
}

bool shape_is_box(const shape_t *shape)
{
    const point_t size = point_sub(shape->bounds.high, shape->bounds.low);
    // Four corners, back to the first, and perhaps a line before the close.
    return shape->count <= 6 && shape->area >= 0.999f * size.x * size.y;
}

box_t scene_clip_bounds(const scene_t *scene, const shape_t *shape)
{
    box_t box = scene->clips[0].bounds;
    for (size_t c = shape->clip; c > 0; c = scene->clips[c].clip) {
        box = box_overlap(box, scene->clips[c].bounds);
    }
    return box;
}

tint_t paint_at(const svg_paint_t *paint, point_t on_page)
{
    if (!paint->gradient) {
        return (tint_t){ paint->srgb, paint->opacity };
    }
    tint_t tint = gradient_at(paint->gradient, on_page);
    tint.opacity *= paint->own_opacity;
    return tint;
}
