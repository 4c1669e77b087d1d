#include "input/script/helper/calls.h"

#include <ctype.h>
#include <string.h>

#include "base/letter_case.h"
#include "input/script/helper/budget.h"
#include "input/script/helper/folder.h"
#include "input/script/helper/replies.h"

// Whether Lua has put "NAME.lua:LINE:" in front. It cuts a long name down to "...END.lua".
static bool has_place(const char *message)
{
    const size_t length = strcspn(message, ":\"");
    return length > strlen(".lua") && same_start(message + length - 4, ".lua:", 5) &&
           isdigit((unsigned char)message[length + 1]);
}

static const char *advice_for(const char *message)
{
    static const char *const MISSING[] = { "global 'io'",     "global 'os'",
                                           "global 'debug'",  "global 'package'",
                                           "global 'dofile'", "global 'loadfile'" };
    for (size_t i = 0; i < COUNT_OF(MISSING); i++) {
        if (strstr(message, MISSING[i])) {
            return "; a script cannot reach files, programs or the clock";
        }
    }
    // These bytes start them in UTF-8.
    if (strstr(message, "near '<\\194>'") || strstr(message, "near '<\\226>'")) {
        return "; this line may hold a no-break space, a curly quote or a long dash from a web "
               "page";
    }
    return "";
}

// It runs where the error was raised, and so can still find the line.
static int end_with_error(lua_State *lua)
{
    runtime_t *runtime = runtime_of(lua);
    if (!lua_isstring(lua, 1) && !luaL_callmeta(lua, 1, "__tostring")) {
        lua_pushfstring(lua, "the script raised a %s as an error", luaL_typename(lua, 1));
    }
    const char *message = lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "an error";
    problem_t cause;
    problem_set(&cause, "%s%s", message, advice_for(message));
    if (!has_place(cause.text)) {
        reply_failed_at(runtime, lua, cause.text);
    }
    cause = script_path_before(runtime, cause.text);
    reply_failed(runtime, &cause);
}

static void call(runtime_t *runtime, phase_t phase, lua_CFunction function)
{
    lua_State *lua = runtime->lua;
    lua_settop(lua, 0);
    lua_pushcfunction(lua, end_with_error);
    lua_pushcfunction(lua, function);
    budget_begin(runtime, phase);
    if (lua_pcall(lua, 0, 0, 1) != LUA_OK) {
        // Lua passes the handler by if it has no stack left for it.
        reply_failed_at(runtime, NULL, "functions call each other too deeply");
    }
    budget_end(runtime);
    reply_done(runtime);
}

// People come from other consoles, whose functions would otherwise never run, in silence.
static void warn_of_foreign_names(lua_State *lua)
{
    static const char *const NAMES[] = { "_init", "_update", "_update60", "_draw" };
    lua_pushglobaltable(lua);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        lua_pushstring(lua, NAMES[i]);
        if (lua_rawget(lua, -2) == LUA_TFUNCTION) {
            problem_t warning;
            problem_set(&warning, "beamcade calls update() and draw(), but never %s()", NAMES[i]);
            reply_warning(lua, warning.text);
        }
        lua_pop(lua, 1);
    }
}

static int start(lua_State *lua)
{
    box_open(lua);
    key_order_open(lua);
    random_open(lua);
    modules_open(lua);
    lua_createtable(lua, 0, 0);
    beam_open_flat(lua);
    beam_open_space(lua);
    beam_open_drawings(lua);
    beam_open_controls(lua);
    beam_open_game(lua);
    beam_open_maths(lua);
    beam_open_sound(lua);
    beam_open_params(lua);
    lua_setglobal(lua, "beam");
    modules_load_main(lua);
    lua_call(lua, 0, 0);
    warn_of_foreign_names(lua);
    return 0;
}

void call_start(runtime_t *runtime)
{
    const char *slash = strrchr(runtime->setup.path, '/');
    runtime->file_name = slash ? slash + 1 : runtime->setup.path;
    problem_t problem;
    if (!runtime->setup.built_in && !folder_enter(runtime, &problem)) {
        reply_failed(runtime, &problem);
    }
    if (!budget_open_lua(runtime)) {
        reply_failed_at(runtime, NULL, "the computer is out of memory");
    }
    call(runtime, PHASE_START, start);
}

// Pushes a global, and returns whether it is there.
static bool push_function(lua_State *lua, const char *name)
{
    // Scripts that guard against misspelt globals raise an error for one that is missing.
    lua_pushglobaltable(lua);
    lua_pushstring(lua, name);
    const int kind = lua_rawget(lua, -2);
    if (kind != LUA_TNIL && kind != LUA_TFUNCTION) {
        luaL_error(lua, "%s must be a function, and it is a %s", name, lua_typename(lua, kind));
    }
    return kind == LUA_TFUNCTION;
}

static int update(lua_State *lua)
{
    runtime_t *runtime = runtime_of(lua);
    const script_controls_t before = runtime->controls;
    if (!runtime->setup.demo) {
        runtime->controls = runtime->next_controls;
    } else if (push_function(lua, "pilot")) {
        controls_ask_pilot(lua);
    }
    for (size_t player = 0; player < SCRIPT_PLAYERS; player++) {
        runtime->pressed[player] = runtime->controls.buttons[player] & ~before.buttons[player];
        runtime->pressed_since_draw[player] |= runtime->pressed[player];
    }
    if (push_function(lua, "update")) {
        lua_pushnumber(lua, 1.0 / SCRIPT_TICKS_PER_SECOND);
        lua_call(lua, 1, 0);
    }
    return 0;
}

void call_update(runtime_t *runtime, const script_request_t *request)
{
    runtime->ticks++;
    runtime->time_s = (double)runtime->ticks / SCRIPT_TICKS_PER_SECOND;
    runtime->next_controls = request->controls;
    runtime->setup.surroundings = request->surroundings;
    call(runtime, PHASE_UPDATE, update);
    runtime->status.sounds = (script_sounds_t){ 0 };
}

static int draw(lua_State *lua)
{
    if (!push_function(lua, "draw")) {
        return luaL_error(lua, "there is nothing to draw; add `function draw() ... end`, which "
                               "must not be local");
    }
    lua_call(lua, 0, 0);
    return 0;
}

void call_draw(runtime_t *runtime, const script_request_t *request)
{
    runtime->time_s = request->time_s;
    runtime->art = request->art;
    easel_clear(&runtime->easel);
    call(runtime, PHASE_DRAW, draw);
    memset(runtime->pressed_since_draw, 0, sizeof runtime->pressed_since_draw);
}
