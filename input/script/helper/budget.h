// budget.h: the limits on a script's work and memory. A script that passes one is ended on the
// spot.
#pragma once

#include "input/script/helper/runtime.h"

enum { BUDGET_TIMER_TICKS_PER_S = 10 };

// Makes the runtime's Lua state, which is empty and under the limits. False if memory runs out.
bool budget_open_lua(runtime_t *runtime);

// Gives the script a fresh allowance of work.
void budget_begin(runtime_t *runtime, phase_t phase);
void budget_end(runtime_t *runtime);

// Counts memory that is held for the script outside Lua.
void budget_spend_memory(lua_State *lua, size_t bytes);

// For a timer of processor time, from a signal handler. Instructions are not counted within Lua's
// own functions, and one such as string.find can take years.
void budget_count_time(runtime_t *runtime);

// A number that grows with each new table, function or coroutine, or 0 for any other value.
uint64_t budget_serial_of(lua_State *lua, int index);
