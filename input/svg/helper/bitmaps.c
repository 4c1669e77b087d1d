#include "input/svg/helper/bitmaps.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "input/bitmap_file.h"
#include "input/svg/helper/time_limit.h"
#include "input/trace/trace.h"

enum { STAND_IN_SIDE_PX = 200, SKETCH_SIDE_PX = 512, SMALLEST_SKETCH_SIDE_PX = 64 };
enum { FULL_SKETCHES = 64, MOST_LOOKS = 64 };

// Fills a zeroed bitmap from "data:TYPE;base64,DATA".
static bool decode(const char *address, bitmap_t *bitmap, bitmap_notes_t *notes)
{
    address += strspn(address, " \t\r\n");
    const char *comma = strchr(address, ',');
    if (!g_str_has_prefix(address, "data:") || !comma) {
        return false;
    }
    GBytes *unescaped = g_uri_unescape_bytes(comma + 1, -1, NULL, NULL);
    if (!unescaped) {
        return false;
    }
    GByteArray *data = g_bytes_unref_to_array(unescaped);
    gsize size = data->len;
    g_byte_array_append(data, (const guint8 *)"", 1);
    if (g_strstr_len(address, comma - address, "base64") && strlen((char *)data->data) > 1) {
        g_base64_decode_inplace((char *)data->data, &size);
    }
    problem_t problem;
    const bool good =
        bitmap_decode(bitmap, (bytes_t){ (char *)data->data, size }, "", notes, &problem);
    g_byte_array_unref(data);
    return good;
}

// The caller frees the address.
static char *make_stand_in(size_t width, size_t height, size_t number)
{
    const double ratio = (double)MIN(width, height) / (double)MAX(width, height);
    const double longest = fmax(STAND_IN_SIDE_PX, ceil(1 / ratio));
    double best = longest, least_error = INFINITY;
    for (int side = 1; side <= (int)longest && least_error > 0; side++) {
        const double error = fabs(fmax(round(side * ratio), 1) / side - ratio);
        best = error < least_error ? side : best;
        least_error = fmin(error, least_error);
    }
    const png_uint_32 longer = (png_uint_32)best,
                      shorter = (png_uint_32)fmax(round(best * ratio), 1);
    png_image image = { .version = PNG_IMAGE_VERSION,
                        .width = width > height ? longer : shorter,
                        .height = width > height ? shorter : longer,
                        .format = PNG_FORMAT_RGB_COLORMAP,
                        .colormap_entries = 1 };
    const guint8 colour[] = { (guint8)(number >> 8), (guint8)number, 0 };
    guint8 *pixels = g_malloc0((size_t)longer * shorter);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    guint8 *file = g_malloc(size);
    const bool written = png_image_write_to_memory(&image, file, &size, 0, pixels, 0, colour);
    char *text = g_base64_encode(file, written ? size : 0);
    char *address = g_strconcat("data:image/png;base64,", text, NULL);
    g_free(text);
    g_free(file);
    g_free(pixels);
    return address;
}

static void make_sketch(traced_t *traced, const bitmap_t *bitmap, size_t side)
{
    const size_t width = MIN(bitmap->width, side), height = MIN(bitmap->height, side);
    traced->sketch = (bitmap_t){ g_new(rgba_t, width * height), width, height };
    traced->is_opaque = true;
    for (size_t y = 0; y < height; y++) {
        const rgba_t *row =
            &bitmap->pixels[(2 * y + 1) * bitmap->height / (2 * height) * bitmap->width];
        for (size_t x = 0; x < width; x++) {
            const rgba_t pixel = row[(2 * x + 1) * bitmap->width / (2 * width)];
            traced->sketch.pixels[y * width + x] = pixel;
            traced->is_opaque &= pixel.a == UINT8_MAX;
        }
    }
}

static bool add_traced(bitmaps_t *bitmaps, const bitmap_t *bitmap, trace_mode_t mode)
{
    traced_t traced = { .width = bitmap->width, .height = bitmap->height };
    tracer_t *tracer = tracer_open((trace_options_t){ .mode = mode });
    const bool good = tracer && tracer_trace(tracer, bitmap, &traced.lines) &&
                      ARRAY_RESERVE(bitmaps->items, bitmaps->capacity, bitmaps->count + 1);
    tracer_close(tracer);
    if (!good) {
        display_list_free(&traced.lines);
        return false;
    }
    const transform_t to_square = { { 1 / (float)bitmap->width, 0 },
                                    { 0, -1 / (float)bitmap->height },
                                    { 0, 1 } };
    display_list_transform(&traced.lines, 0, &to_square, colour_grey(1));
    make_sketch(&traced, bitmap,
                bitmaps->count < FULL_SKETCHES ? SKETCH_SIDE_PX : SMALLEST_SKETCH_SIDE_PX);
    traced.stand_in = make_stand_in(bitmap->width, bitmap->height, bitmaps->count);
    bitmaps->items[bitmaps->count++] = traced;
    return true;
}

// A side that is not given follows from the other, or else from the picture's own size.
static void give_stand_in(xml_tree_t *tree, xml_node_t *image, const traced_t *traced)
{
    const char *names[] = { "width", "height" };
    const double own[] = { (double)traced->width, (double)traced->height };
    const char *given[] = { xml_property(image, names[0]), xml_property(image, names[1]) };
    for (int i = 0; i < 2; i++) {
        given[i] = xml_value_is(given[i], "auto") ? NULL : given[i];
    }
    for (int i = 0; i < 2; i++) {
        if (!given[i]) {
            char *unit = "";
            const double scale = given[!i] ? g_ascii_strtod(given[!i], &unit) / own[!i] : 1;
            char *side = g_strdup_printf("%g%.*s", scale * own[i], (int)strcspn(unit, ";"), unit);
            xml_set_attribute(tree, image, names[i], side);
            g_free(side);
        }
    }
    for (const char **pair = image->attributes; *pair; pair += 2) {
        if (g_str_has_suffix(pair[0], "href")) {
            pair[1] = traced->stand_in;
        }
    }
    xml_set_attribute(tree, image, BITMAPS_TRACED, "");
}

// Returns whether it was added.
static bool trace_image(bitmaps_t *bitmaps, const xml_node_t *image, trace_mode_t mode,
                        double *pixels_left, findings_t *findings)
{
    bitmap_t bitmap = { 0 };
    bitmap_notes_t notes;
    if (bitmaps->count == BITMAPS_MOST || *pixels_left <= 0 ||
        !decode(xml_href(image), &bitmap, &notes)) {
        return false;
    }
    *pixels_left -= (double)bitmap.width * (double)bitmap.height;
    const bool added = *pixels_left >= 0 && add_traced(bitmaps, &bitmap, mode);
    bitmap_free(&bitmap);
    if (added && notes.is_animated) {
        findings_add(findings, FINDING_MOVING_BITMAP, image->line);
    }
    if (added && notes.damage.text[0]) {
        findings_add(findings, FINDING_DAMAGED_PICTURE, image->line);
    }
    return added;
}

void bitmaps_trace(bitmaps_t *bitmaps, xml_tree_t *tree, trace_mode_t mode, findings_t *findings,
                   int limit_s)
{
    // For each address: how many pictures there were once it had been added, or NULL if it was not.
    GHashTable *counts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    double pixels_left = BITMAP_MAX_MEGAPIXELS * 1e6;
    for (guint i = 0; i < tree->nodes->len; i++) {
        xml_node_t *node = tree->nodes->pdata[i];
        char *address = xml_is_named(node, "image") ? (char *)xml_href(node) : NULL;
        if (address && !g_hash_table_contains(counts, address)) {
            time_limit_renew(limit_s);
            const bool added = trace_image(bitmaps, node, mode, &pixels_left, findings);
            g_hash_table_insert(counts, address,
                                added ? g_memdup2(&bitmaps->count, sizeof(size_t)) : NULL);
        }
        const size_t *count = address ? g_hash_table_lookup(counts, address) : NULL;
        if (count) {
            give_stand_in(tree, node, &bitmaps->items[*count - 1]);
        }
    }
    g_hash_table_destroy(counts);
}

void bitmaps_free(bitmaps_t *bitmaps)
{
    for (size_t i = 0; i < bitmaps->count; i++) {
        display_list_free(&bitmaps->items[i].lines);
        g_free(bitmaps->items[i].sketch.pixels);
        g_free(bitmaps->items[i].stand_in);
    }
    free(bitmaps->items);
    *bitmaps = (bitmaps_t){ 0 };
}

bool bitmaps_is_traced(const xml_node_t *node)
{
    return xml_is_named(node, "image") && xml_attribute(node, BITMAPS_TRACED);
}

static bool look_in(const xml_tree_t *tree, const xml_node_t *node, int *looks_left)
{
    if (!node || *looks_left == 0) {
        return false;
    }
    (*looks_left)--;
    const char *fill = xml_property(node, "fill");
    bool found =
        xml_is_named(node, "image") ||
        look_in(tree, xml_follow(tree, xml_is_url(fill) ? fill : xml_href(node)), looks_left);
    for (const xml_node_t *child = node->first_child; child && !found && *looks_left > 0;
         child = child->next) {
        found = look_in(tree, child, looks_left);
    }
    return found;
}

bool bitmaps_lie_in(const xml_tree_t *tree, const xml_node_t *node)
{
    int looks_left = MOST_LOOKS;
    return look_in(tree, node, &looks_left);
}

const traced_t *bitmaps_find(const bitmaps_t *bitmaps, const char *address)
{
    bitmap_t stand_in = { 0 };
    if (!bitmaps || !address || !decode(address, &stand_in, &(bitmap_notes_t){ 0 })) {
        return NULL;
    }
    const size_t number = (size_t)stand_in.pixels->r << 8 | stand_in.pixels->g;
    bitmap_free(&stand_in);
    return number < bitmaps->count ? &bitmaps->items[number] : NULL;
}

tint_t traced_tint_at(const traced_t *traced, point_t p)
{
    if (!(p.x >= 0 && p.x < 1 && p.y >= 0 && p.y < 1)) {
        return (tint_t){ 0 };
    }
    const bitmap_t *sketch = &traced->sketch;
    const size_t x = (size_t)((double)p.x * (double)sketch->width);
    const size_t y = (size_t)((double)p.y * (double)sketch->height);
    const rgba_t pixel = sketch->pixels[y * sketch->width + x];
    return (tint_t){ colour_scale((colour_t){ pixel.r, pixel.g, pixel.b }, 1.0f / UINT8_MAX),
                     (float)pixel.a / UINT8_MAX };
}
