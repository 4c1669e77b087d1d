// calls.h: runs the parts of a script. An error in any of them ends the process.
#pragma once

#include "input/script/helper/runtime.h"

// The runtime is zeroed but for its setup.
void call_start(runtime_t *runtime);

void call_update(runtime_t *runtime, const script_request_t *request);
void call_draw(runtime_t *runtime, const script_request_t *request);
