// The parts of Lua's standard library that a script gets. io, os, package and debug are never
// opened, so no reference to them exists for a script to find.
#include <lualib.h>
#include <string.h>

#include "input/script/helper/replies.h"

enum { MOST_LINES_A_SECOND = 2000 };

static void print_line(lua_State *lua, const char *line, size_t length)
{
    runtime_t *runtime = runtime_of(lua);
    if (runtime->time_s >= runtime->printing_since_s + 1) {
        runtime->printing_since_s = runtime->time_s;
        runtime->lines_printed = 0;
    }
    runtime->lines_printed++;
    if (runtime->lines_printed <= MOST_LINES_A_SECOND) {
        script_message_t message = { .kind = MESSAGE_SAY };
        problem_set(&message.words, "%.*s", (int)length, line);
        reply(runtime, &message);
    } else if (runtime->lines_printed == MOST_LINES_A_SECOND + 1) {
        reply_warning(lua, "it prints too much, so the rest of this second's lines are left out");
    }
}

// Standard output may be carrying a video, so the words go among beamcade's own messages.
static int print(lua_State *lua)
{
    const int count = lua_gettop(lua);
    luaL_Buffer words;
    luaL_buffinit(lua, &words);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&words, i > 1 ? " " : "");
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&words);
    }
    luaL_pushresult(&words);
    const char *text = luaL_gsub(lua, lua_tostring(lua, -1), "\t", " ");
    do {
        const size_t length = strcspn(text, "\n");
        print_line(lua, text, length);
        text += length + (text[length] == '\n');
    } while (*text);
    return 0;
}

// For a function that has Lua's own as its upvalue.
static int call_original(lua_State *lua)
{
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

// Compiled code can break out of the interpreter.
static int load_text(lua_State *lua)
{
    enum { MODE = 3 };
    if (lua_gettop(lua) < MODE) {
        lua_settop(lua, MODE);
    }
    lua_pushliteral(lua, "t");
    lua_replace(lua, MODE);
    return call_original(lua);
}

// A finaliser would run at no fixed time, and with no count of its instructions.
static int set_metatable(lua_State *lua)
{
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        luaL_argcheck(lua, lua_rawget(lua, 2) == LUA_TNIL, 2, "scripts cannot use __gc");
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

static int collect_garbage(lua_State *lua)
{
    static const char *const ALLOWED[] = { "collect", "step", "count", NULL };
    luaL_checkoption(lua, 1, "collect", ALLOWED);
    return call_original(lua);
}

static void wrap_global(lua_State *lua, const char *name, lua_CFunction wrapper)
{
    lua_getglobal(lua, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setglobal(lua, name);
}

static void remove_field(lua_State *lua, const char *table, const char *name)
{
    lua_getglobal(lua, table);
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void box_open(lua_State *lua)
{
    static const luaL_Reg LIBRARIES[] = {
        { LUA_GNAME, luaopen_base },       { LUA_COLIBNAME, luaopen_coroutine },
        { LUA_TABLIBNAME, luaopen_table }, { LUA_STRLIBNAME, luaopen_string },
        { LUA_MATHLIBNAME, luaopen_math }, { LUA_UTF8LIBNAME, luaopen_utf8 },
    };
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++) {
        luaL_requiref(lua, LIBRARIES[i].name, LIBRARIES[i].func, true);
        lua_pop(lua, 1);
    }
    remove_field(lua, LUA_GNAME, "dofile");
    remove_field(lua, LUA_GNAME, "loadfile");
    remove_field(lua, LUA_STRLIBNAME, "dump");
    wrap_global(lua, "load", load_text);
    wrap_global(lua, "setmetatable", set_metatable);
    wrap_global(lua, "collectgarbage", collect_garbage);
    lua_register(lua, "print", print);
    lua_register(lua, "warn", print);
}
