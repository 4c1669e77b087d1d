// drive.h: runs an engine from its opening to its end, for a person at a terminal: with their keys
// and pads, their signals, and news of its progress.
#pragma once

#include "app/service.h"
#include "engine/engine_desc.h"

// Adds the controls to `desc`. The problem is set unless all went well.
result_t drive_engine(engine_desc_t desc, const service_t *service, problem_t *problem);
