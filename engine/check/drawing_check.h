// drawing_check.h: runs a piece through a rig's whole path, guard and hardware model included.
#pragma once

#include "base/progress.h"
#include "engine/check/assessment.h"
#include "engine/engine_desc.h"

// `desc` has one output, without sinks, and a source that ends.
bool check_drawing(engine_desc_t desc, progress_t *progress, assessment_t *assessment,
                   problem_t *problem);
