// replay.h: a cabinet's setup and every tick's input, in memory and as a file. docs/formats.md has
// the format.
#pragma once

#include "base/whole_file.h"
#include "core/cabinet/cabinet.h"
#include "engine/play/replay_scripts.h"

// About a day of a mouse that never rests.
enum { REPLAY_MAX_MEGABYTES = 64 };

// A zeroed one with a setup is ready to record.
typedef struct {
    cabinet_setup_t setup;
    script_entries_t scripts; // of one that was read: those that its lineup points to
    params_t params;          // for its scripts
    uint8_t *runs;            // the inputs, as the file holds them
    size_t size, capacity;
    tick_input_t last; // recorded
} replay_t;

// A zeroed one is at the start.
typedef struct {
    size_t offset;
    unsigned ticks_left;
    tick_input_t input;
} replay_cursor_t;

void replay_free(replay_t *replay);

// Forgets the inputs, to record afresh from this setup.
void replay_rewind(replay_t *replay, const cabinet_setup_t *setup);

// Adds one tick. False, with nothing changed, once the replay is full or memory runs out.
bool replay_add(replay_t *replay, const tick_input_t *input);

// Puts the next tick's input in the cursor; false at the end.
bool replay_next(const replay_t *replay, replay_cursor_t *cursor);

uint64_t replay_length_ticks(const replay_t *replay);

// The stream keeps any error.
void replay_write(const replay_t *replay, FILE *stream);

// Reads every format and rules version up to this release's.
// `name` is for messages. On failure there is nothing to free.
bool replay_parse(replay_t *replay, bytes_t file, const char *name, problem_t *problem);
bool replay_load(replay_t *replay, const char *path, problem_t *problem);
