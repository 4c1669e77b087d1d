// folder.h: the one way from a name in a script to a file.
#pragma once

#include "input/script/helper/runtime.h"

// Makes the script's folder the working one. False if the script cannot be found.
bool folder_enter(runtime_t *runtime, problem_t *problem);

// The first argument, which must hold no NUL.
const char *folder_name_argument(lua_State *lua);

// Raises an error unless `name` is below the script's folder, with all that it holds, wherever
// links lead.
// Gives the file as it is now, which beamcade is to be told of once it has been read.
script_file_t folder_find(lua_State *lua, const char *name);

void folder_tell(runtime_t *runtime, const script_file_t *file);
