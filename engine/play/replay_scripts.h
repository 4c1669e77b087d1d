// replay_scripts.h: the part of a replay that names its scripts, and finding them again.
#pragma once

#include "engine/play/replay_bytes.h"
#include "engine/play/script_entry.h"
#include "input/script/params.h"

// Writes the script files among a lineup's rule sets, in their order there, and the parameters.
void replay_put_scripts(replay_writer_t *writer, const lineup_t *lineup, const params_t *params);

// Fills in an empty list and an empty set. False if the bytes are damaged; the list is to be freed
// either way.
bool replay_take_scripts(replay_reader_t *reader, script_entries_t *entries, params_t *params);

// Points each script that was played at a file that is as it was then. That is `named`, unless it
// is NULL. Otherwise it looks where the script was, beside the replay, and in the games folder.
bool replay_find_scripts(script_entries_t *entries, const char *replay_path, const char *named,
                         problem_t *problem);
