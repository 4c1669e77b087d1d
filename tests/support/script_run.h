// script_run.h: a script's source with no planner, for a test in a sandbox. The script is s.lua.
#pragma once

#include "engine/sources/script_source.h"
#include "tests/support/art.h"
#include "tests/support/sandbox.h"

typedef struct {
    test_source_t test;
    tick_input_t pad; // what the players are doing
} script_run_t;

// For a caller who changes `test.context` before opening.
void script_run_init(script_run_t *run, const char *profile);

// Saves the code and opens it. The description's path is filled in.
void script_run_open(script_run_t *run, const char *code, script_desc_t desc);

// Draws, in a run that is not live. Gives the error, or "".
const char *script_run_draw(script_run_t *run, double time_s);

// Runs the code up to its first picture after one tick. Gives its error, or "".
problem_t script_error_of(const char *code);

// The same for code that must not fail, which may leave draw() out. Gives what it printed.
problem_t script_output_of(const char *code, uint64_t seed);
