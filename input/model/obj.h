// obj.h: reading Wavefront OBJ: its vertices, faces, lines and points.
#pragma once

#include "base/whole_file.h"
#include "input/findings.h"
#include "input/model/mesh.h"

enum { OBJ_MAX_MEGABYTES = 64, OBJ_MAX_VERTICES = 2000000, OBJ_MAX_CORNERS = 8000000 };

// Fills a zeroed mesh with one element or more, or fails and leaves it zeroed. Opens no other file.
// Adds what it leaves out to `findings`.
bool obj_parse(bytes_t text, const char *name, mesh_t *mesh, findings_t *findings,
               problem_t *problem);
