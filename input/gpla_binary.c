// gpla_binary.c: version 2 of GPLA. Each cell of 8 bytes is a tag that is padded with spaces, a
// little-endian integer or a double. "DONE" ends each list.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "input/gpla.h"

enum { CELL_BYTES = 8, VERTEX_BYTES = 3 * CELL_BYTES, KNOWN_VERSION = 2 };
enum { MAX_FPS = 32767 }; // Blender's own limit

typedef struct {
    bytes_t bytes;
    size_t at;    // the next byte
    size_t place; // the first byte of the cell last looked at, for messages
    uint64_t fps; // 0 if it is not told
    gpla_scene_t *scene;
    problem_t *problem;
} reader_t;

static size_t bytes_left(const reader_t *reader)
{
    return reader->bytes.size - reader->at;
}

static bool check_for_cell(reader_t *reader)
{
    reader->place = reader->at;
    if (bytes_left(reader) < CELL_BYTES) {
        return FAIL(reader->problem, "it is cut short");
    }
    return true;
}

static bool next_is(const reader_t *reader, const char *tag)
{
    return bytes_left(reader) >= CELL_BYTES &&
           memcmp(reader->bytes.data + reader->at, tag, CELL_BYTES) == 0;
}

static bool read_tag(reader_t *reader, const char *tag)
{
    if (!check_for_cell(reader)) {
        return false;
    }
    if (!next_is(reader, tag)) {
        return FAIL(reader->problem, "it is damaged, since the tag \"%s\" belongs here", tag);
    }
    reader->at += CELL_BYTES;
    return true;
}

static bool read_integer(reader_t *reader, uint64_t *value)
{
    if (!check_for_cell(reader)) {
        return false;
    }
    *value = 0;
    for (size_t i = 0; i < CELL_BYTES; i++) {
        *value |= (uint64_t)(uint8_t)reader->bytes.data[reader->at + i] << 8 * i;
    }
    reader->at += CELL_BYTES;
    return true;
}

static bool skip_cells(reader_t *reader, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!check_for_cell(reader)) {
            return false;
        }
        reader->at += CELL_BYTES;
    }
    return true;
}

static bool read_numbers(reader_t *reader, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        if (!read_integer(reader, &bits)) {
            return false;
        }
        memcpy(&numbers[i], &bits, sizeof bits);
        if (!gpla_check_number(numbers[i], reader->problem)) {
            return false;
        }
    }
    return true;
}

// Reads each part that opens with `tag`, and then the tag that ends the list.
static bool read_list(reader_t *reader, const char *tag, bool (*read_part)(reader_t *reader),
                      const char *end_tag)
{
    while (next_is(reader, tag)) {
        reader->at += CELL_BYTES;
        if (!read_part(reader)) {
            return false;
        }
    }
    return read_tag(reader, end_tag);
}

static bool read_vertices(reader_t *reader, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++) {
        double xyz[3];
        if (!read_numbers(reader, xyz, COUNT_OF(xyz)) ||
            !gpla_scene_add_vertex(reader->scene, xyz, reader->problem)) {
            return false;
        }
    }
    return gpla_scene_end_stroke(reader->scene, reader->problem);
}

static bool read_stroke(reader_t *reader)
{
    uint64_t count;
    if (!read_tag(reader, "vertexCt") || !read_integer(reader, &count)) {
        return false;
    }
    if (count > bytes_left(reader) / VERTEX_BYTES) {
        return FAIL(reader->problem, "it is cut short, in a stroke of %" PRIu64 " vertices", count);
    }
    if (!read_tag(reader, "VERTICES") || !read_vertices(reader, count) ||
        !read_tag(reader, "DONE    ")) {
        return false;
    }
    return read_tag(reader, "DONE    ");
}

static bool read_object(reader_t *reader)
{
    if (!read_tag(reader, "MATRIX  ") ||
        !read_numbers(reader, reader->scene->matrix, GPLA_MATRIX_NUMBERS) ||
        !read_tag(reader, "DONE    ") || !read_tag(reader, "STROKES ") ||
        !read_list(reader, "STROKE  ", read_stroke, "DONE    ")) {
        return false;
    }
    return read_tag(reader, "DONE    ");
}

static bool read_frame(reader_t *reader)
{
    if (!read_tag(reader, "focalLen") || !read_numbers(reader, &reader->scene->focal_length, 1) ||
        !read_tag(reader, "OBJECTS ") || !read_list(reader, "OBJECT  ", read_object, "DONE    ") ||
        !read_tag(reader, "DONE    ")) {
        return false;
    }
    return gpla_scene_end_frame(reader->scene, reader->problem);
}

static bool read_version(reader_t *reader)
{
    uint64_t major;
    if (!read_tag(reader, "GPLA    ") || !read_integer(reader, &major)) {
        return false;
    }
    if (major != KNOWN_VERSION) {
        return FAIL(reader->problem, "it is GPLA version %" PRIu64 ", and only %d can be read",
                    major, KNOWN_VERSION);
    }
    return skip_cells(reader, 2);
}

// Each is a tag and a value. The count of frames is of no use, since a message of one frame still
// gives that of its whole scene.
static bool read_setting(reader_t *reader)
{
    if (!next_is(reader, "fRate   ")) {
        return skip_cells(reader, 2);
    }
    reader->at += CELL_BYTES;
    if (!read_integer(reader, &reader->fps)) {
        return false;
    }
    if (reader->fps > MAX_FPS) {
        return FAIL(reader->problem, "the frame rate %" PRIu64 " is above the limit of %d",
                    reader->fps, MAX_FPS);
    }
    return true;
}

static bool read_all(reader_t *reader)
{
    if (!read_version(reader) || !read_tag(reader, "FILE    ")) {
        return false;
    }
    while (!next_is(reader, "DONE    ")) {
        if (!read_setting(reader)) {
            return false;
        }
    }
    reader->at += CELL_BYTES;
    if (!read_list(reader, "FRAME   ", read_frame, "END GPLA")) {
        return false;
    }
    if (bytes_left(reader) > 0) {
        return FAIL(reader->problem, "more follows its end tag; files cannot be joined");
    }
    return true;
}

static bool time_frames(animation_t *animation, uint64_t fps, problem_t *problem)
{
    if (fps == 0 || animation->count == 0) {
        return true;
    }
    animation->ends_s = calloc(animation->count, sizeof *animation->ends_s);
    if (!animation->ends_s) {
        return FAIL(problem, "out of memory");
    }
    for (size_t i = 0; i < animation->count; i++) {
        animation->ends_s[i] = (double)(i + 1) / (double)fps;
    }
    return true;
}

bool gpla_parse_binary(bytes_t bytes, gpla_scene_t *scene, problem_t *problem)
{
    reader_t reader = { .bytes = bytes, .scene = scene, .problem = problem };
    if (!read_all(&reader)) {
        return FAIL(problem, "byte %zu: %s", reader.place, problem->text);
    }
    return time_frames(&scene->animation, reader.fps, problem);
}
