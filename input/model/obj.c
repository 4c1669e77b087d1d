#include "input/model/obj.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "base/number.h"
#include "input/format.h"
#include "input/line_reader.h"
#include "input/model/model_make.h"

// After x, y and z may come a weight, or a colour with or without alpha.
enum { VERTEX_MAX_NUMBERS = 7 };
static const double MAX_COORDINATE = 1e15; // its square still fits a float

// No file of this size can pass a limit. The shortest vertex is "v 0 0 0" with its line ending, and
// the shortest corner is " 1".
enum { SAFE_BYTES = 8 * OBJ_MAX_VERTICES };
_Static_assert(SAFE_BYTES / 2 <= (int)OBJ_MAX_CORNERS, "a file of SAFE_BYTES has too many corners");

typedef enum {
    STATEMENT_VERTEX,
    STATEMENT_FACE,
    STATEMENT_LINE,
    STATEMENT_POINTS,
    STATEMENT_FREE_FORM,
    STATEMENT_CALL,
    STATEMENT_PASSED_OVER,
    STATEMENT_UNKNOWN,
} statement_t;

static statement_t statement_of(const char *keyword)
{
    static const struct {
        const char *keyword;
        statement_t statement;
    } GEOMETRY[] = {
        { "v", STATEMENT_VERTEX },       { "f", STATEMENT_FACE },
        { "fo", STATEMENT_FACE },        { "l", STATEMENT_LINE },
        { "p", STATEMENT_POINTS },       { "curv", STATEMENT_FREE_FORM },
        { "surf", STATEMENT_FREE_FORM }, { "call", STATEMENT_CALL },
    };
    // Materials, groups, and the settings of free-form curves and surfaces.
    static const char *const PASSED_OVER[] = {
        "vt",       "vn",       "s",          "g",         "o",      "usemtl", "mtllib",
        "vp",       "vc",       "mg",         "usemap",    "maplib", "lod",    "bevel",
        "c_interp", "d_interp", "shadow_obj", "trace_obj", "ctech",  "stech",  "cstype",
        "deg",      "bmat",     "step",       "curv2",     "parm",   "trim",   "hole",
        "scrv",     "sp",       "end",        "con",       "csh",
    };
    for (size_t i = 0; i < COUNT_OF(GEOMETRY); i++) {
        if (strcasecmp(keyword, GEOMETRY[i].keyword) == 0) {
            return GEOMETRY[i].statement;
        }
    }
    for (size_t i = 0; i < COUNT_OF(PASSED_OVER); i++) {
        if (strcasecmp(keyword, PASSED_OVER[i]) == 0) {
            return STATEMENT_PASSED_OVER;
        }
    }
    return STATEMENT_UNKNOWN;
}

static bool read_vertex(line_reader_t *line, mesh_t *mesh, problem_t *problem)
{
    double n[VERTEX_MAX_NUMBERS];
    size_t count = 0;
    for (const char *word = line_reader_word(line); word; word = line_reader_word(line)) {
        if (count < VERTEX_MAX_NUMBERS &&
            !number_parse_within(word, -MAX_COORDINATE, MAX_COORDINATE, false, &n[count],
                                 problem)) {
            return false;
        }
        count++;
    }
    if (count < 3 || count > VERTEX_MAX_NUMBERS) {
        return FAIL(problem,
                    "a vertex is \"v x y z\", but this has %zu numbers; is the file truncated?",
                    count);
    }
    if (count > 3 && line->bare_commas) {
        return line_reader_doubt_commas(problem);
    }
    if (!ARRAY_RESERVE(mesh->vertices, mesh->vertex_capacity, mesh->vertex_count + 1)) {
        return FAIL(problem, "out of memory");
    }
    if (mesh->vertex_count == 0) {
        memcpy(mesh->origin, n, sizeof mesh->origin);
    }
    mesh->vertices[mesh->vertex_count++] =
        (vertex_t){ (float)(n[0] - mesh->origin[0]), (float)(n[1] - mesh->origin[1]),
                    (float)(n[2] - mesh->origin[2]) };
    return true;
}

// A corner is v, v/vt, v//vn or v/vt/vn. Vertices count from 1, or back from the latest at -1.
static bool read_corner(const char *word, mesh_t *mesh, problem_t *problem)
{
    char *end;
    const long long number = strtoll(word, &end, 10), count = (long long)mesh->vertex_count;
    if (end == word || (*end && (*end != '/' || end[strspn(end, "/-0123456789")]))) {
        return FAIL(problem, "\"%.40s\" is not the number of a vertex", word);
    }
    if (number == 0 || number > count || number < -count) {
        return FAIL(problem,
                    "there is no vertex %lld: they count from 1, and %lld come before this line",
                    number, count);
    }
    if (!ARRAY_RESERVE(mesh->corners, mesh->corner_capacity, mesh->corner_count + 1)) {
        return FAIL(problem, "out of memory");
    }
    mesh->corners[mesh->corner_count++] = (uint32_t)(number > 0 ? number - 1 : count + number);
    return true;
}

// Makes an element of the latest `count` corners.
static bool add_element(mesh_t *mesh, size_t count, bool is_face, problem_t *problem)
{
    if (!ARRAY_RESERVE(mesh->elements, mesh->element_capacity, mesh->element_count + 1)) {
        return FAIL(problem, "out of memory");
    }
    mesh->elements[mesh->element_count++] =
        (element_t){ (uint32_t)(mesh->corner_count - count), (uint32_t)count, is_face };
    return true;
}

static bool read_element(line_reader_t *line, bool is_face, mesh_t *mesh, findings_t *findings,
                         problem_t *problem)
{
    size_t count = 0;
    for (const char *word = line_reader_word(line); word; word = line_reader_word(line)) {
        if (!read_corner(word, mesh, problem)) {
            return false;
        }
        count++;
    }
    if (count < (is_face ? 3 : 2)) {
        mesh->corner_count -= count;
        findings_add(findings, FINDING_SHORT_FACE, line->number);
        return true;
    }
    return add_element(mesh, count, is_face, problem);
}

static bool read_points(line_reader_t *line, mesh_t *mesh, problem_t *problem)
{
    for (const char *word = line_reader_word(line); word; word = line_reader_word(line)) {
        if (!read_corner(word, mesh, problem) || !add_element(mesh, 1, false, problem)) {
            return false;
        }
    }
    return true;
}

static bool read_statement(line_reader_t *line, mesh_t *mesh, findings_t *findings,
                           problem_t *problem)
{
    if (!line_reader_check(line, problem)) {
        return false;
    }
    const char *keyword = line_reader_word(line);
    switch (statement_of(keyword)) {
    case STATEMENT_VERTEX:
        return read_vertex(line, mesh, problem);
    case STATEMENT_FACE:
        return read_element(line, true, mesh, findings, problem);
    case STATEMENT_LINE:
        return read_element(line, false, mesh, findings, problem);
    case STATEMENT_POINTS:
        return read_points(line, mesh, problem);
    case STATEMENT_FREE_FORM:
        findings_add(findings, FINDING_FREE_FORM, line->number);
        return true;
    case STATEMENT_CALL:
        findings_add(findings, FINDING_OTHER_FILE, line->number);
        return true;
    case STATEMENT_PASSED_OVER:
        return true;
    case STATEMENT_UNKNOWN:
        break;
    }
    return FAIL(problem,
                "\"%.40s\" is not a Wavefront OBJ statement; check the file's ending, "
                "or put a # before the line",
                keyword);
}

// Counts without reading any number. It stops at a line that is plainly wrong, where reading will
// stop too.
static bool count_within_limits(line_reader_t *line, bytes_t text, problem_t *problem)
{
    size_t vertices = 0, corners = 0;
    while (line_reader_next(line, &text, true) && line_reader_check(line, problem)) {
        const statement_t statement = statement_of(line_reader_word(line));
        if (statement == STATEMENT_UNKNOWN) {
            break;
        }
        vertices += statement == STATEMENT_VERTEX;
        const bool has_corners = statement == STATEMENT_FACE || statement == STATEMENT_LINE ||
                                 statement == STATEMENT_POINTS;
        while (has_corners && line_reader_word(line)) {
            corners++;
        }
        if (vertices > OBJ_MAX_VERTICES) {
            return FAIL(problem, "a model may have at most %d vertices; decimate it",
                        OBJ_MAX_VERTICES);
        }
        if (corners > OBJ_MAX_CORNERS) {
            return FAIL(problem, "a model's faces may have at most %d corners in all; decimate it",
                        OBJ_MAX_CORNERS);
        }
    }
    return true;
}

static bool check_size(bytes_t text, const char *name, problem_t *problem)
{
    if (text.size <= SAFE_BYTES) {
        return true;
    }
    line_reader_t line = { .joins_lines = true };
    const bool within = count_within_limits(&line, text, problem);
    if (!within) {
        line_reader_blame(&line, name, problem);
    }
    line_reader_free(&line);
    return within;
}

static bool read_statements(line_reader_t *line, bytes_t text, mesh_t *mesh, findings_t *findings,
                            problem_t *problem)
{
    while (line_reader_next(line, &text, true)) {
        if (!read_statement(line, mesh, findings, problem)) {
            return false;
        }
    }
    if (line->in_line) {
        return FAIL(problem, "the file is truncated: its last line ends with a backslash");
    }
    return true;
}

bool obj_parse(bytes_t text, const char *name, mesh_t *mesh, findings_t *findings,
               problem_t *problem)
{
    if (!check_size(text, name, problem)) {
        return false;
    }
    line_reader_t line = { .joins_lines = true };
    bool good = read_statements(&line, text, mesh, findings, problem);
    if (!good) {
        line_reader_blame(&line, name, problem);
    } else if (mesh->element_count == 0) {
        good = FAIL(problem, "%s has no faces or lines", name);
        findings_add(findings, FINDING_EMPTY, 0);
        if (findings_have(findings, VERDICT_MISSING)) {
            findings_explain(findings, problem);
        } else {
            problem_set(problem, "%s; if it is not truncated, export it as a polygon mesh",
                        problem->text);
        }
    }
    line_reader_free(&line);
    if (!good) {
        mesh_free(mesh);
    }
    return good;
}

static bool load(drawing_t *drawing, const drawing_file_t *file, problem_t *problem)
{
    mesh_t mesh = { 0 };
    if (!obj_parse(file->bytes, file->path, &mesh, &drawing->findings, problem)) {
        return false;
    }
    const bool made = model_make(&drawing->model, &mesh, file->options, &drawing->findings);
    mesh_free(&mesh);
    if (!made) {
        return FAIL(problem, "out of memory");
    }
    return drawing_note_reduction(drawing, 0, drawing->model.start_reduction, problem);
}

const drawing_format_t OBJ_FORMAT = {
    .made_of = MADE_OF_MODEL,
    .endings = { ".obj" },
    .max_megabytes = OBJ_MAX_MEGABYTES,
    .load = load,
};
