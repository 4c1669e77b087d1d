#include "input/svg/helper/scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "input/svg/helper/plain_values.h"
#include "vector/affine.h"

enum { MAX_NODES = 6000000, MAX_VISITS = 2000000, DASHES_A_VISIT = 8, MOST_TILES = 64 };
static const float SAME_PLACE = 0.05f, TILE_SLACK = 0.01f;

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
    const bitmaps_t *bitmaps;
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
    *paint = (svg_paint_t){ kind, tint.srgb, tint.opacity * opacity, opacity, gradient, NULL };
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
    if (a->fill.bitmap) {
        return false;
    }
    const bool halves = (a->fill.opacity == 0 && b->stroke.opacity == 0) ||
                        (a->stroke.opacity == 0 && b->fill.opacity == 0);
    return halves && point_distance(a->bounds.low, b->bounds.low) < SAME_PLACE &&
           point_distance(a->bounds.high, b->bounds.high) < SAME_PLACE &&
           fabsf(a->area - b->area) <= SAME_PLACE * box_longer_side(a->bounds);
}

static void append_shape(scene_reader_t *reader, const shape_t *shape)
{
    scene_t *scene = reader->scene;
    reader->too_much |=
        !ARRAY_RESERVE(scene->shapes, scene->shape_capacity, scene->shape_count + 1);
    if (!reader->too_much) {
        scene->shapes[scene->shape_count++] = *shape;
    }
}

static void add_shape(scene_reader_t *reader, const xml_node_t *node, shape_t shape,
                      const inherited_t *state)
{
    scene_t *scene = reader->scene;
    shape.even_odd = is_even_odd(node, "fill-rule");
    shape.fill = as_seen(state->fill, state->opacity);
    shape.stroke = as_seen(state->stroke, state->opacity);
    shape.clip = state->clip;
    if (shape.count == 0 || shape.fill.opacity + shape.stroke.opacity == 0) {
        return;
    }
    shape.to_page = state->transform;
    if (shape.stroke.opacity > 0) {
        shape.style = stroke_style_read(scene->blocks, node);
        reader->visits += shape.style.dash_count / DASHES_A_VISIT;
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
    append_shape(reader, &shape);
}

static void add_bitmap(scene_reader_t *reader, const xml_node_t *node, const inherited_t *state)
{
    const transform_t size = { .x_axis.x = plain_number(node, "width", 0),
                               .y_axis.y = plain_number(node, "height", 0) };
    const transform_t to_page = affine_compose(&state->transform, size);
    const placed_bitmap_t placed = { bitmaps_find(reader->bitmaps, xml_href(node)), to_page,
                                     affine_inverse(&to_page) };
    const size_t first = reader->scene->node_count;
    add_box(reader, &to_page, (box_t){ .high = { 1, 1 } });
    shape_t shape = measure(reader->scene, first);
    shape.clip = state->clip;
    shape.fill =
        as_seen((svg_paint_t){ INK_BITMAP, colour_grey(1), 1, 1, NULL, NULL }, state->opacity);
    if (placed.traced && shape.fill.opacity > 0 && shape.encloses) {
        placed_bitmap_t *kept = g_memdup2(&placed, sizeof placed);
        g_ptr_array_add(reader->scene->blocks, kept);
        shape.fill.bitmap = kept;
        append_shape(reader, &shape);
    }
}

static void visit(scene_reader_t *reader, const xml_node_t *node, inherited_t state);

// The columns and rows of a pattern's tiles that lie in a box of the page.
static box_t tiles_within(box_t box, const transform_t *to_page, point_t size)
{
    const transform_t from_page = affine_inverse(to_page);
    box_t tiles = box_empty();
    for (int corner = 0; corner < 4; corner++) {
        const point_t p =
            transform_point(&from_page, (point_t){ corner & 1 ? box.high.x : box.low.x,
                                                   corner & 2 ? box.high.y : box.low.y });
        box_include(&tiles, (point_t){ p.x / size.x, p.y / size.y });
    }
    tiles = box_grown(tiles, -TILE_SLACK);
    return (box_t){ { floorf(tiles.low.x), floorf(tiles.low.y) },
                    { ceilf(tiles.high.x), ceilf(tiles.high.y) } };
}

// cairo paints a lone bitmap as a pattern too. Returns false for any other fill.
static bool add_tiles(scene_reader_t *reader, const xml_node_t *node, shape_t shape,
                      inherited_t state)
{
    const xml_node_t *pattern = xml_follow(&reader->tree, xml_property(node, "fill"));
    if (state.fill.kind != INK_PATTERN || !pattern || !pattern->first_child ||
        !bitmaps_lie_in(&reader->tree, pattern)) {
        return false;
    }
    const transform_t to_page = plain_transform(pattern, "patternTransform", &state.transform);
    const point_t size = { plain_number(pattern, "width", 1), plain_number(pattern, "height", 1) };
    box_t tiles = { .high = { 1, 1 } };
    if (!xml_is_named(xml_used_by(&reader->tree, pattern->first_child), "image")) {
        tiles = tiles_within(shape.bounds, &to_page, size);
    }
    const point_t counts = point_sub(tiles.high, tiles.low);
    if (!(counts.x >= 1 && counts.y >= 1 && counts.x * counts.y <= MOST_TILES)) {
        reader->scene->has_many_tiles = true;
        return false;
    }
    shape.even_odd = is_even_odd(node, "fill-rule");
    add_clip(reader, shape, &state);
    state.opacity *= state.fill.own_opacity;
    state.stroke.opacity = 0;
    state.fill = (svg_paint_t){ .opacity = 1, .own_opacity = 1 };
    for (int i = 0; i < (int)(counts.x * counts.y); i++) {
        const div_t place = div(i, (int)counts.x);
        const point_t corner = { (tiles.low.x + (float)place.rem) * size.x,
                                 (tiles.low.y + (float)place.quot) * size.y };
        state.transform = affine_compose(&to_page, transform_make(corner, 1, 0));
        visit(reader, pattern->first_child, state);
    }
    return true;
}

static void visit(scene_reader_t *reader, const xml_node_t *node, inherited_t state)
{
    static const char *const DRAWN[] = {
        "path", "g", "use", "rect", "symbol", "svg", "image", NULL
    };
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
    if (xml_is(node, "image")) {
        add_bitmap(reader, node, &state);
        return;
    }
    const shape_t shape = read_geometry(reader, node, &state.transform);
    if (shape.count > 0 && add_tiles(reader, node, shape, state)) {
        state.fill.opacity = 0;
    }
    add_shape(reader, node, shape, &state);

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

bool scene_read(scene_t *scene, bytes_t text, box_t page, const bitmaps_t *bitmaps,
                problem_t *problem)
{
    scene_reader_t reader = { .scene = scene, .bitmaps = bitmaps };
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
    if (!paint->gradient && !paint->bitmap) {
        return (tint_t){ paint->srgb, paint->opacity };
    }
    const placed_bitmap_t *bitmap = paint->bitmap;
    tint_t tint = bitmap
                      ? traced_tint_at(bitmap->traced, transform_point(&bitmap->from_page, on_page))
                      : gradient_at(paint->gradient, on_page);
    tint.opacity *= paint->own_opacity;
    return tint;
}
