// commands.h: one function for each command. Each returns the exit status, and sets the problem
// unless that is 0 or it has said all that there is to say.
#pragma once

#include <stdlib.h>

#include "engine/run.h"

typedef int command_fn_t(const options_t *options, problem_t *problem);

command_fn_t command_play, command_show, command_check, command_run, command_calibrate;
command_fn_t command_devices, command_profiles, command_stop, command_clear_stop;

// Sets the problem and gives the exit status of a wrong call.
#define WRONG_CALL(...) (problem_set(__VA_ARGS__), EXIT_WRONG_CALL)

// The one output of a command, from --out, --profile and the overrides. `rate_hz`, unless it is
// 0, replaces the profile's rate but not the user's. Returns an exit status.
int output_from_options(output_t *output, const options_t *options, uint32_t rate_hz,
                        problem_t *problem);
