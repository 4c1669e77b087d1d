#include "input/script/helper/budget.h"

#include <stddef.h>
#include <stdlib.h>

#include "input/script/helper/replies.h"

enum { MAX_MEGABYTES = 128, INSTRUCTIONS_A_HOOK = 1000, MILLION = 1000000 };

// While Lua moves a stack, it cannot say which line it is at. No stack is larger than this.
enum { LARGEST_STACK_BYTES = 17 << 20 };

static const struct {
    const char *name;
    int million_instructions, seconds;
} PHASES[PHASE_COUNT] = {
    [PHASE_START] = { "the start of the script", 200, 10 },
    [PHASE_UPDATE] = { "one tick", 10, 2 },
    [PHASE_DRAW] = { "one draw()", 20, 2 },
};

// Stands before each block of Lua's.
typedef union {
    uint64_t serial;
    max_align_t alignment;
} block_head_t;

// Garbage cannot be collected during an allocation, so there it gets as much room again.
static bool fits_with_garbage(const runtime_t *runtime, size_t more_bytes)
{
    const size_t most_bytes = 2 * (size_t)MAX_MEGABYTES << 20;
    return more_bytes <= most_bytes && runtime->memory_bytes <= most_bytes - more_bytes;
}

static _Noreturn void run_out_of_memory(runtime_t *runtime, lua_State *lua)
{
    problem_t cause;
    problem_set(&cause,
                "the script needs more than its %d MB of memory; is a table or a string growing "
                "without end?",
                MAX_MEGABYTES);
    reply_failed_at(runtime, lua, cause.text);
}

static void *allocate(void *context, void *block, size_t old_bytes, size_t new_bytes)
{
    runtime_t *runtime = context;
    block_head_t *head = NULL;
    if (block) {
        head = (block_head_t *)block - 1;
        runtime->memory_bytes -= sizeof *head + old_bytes;
    }
    if (new_bytes == 0) {
        free(head);
        return NULL;
    }
    // What is let through here is caught by the next new block, or by the hook.
    const bool may_be_stack = block && new_bytes <= LARGEST_STACK_BYTES;
    if (!may_be_stack && !fits_with_garbage(runtime, new_bytes)) {
        run_out_of_memory(runtime, runtime->lua);
    }
    head = realloc(head, sizeof *head + new_bytes);
    if (!head) {
        reply_failed_at(runtime, NULL, "the computer is out of memory");
    }
    if (!block) {
        head->serial = ++runtime->objects_made;
    }
    runtime->memory_bytes += sizeof *head + new_bytes;
    return head + 1;
}

void budget_spend_memory(lua_State *lua, size_t bytes)
{
    runtime_t *runtime = runtime_of(lua);
    const size_t most_bytes = (size_t)MAX_MEGABYTES << 20;
    runtime->memory_bytes += bytes;
    if (runtime->memory_bytes > most_bytes) {
        lua_gc(lua, LUA_GCCOLLECT);
    }
    if (runtime->memory_bytes > most_bytes) {
        run_out_of_memory(runtime, lua);
    }
}

static void count_instructions(lua_State *lua, lua_Debug *event)
{
    (void)event;
    runtime_t *runtime = runtime_of(lua);
    budget_spend_memory(lua, 0);
    runtime->instructions += INSTRUCTIONS_A_HOOK;
    const int millions = PHASES[runtime->phase].million_instructions;
    if (runtime->instructions > (uint64_t)millions * MILLION) {
        problem_t cause;
        problem_set(&cause, "%s takes more than %d million instructions; is this loop endless?",
                    PHASES[runtime->phase].name, millions);
        reply_failed_at(runtime, lua, cause.text);
    }
}

void budget_count_time(runtime_t *runtime)
{
    if (!runtime->is_timed) {
        return;
    }
    runtime->timer_ticks++;
    const int seconds = PHASES[runtime->phase].seconds;
    if (runtime->timer_ticks > seconds * BUDGET_TIMER_TICKS_PER_S) {
        problem_t cause;
        problem_set(&cause, "%s takes more than %d s; do less here", PHASES[runtime->phase].name,
                    seconds);
        reply_failed_at(runtime, runtime->lua, cause.text);
    }
}

bool budget_open_lua(runtime_t *runtime)
{
    runtime->lua = lua_newstate(allocate, runtime);
    if (!runtime->lua) {
        return false;
    }
    *(runtime_t **)lua_getextraspace(runtime->lua) = runtime;
    return true;
}

void budget_begin(runtime_t *runtime, phase_t phase)
{
    runtime->phase = phase;
    runtime->calls++;
    runtime->instructions = 0;
    runtime->timer_ticks = 0;
    runtime->is_timed = true;
    // Each coroutine inherits the hook.
    lua_sethook(runtime->lua, count_instructions, LUA_MASKCOUNT, INSTRUCTIONS_A_HOOK);
}

void budget_end(runtime_t *runtime)
{
    runtime->is_timed = false;
}

// Lua 5.4 keeps a table or a function at the start of its block, and a coroutine after its extra
// space. A C function may have no block.
uint64_t budget_serial_of(lua_State *lua, int index)
{
    const block_head_t *block = NULL;
    if (lua_isthread(lua, index)) {
        block = lua_getextraspace(lua_tothread(lua, index));
    } else if (lua_istable(lua, index) ||
               (lua_isfunction(lua, index) && !lua_iscfunction(lua, index))) {
        block = lua_topointer(lua, index);
    }
    return block ? block[-1].serial : 0;
}
