// file_set.h: the files and pipes that one engine writes: its file sinks and its figures.
#pragma once

#include "engine/failures.h"
#include "engine/stats.h"
#include "output/file_output.h"
#include "output/sink_kinds.h"

enum { MAX_FILE_SINKS = 32 };

// Set `live` in a zeroed one.
typedef struct {
    bool live;
    file_output_t files[MAX_FILE_SINKS];
    atomic_size_t count;
    staged_file_t stats;
} file_set_t;

// A NULL path opens nothing.
bool file_set_open_stats(file_set_t *set, const char *path, problem_t *problem);

// The set keeps the sink, and closes it in file_set_close_sinks.
bool file_set_open_sink(file_set_t *set, const sink_kind_t *kind, const sink_desc_t *desc,
                        sink_t *sink, problem_t *problem);
void file_set_close_sinks(file_set_t *set, failures_t *failures);

// Gives the next of the sound track to the sinks that hear. Fails only if memory runs out.
bool file_set_add_sound(file_set_t *set, const float *stereo, size_t count);

// After the sinks are closed, puts the files in place. A live run's recordings are kept one by one,
// whatever else has failed. The other files are kept all or none, and none if `stats` is NULL.
void file_set_close(file_set_t *set, const stats_t *stats, failures_t *failures);

// Gives up what is still waiting to go into the files. Any thread may call it.
void file_set_cut_short(file_set_t *set);

// For an engine that is stuck: keeps a live run's recordings, and removes the other temporary
// files. It changes nothing that the stuck thread may be using.
void file_set_abandon(file_set_t *set);
