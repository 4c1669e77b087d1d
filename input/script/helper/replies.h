// replies.h: what the helper tells beamcade. If beamcade has gone, each of these ends the process.
#pragma once

#include "input/script/helper/runtime.h"

// "FILE:LINE" for the line of the script that a coroutine is at, with FILE as the user would type
// it. It is the script's first line if it is at none.
problem_t script_place(const runtime_t *runtime, lua_State *lua);

// Puts the script's folder, as the user typed it, before words that start with a file's name.
problem_t script_path_before(const runtime_t *runtime, const char *words);

void reply(runtime_t *runtime, const script_message_t *message);

// Ends a request, with the picture if it was for one.
void reply_done(runtime_t *runtime);

// Tells the user of something that the script is doing at the line that it has reached.
void reply_warning(lua_State *lua, const char *words);

// Adds to the findings.
void reply_findings(runtime_t *runtime, const findings_t *findings);

// Ends the script and the process, which no pcall can prevent. The second adds the place.
_Noreturn void reply_failed(runtime_t *runtime, const problem_t *problem);
_Noreturn void reply_failed_at(runtime_t *runtime, lua_State *lua, const char *cause);
