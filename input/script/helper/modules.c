// The script's own text, and `require`.
#include <string.h>

#include "input/script/built_in.h"
#include "input/script/helper/folder.h"
#include "input/script/helper/replies.h"
#include "input/script/script_text.h"

// Pushes the file as a function. Messages call it `shown_name`.
static void compile(lua_State *lua, script_file_t file, const char *path, const char *shown_name)
{
    const char *chunk_name = lua_pushfstring(lua, "@%s", shown_name);
    bytes_t text;
    problem_t problem;
    file.is_code = script_text_read(path, &text, &problem);
    if (file.is_code) {
        file.checksum = script_text_checksum(text);
    }
    folder_tell(runtime_of(lua), &file);
    if (!file.is_code) {
        luaL_error(lua, "%s", problem.text);
    }
    const bytes_t code = script_text_code(text);
    const bool is_compiled = code.size > 0 && code.data[0] == LUA_SIGNATURE[0];
    const bool is_wide = memchr(code.data, '\0', code.size < 4 ? code.size : 4) != NULL;
    const int status = luaL_loadbufferx(lua, code.data, code.size, chunk_name, "t");
    whole_file_free(&text);
    if (is_compiled) {
        luaL_error(lua, "%s:1: this is compiled code, and only source text is run", shown_name);
    }
    if (is_wide) {
        luaL_error(lua, "%s:1: this is not UTF-8; save the script as UTF-8", shown_name);
    }
    if (status != LUA_OK) {
        lua_error(lua);
    }
}

// The same, for a file beside a built-in game's own.
static void compile_built_in(lua_State *lua, const char *name)
{
    const bytes_t text = built_in_text(script_path_before(runtime_of(lua), name).text);
    if (!text.data) {
        luaL_error(lua, "there is no %s among the game's files", name);
    }
    const char *chunk_name = lua_pushfstring(lua, "@%s", name);
    if (luaL_loadbufferx(lua, text.data, text.size, chunk_name, "t") != LUA_OK) {
        lua_error(lua);
    }
}

void modules_load_main(lua_State *lua)
{
    const runtime_t *runtime = runtime_of(lua);
    if (runtime->setup.built_in) {
        compile_built_in(lua, runtime->file_name);
        return;
    }
    const script_file_t file = { .saves = save_tracker_start(file_info_of(runtime->own_name)) };
    compile(lua, file, runtime->own_name, runtime->file_name);
}

// "parts.ship" is parts/ship.lua.
static int require(lua_State *lua)
{
    enum { LOADED = 2 };
    const char *module = folder_name_argument(lua);
    lua_settop(lua, 1);
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    if (lua_getfield(lua, LOADED, module) != LUA_TNIL) {
        return 1;
    }
    luaL_argcheck(lua, !script_is_named(module), 1, "leave .lua off a module's name");
    const char *name = lua_pushfstring(lua, "%s.lua", luaL_gsub(lua, module, ".", "/"));
    if (runtime_of(lua)->setup.built_in) {
        compile_built_in(lua, name);
    } else {
        compile(lua, folder_find(lua, name), name, name);
    }
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, true);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LOADED, module);
    return 1;
}

void modules_open(lua_State *lua)
{
    lua_register(lua, "require", require);
}
