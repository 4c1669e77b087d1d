// run.h: joins one source to its outputs, from opening the first to closing the last.
#pragma once

#include "engine/output.h"
#include "engine/sources/source.h"

enum { MAX_OUTPUTS = 16 };

typedef bool source_open_t(source_t *source, void *argument, const source_context_t *context,
                           problem_t *problem);

typedef struct {
    const options_t *options;
    const output_t *outputs; // the source is told of the first one's rig
    size_t output_count;
    source_open_t *open_source;
    void *argument;
    const char *const *inputs; // the files that it reads, beyond the options' and the profiles'
    size_t input_count;
    bool ends;       // the source has an end, so a run into files needs no --seconds
    bool sounds;     // it wants a loudspeaker
    bool artwork;    // it is a drawing, whose author wants to hear what was simplified
    bool unattended; // no window for the keys; a missing or failed output holds up no other
    reporter_t reporter;
} run_desc_t;

// Returns the exit status, with the problem set unless that is 0. A live run keeps whatever it has
// recorded. Any other puts its outputs in place only if all went well.
int run(const run_desc_t *desc, problem_t *problem);
