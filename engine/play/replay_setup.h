// replay_setup.h: the part of a replay that says how its cabinet was set up.
#pragma once

#include "base/report.h"
#include "core/cabinet/cabinet.h"
#include "engine/play/replay_bytes.h"
#include "engine/play/script_entry.h"

// The formats that added each part. Every replay is written in the last.
enum { REPLAY_FORMAT_SCRIPTS = 3, REPLAY_FORMAT_SETTINGS = 4 };
enum { REPLAY_FORMAT = REPLAY_FORMAT_SETTINGS, REPLAY_NAME_BYTES = 12 };

void replay_put_setup(replay_writer_t *writer, const cabinet_setup_t *setup);

// Reads any format up to the newest into a zeroed setup. `scripts` are the replay's own, to which
// it adds the built-in games that are named. `name` is for messages.
bool replay_take_setup(replay_reader_t *reader, unsigned format, script_entries_t *scripts,
                       cabinet_setup_t *setup, const char *name, problem_t *problem);
