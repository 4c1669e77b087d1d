// findings_log.h: how a source passes on what it finds about its piece: to `check` as data, and
// otherwise to the user as warnings, each kind once.
#pragma once

#include "engine/sources/source.h"

// `told` is the source's own record of what it has passed on, and starts zeroed.
void findings_log(findings_t *told, const findings_t *findings, const char *name,
                  const source_context_t *context);
