#include "input/svg/helper/scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "input/svg/helper/xml_tree.h"

enum { MAX_NODES = 6000000, MAX_VISITS = 2000000 };
static const float FURTHEST = 1e7f; // cairo itself reaches no further
static const float SAME_PLACE = 0.05f;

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

static float next_number(const char **text)
{
    char *end;
    const double number = g_ascii_strtod(*text + strspn(*text, " ,%("), &end);
    *text = end;
    return (float)fmax(-FURTHEST, fmin(number, FURTHEST));
}

static point_t next_point(const char **text)
{
    const float x = next_number(text);
    return (point_t){ x, next_number(text) };
}

// cairo 1.16 writes properties in a style, and later versions as attributes.
static float number_or(const xml_node_t *node, const char *name, float otherwise)
{
    const char *text = xml_property(node, name);
    if (!text) {
        return otherwise;
    }
    return next_number(&text);
}

// White if it is not "rgb(r%, g%, b%)".
static colour_t read_colour(const char *text)
{
    if (!text || !g_str_has_prefix(text, "rgb")) {
        return colour_grey(1);
    }
    text += strlen("rgb");
    const point_t red_green = next_point(&text);
    return colour_scale((colour_t){ red_green.x, red_green.y, next_number(&text) }, 0.01f);
}

// A pattern has no stops, and is white and half seen through.
static svg_paint_t mean_of_stops(scene_reader_t *reader, const xml_node_t *gradient)
{
    colour_t sum = { 0, 0, 0 };
    float weight = 0, count = 0;
    for (const xml_node_t *stop = gradient->first_child; stop; stop = stop->next) {
        reader->visits++;
        if (xml_is(stop, "stop")) {
            const float opacity = number_or(stop, "stop-opacity", 1);
            const colour_t colour =
                colour_scale(read_colour(xml_property(stop, "stop-color")), opacity);
            sum = (colour_t){ sum.r + colour.r, sum.g + colour.g, sum.b + colour.b };
            weight += opacity;
            count++;
        }
    }
    if (count == 0) {
        return (svg_paint_t){ colour_grey(1), 0.5f };
    }
    return (svg_paint_t){ colour_scale(sum, weight > 0 ? 1 / weight : 0), weight / count };
}

static void read_paint(scene_reader_t *reader, const xml_node_t *node, const char *name,
                       const char *opacity_name, svg_paint_t *paint)
{
    const char *text = xml_property(node, name);
    if (text) {
        const xml_node_t *server =
            g_str_has_prefix(text, "url") ? xml_follow(&reader->tree, text) : NULL;
        if (server) {
            *paint = mean_of_stops(reader, server);
        } else {
            *paint = (svg_paint_t){ read_colour(text), g_str_has_prefix(text, "none") ? 0 : 1 };
        }
        paint->opacity *= number_or(node, opacity_name, 1);
    }
}

// Applies `inner` first.
static transform_t compose(const transform_t *outer, transform_t inner)
{
    const transform_t linear = { outer->x_axis, outer->y_axis, { 0, 0 } };
    return (transform_t){ transform_point(&linear, inner.x_axis),
                          transform_point(&linear, inner.y_axis),
                          transform_point(outer, inner.origin) };
}

static void read_transform(const xml_node_t *node, transform_t *transform)
{
    const char *text = xml_attribute(node, "transform");
    if (text && g_str_has_prefix(text, "matrix")) {
        text += strlen("matrix");
        const point_t x_axis = next_point(&text), y_axis = next_point(&text);
        *transform = compose(transform, (transform_t){ x_axis, y_axis, next_point(&text) });
    }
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
        p = (point_t){ clampf(p.x, -FURTHEST, FURTHEST), clampf(p.y, -FURTHEST, FURTHEST) };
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
            start = next_point(&text);
            begun = false;
        } else if (strchr("LCZ", command)) {
            if (!begun) {
                add_node(reader, transform, NODE_MOVE, start);
            }
            begun = command != 'Z';
            if (command == 'C') {
                add_node(reader, transform, NODE_CURVE, next_point(&text));
                add_node(reader, transform, NODE_LINE, next_point(&text));
            }
            if (command == 'Z') {
                add_node(reader, transform, NODE_CLOSE, start);
            } else {
                add_node(reader, transform, NODE_LINE, next_point(&text));
            }
        }
    }
}

// Describes the nodes from `first` on.
static shape_t measure(const scene_t *scene, size_t first)
{
    shape_t shape = { .first = first, .count = scene->node_count - first, .bounds = box_empty() };
    double twice_area = 0;
    point_t start = { 0, 0 };
    for (size_t i = first; i < scene->node_count; i++) {
        const path_node_t *node = &scene->nodes[i];
        box_include(&shape.bounds, node->at);
        if (node->kind == NODE_MOVE) {
            start = node->at;
        } else {
            twice_area += point_cross(point_sub(node[-1].at, start), point_sub(node->at, start));
        }
    }
    shape.area = (float)fabs(twice_area / 2);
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
        const point_t low = { number_or(node, "x", 0), number_or(node, "y", 0) };
        const point_t size = { number_or(node, "width", 0), number_or(node, "height", 0) };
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
        transform_t transform = state->transform;
        read_transform(definition->first_child, &transform);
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
    return inside ? number_or(inside, "fill-opacity", 1) : 1;
}

static svg_paint_t as_seen(svg_paint_t paint, float opacity)
{
    paint.opacity =
        paint.opacity * opacity >= SCENE_FAINTEST ? fminf(paint.opacity * opacity, 1) : 0;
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
    if (scene->shape_count > 0 && is_other_half(&scene->shapes[scene->shape_count - 1], &shape)) {
        scene->shape_count--;
        const shape_t before = scene->shapes[scene->shape_count];
        const shape_t filled = shape.fill.opacity > 0 ? shape : before;
        shape = shape.fill.opacity > 0 ? before : shape;
        shape.fill = filled.fill;
        shape.even_odd = filled.even_odd;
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
    read_transform(node, &state.transform);
    read_clip(reader, node, &state);
    read_paint(reader, node, "fill", "fill-opacity", &state.fill);
    read_paint(reader, node, "stroke", "stroke-opacity", &state.stroke);
    state.opacity *= mask_opacity(reader, node);
    add_shape(reader, node, &state);

    const xml_node_t *used = xml_used_by(&reader->tree, node);
    if (used) {
        const point_t offset = { number_or(node, "x", 0), number_or(node, "y", 0) };
        state.transform = compose(&state.transform, transform_make(offset, 1, 0));
        visit(reader, used, state);
    }
    for (const xml_node_t *child = node->first_child; child; child = child->next) {
        visit(reader, child, state);
    }
}

bool scene_read(scene_t *scene, bytes_t text, box_t page, problem_t *problem)
{
    scene_reader_t reader = { .scene = scene };
    const bool parsed = xml_tree_parse(&reader.tree, text);
    if (parsed) {
        inherited_t state = { .transform = transform_make((point_t){ 0, 0 }, 1, 0),
                              .fill.opacity = 1,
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
    *scene = (scene_t){ 0 };
}

bool shape_is_box(const shape_t *shape)
{
    const point_t size = point_sub(shape->bounds.high, shape->bounds.low);
    // Four corners, back to the first, and perhaps a line before the close.
    return shape->count <= 6 && shape->area >= 0.999f * size.x * size.y;
}
