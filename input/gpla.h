// gpla.h: reading GPLA, the line art that osci-render's Blender add-on saves and sends.
#pragma once

#include "base/whole_file.h"
#include "input/gpla_scene.h"

enum { GPLA_MAX_MEGABYTES = 256, GPLA_MAX_JSON_MEGABYTES = 64 };

// Reads either form into a zeroed scene, which then has one frame or more. The caller frees the
// scene even if this fails. The problem gives the place and the cause, and the caller adds the
// name.
bool gpla_parse(bytes_t bytes, gpla_scene_t *scene, problem_t *problem);

// The same for one form each, except that there may be no frame. The JSON may be a lone frame.
bool gpla_parse_binary(bytes_t bytes, gpla_scene_t *scene, problem_t *problem);
bool gpla_parse_json(bytes_t text, gpla_scene_t *scene, problem_t *problem);
