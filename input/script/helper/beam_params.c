// beam.param.
#include "base/ini_value.h"
#include "base/number.h"
#include "input/script/helper/replies.h"

// A whole number is an integer, so that it is written without ".0", unless the default is not.
static bool push_number(lua_State *lua, const char *word, problem_t *problem)
{
    double number;
    if (!number_parse(word, &number, problem)) {
        return false;
    }
    lua_pushnumber(lua, number);
    int is_whole;
    const lua_Integer whole = lua_tointegerx(lua, -1, &is_whole);
    if (is_whole && (lua_isinteger(lua, 2) || lua_isnil(lua, 2))) {
        lua_pushinteger(lua, whole);
    }
    return true;
}

// As the kind of value that the default is.
static bool push_value(lua_State *lua, const char *value, problem_t *problem)
{
    char word[PARAM_VALUE_BYTES + 1];
    span_copy_words(word, span_of(value));
    const int kind = lua_type(lua, 2);
    if (kind == LUA_TNUMBER) {
        return push_number(lua, word, problem);
    }
    if (kind == LUA_TBOOLEAN) {
        bool on = false;
        const bool is_switch = ini_parse_switch(word, &on, problem);
        lua_pushboolean(lua, on);
        return is_switch;
    }
    if (kind != LUA_TNIL || !push_number(lua, word, problem)) {
        lua_pushstring(lua, value);
    }
    return true;
}

static int param(lua_State *lua)
{
    runtime_t *runtime = runtime_of(lua);
    const params_t *params = &runtime->setup.params;
    const param_t *given = params_find(params, luaL_checkstring(lua, 1));
    lua_settop(lua, 2);
    if (!given) {
        return 1;
    }
    runtime->status.params_read |= 1U << (given - params->items);
    problem_t problem;
    if (push_value(lua, given->value, &problem)) {
        return 1;
    }
    problem_set(&problem, "the parameter %s: %s", given->name, problem.text);
    if (!given->is_remote) {
        return luaL_error(lua, "%s", problem.text);
    }
    if (!runtime->told_wrong_param) {
        runtime->told_wrong_param = true;
        reply_warning(lua, problem.text);
    }
    lua_settop(lua, 2);
    return 1;
}

void beam_open_params(lua_State *lua)
{
    lua_pushcfunction(lua, param);
    lua_setfield(lua, -2, "param");
}
