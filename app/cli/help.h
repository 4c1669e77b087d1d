// help.h: what --help prints.
#pragma once

#include "app/cli/options.h"

void help_print(FILE *out, command_t command);
