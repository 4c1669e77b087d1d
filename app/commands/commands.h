// commands.h: one function for each command. Each sets the problem unless all went well or it has
// said all that there is to say.
#pragma once

#include "app/cli/options.h"

typedef result_t command_fn_t(const options_t *options, problem_t *problem);

command_fn_t command_play, command_show, command_check, command_run, command_calibrate;
command_fn_t command_devices, command_profiles, command_stop, command_clear_stop;

// For `show` and `check`: works out what the operand or --text is, and which rig draws it.
result_t artwork_from_options(artwork_t *artwork, const options_t *options, problem_t *problem);
