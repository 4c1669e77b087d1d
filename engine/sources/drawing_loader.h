// drawing_loader.h: loading a drawing to suit a rig.
#pragma once

#include "base/file_watch.h"
#include "engine/sources/source.h"
#include "input/drawing.h"

// Its options are a drawing_options_t, and its content is a drawing_t.
extern const file_loader_t DRAWING_LOADER;

// `fps` is as asked for, or 0. Only for a `live` beam is a huge .vec file reduced.
drawing_options_t drawing_options_for(const rig_t *rig, double fps, bool live);

// Tells what loading has simplified or left out. `path` is NULL for a text.
void drawing_report_load(const drawing_t *drawing, const char *path,
                         const source_context_t *context);
