// replay_setup.h: the part of a replay that says how its cabinet was set up.
#pragma once

#include "base/report.h"
#include "core/cabinet/cabinet.h"
#include "engine/play/replay_bytes.h"

enum { REPLAY_FORMAT_VERSION = 2, REPLAY_NAME_BYTES = 12 };

// Writes the newest format.
void replay_put_setup(replay_writer_t *writer, const cabinet_setup_t *setup);

// Reads any format up to the newest into a zeroed setup. `name` is for messages.
bool replay_take_setup(replay_reader_t *reader, unsigned format, cabinet_setup_t *setup,
                       const char *name, problem_t *problem);
