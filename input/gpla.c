#include "input/gpla.h"

#include <string.h>

#include "input/format.h"

static bool opens_an_object(bytes_t text)
{
    size_t blanks = 0;
    while (blanks < text.size && text.data[blanks] && strchr(" \t\r\n", text.data[blanks])) {
        blanks++;
    }
    return blanks < text.size && text.data[blanks] == '{';
}

static bool parse_either_form(bytes_t bytes, gpla_scene_t *scene, problem_t *problem)
{
    if (bytes_start_with(bytes, "GPLA")) {
        return gpla_parse_binary(bytes, scene, problem);
    }
    bytes = bytes_without_bom(bytes);
    if (!opens_an_object(bytes)) {
        return FAIL(problem, "this is not GPLA line art, which starts with \"GPLA\", or with \"{\" "
                             "if it is JSON in UTF-8");
    }
    if (bytes.size > (size_t)GPLA_MAX_JSON_MEGABYTES << 20) {
        return FAIL(problem,
                    "the JSON form may have at most %d MB; a newer add-on saves the binary form",
                    GPLA_MAX_JSON_MEGABYTES);
    }
    return gpla_parse_json(bytes, scene, problem);
}

bool gpla_parse(bytes_t bytes, gpla_scene_t *scene, problem_t *problem)
{
    if (!parse_either_form(bytes, scene, problem)) {
        return false;
    }
    if (scene->animation.count == 0) {
        return FAIL(problem, "it has no frames; check the scene's frame range, and save it again");
    }
    return true;
}

static bool load(drawing_t *drawing, const drawing_file_t *file, problem_t *problem)
{
    gpla_scene_t scene = { 0 };
    const bool parsed = gpla_parse(file->bytes, &scene, problem);
    drawing->animation = scene.animation;
    drawing->findings = scene.findings;
    scene.animation = (animation_t){ 0 };
    gpla_scene_free(&scene);
    if (!parsed) {
        return FAIL(problem, "%s: %s", file->path, problem->text);
    }
    return true;
}

const drawing_format_t GPLA_FORMAT = {
    .endings = { ".gpla" },
    .max_megabytes = GPLA_MAX_MEGABYTES,
    .is_framed = true, // by its camera
    .load = load,
};
