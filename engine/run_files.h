// run_files.h: the files and pipes that one run writes, from --out and --stats.
#pragma once

#include "engine/output.h"
#include "engine/stats.h"
#include "output/file_output.h"

enum { MAX_RUN_FILES = 32 };

// Set `live` and `reporter` in a zeroed one.
typedef struct {
    bool live;
    reporter_t reporter;
    file_output_t outputs[MAX_RUN_FILES];
    atomic_size_t count;
    staged_file_t stats;
} run_files_t;

bool run_files_open_stats(run_files_t *files, const char *path, problem_t *problem);
bool run_files_open(run_files_t *files, const sink_spec_t *spec, const sink_desc_t *desc,
                    sink_t *sink, problem_t *problem);

// Call it once their sinks are closed. A live run's recordings are kept one by one, whatever else
// has failed; the other files are kept only if `keep`, and then all or none. Gives the first
// failure, and reports any others.
bool run_files_close(run_files_t *files, bool keep, const stats_t *stats, bool rendered,
                     problem_t *problem);

// Gives up what is still waiting to go into a live run's files. Any thread may call it.
void run_files_cut_short(run_files_t *files);

// For a run that is stuck: keeps a live run's recordings, and removes the other temporary files.
void run_files_abandon(run_files_t *files);
