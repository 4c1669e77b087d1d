// soundtrack.h: a sound file that is tied to the picture. It is told at each refresh where it
// should be, and follows any jump. One thread at a time may use it.
#pragma once

#include "base/file_info.h"
#include "engine/sources/soundtrack_file.h"
#include "engine/sources/source.h"

typedef struct {
    file_info_t info;
    double length_s;
    size_t channel_count; // of more than two, the first two count
} soundtrack_facts_t;

// Checks a file, which may wait for the disk.
bool soundtrack_probe(const char *path, soundtrack_facts_t *facts, problem_t *problem);

typedef struct soundtrack soundtrack_t;

// Reads nothing yet. It copies the path, and the context's `live`, `sound` and `reporter`. NULL on
// failure.
soundtrack_t *soundtrack_open(const char *path, const source_context_t *context,
                              problem_t *problem);

// Only if it `waits` can the disk hold it up. Accepts NULL.
void soundtrack_close(soundtrack_t *soundtrack, bool waits);

typedef struct {
    soundtrack_loop_t loop;
    voice_cue_t voice; // its place is within the period; negative to get ready for the start
    bool is_heard;     // if not, as in a pause, it only keeps its place and gives the levels
} soundtrack_cue_t;

// Holds until the next refresh, and in one without this call the soundtrack is silent. The levels
// take no account of the gain. A live run never waits or fails: it reports a bad file, and tries
// again now and then. Any other run gives the same samples and levels each time.
bool soundtrack_play(soundtrack_t *soundtrack, const soundtrack_cue_t *cue, music_levels_t *levels,
                     problem_t *problem);
