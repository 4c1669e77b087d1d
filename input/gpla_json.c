// gpla_json.c: the older form of GPLA, which has no frame rate.
#include "input/gpla.h"

#ifdef HAVE_JSON

#include <jansson.h>

typedef bool read_part_t(const json_t *part, gpla_scene_t *scene, problem_t *problem);

// A problem gains the part's place, so that it comes to read "frame 2: object 1: ...".
static bool read_each(const json_t *list, const char *list_name, const char *part_name,
                      read_part_t *read_part, gpla_scene_t *scene, problem_t *problem)
{
    if (!json_is_array(list)) {
        return FAIL(problem, "%s must be an array", list_name);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_part(json_array_get(list, i), scene, problem)) {
            return FAIL(problem, "%s %zu: %s", part_name, i + 1, problem->text);
        }
    }
    return true;
}

static bool read_number(const json_t *value, const char *key, double *number, problem_t *problem)
{
    if (!json_is_number(value)) {
        return FAIL(problem, "\"%s\" lacks a number", key);
    }
    *number = json_number_value(value);
    return gpla_check_number(*number, problem);
}

static bool read_vertex(const json_t *vertex, gpla_scene_t *scene, problem_t *problem)
{
    static const char *const KEYS[] = { "x", "y", "z" };
    double xyz[COUNT_OF(KEYS)];
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (!read_number(json_object_get(vertex, KEYS[i]), KEYS[i], &xyz[i], problem)) {
            return false;
        }
    }
    return gpla_scene_add_vertex(scene, xyz, problem);
}

static bool read_stroke(const json_t *stroke, gpla_scene_t *scene, problem_t *problem)
{
    if (!read_each(stroke, "it", "vertex", read_vertex, scene, problem)) {
        return false;
    }
    return gpla_scene_end_stroke(scene, problem);
}

static bool read_object(const json_t *object, gpla_scene_t *scene, problem_t *problem)
{
    const json_t *matrix = json_object_get(object, "matrix");
    if (json_array_size(matrix) != GPLA_MATRIX_NUMBERS) {
        return FAIL(problem, "\"matrix\" must be an array of %d numbers", GPLA_MATRIX_NUMBERS);
    }
    for (size_t i = 0; i < GPLA_MATRIX_NUMBERS; i++) {
        if (!read_number(json_array_get(matrix, i), "matrix", &scene->matrix[i], problem)) {
            return false;
        }
    }
    const json_t *strokes = json_object_get(object, "vertices");
    return read_each(strokes, "\"vertices\"", "stroke", read_stroke, scene, problem);
}

static bool read_frame(const json_t *frame, gpla_scene_t *scene, problem_t *problem)
{
    const json_t *focal_length = json_object_get(frame, "focalLength");
    const json_t *objects = json_object_get(frame, "objects");
    if (!read_number(focal_length, "focalLength", &scene->focal_length, problem) ||
        !read_each(objects, "\"objects\"", "object", read_object, scene, problem)) {
        return false;
    }
    return gpla_scene_end_frame(scene, problem);
}

static bool read_root(const json_t *root, gpla_scene_t *scene, problem_t *problem)
{
    const json_t *frames = json_object_get(root, "frames");
    if (!frames && json_object_get(root, "objects")) {
        return read_frame(root, scene, problem);
    }
    return read_each(frames, "\"frames\"", "frame", read_frame, scene, problem);
}

bool gpla_parse_json(bytes_t text, gpla_scene_t *scene, problem_t *problem)
{
    json_error_t error;
    json_t *root =
        json_loadb(text.data, text.size, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        return FAIL(problem, "line %d, column %d: this is not JSON: %s", error.line, error.column,
                    error.text);
    }
    const bool read = read_root(root, scene, problem);
    json_decref(root);
    return read;
}

#else

bool gpla_parse_json(bytes_t text, gpla_scene_t *scene, problem_t *problem)
{
    (void)text, (void)scene;
    return FAIL(problem, "this build cannot read the JSON form of GPLA; install Jansson "
                         "(libjansson-dev) and build again, or use a newer add-on");
}

#endif
