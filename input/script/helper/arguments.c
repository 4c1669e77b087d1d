#include "input/script/helper/arguments.h"

#include <string.h>

#include "input/script/helper/replies.h"

double number_argument(lua_State *lua, int index)
{
    const double number = luaL_checknumber(lua, index);
    luaL_argcheck(lua, isfinite(number), index, "it is infinite or not a number");
    return number;
}

double optional_number(lua_State *lua, int index, double usual)
{
    return lua_isnoneornil(lua, index) ? usual : number_argument(lua, index);
}

int player_argument(lua_State *lua, int index)
{
    const lua_Integer player = luaL_optinteger(lua, index, 1);
    luaL_argcheck(lua, player >= 1 && player <= SCRIPT_PLAYERS, index, "a player is 1 or 2");
    return (int)player - 1;
}

int word_argument(lua_State *lua, int index, const char *const *words)
{
    const char *word = luaL_checkstring(lua, index);
    for (int i = 0; words[i]; i++) {
        if (strcmp(word, words[i]) == 0) {
            return i;
        }
    }
    problem_t choices = { "" };
    for (int i = 0; words[i]; i++) {
        problem_list_add(&choices, "%s", words[i]);
    }
    problem_list_end_with_or(&choices);
    return luaL_argerror(lua, index, lua_pushfstring(lua, "\"%s\" is not %s", word, choices.text));
}

vector_t vector_argument(lua_State *lua, int first, int dimensions)
{
    vector_t vector = { 0 };
    vector.x = number_argument(lua, first);
    vector.y = number_argument(lua, first + 1);
    if (dimensions == 3) {
        vector.z = number_argument(lua, first + 2);
    }
    return vector;
}

// Takes the key and the value on top of the stack.
static void take_option(lua_State *lua, int index, const option_field_t *fields, size_t count)
{
    const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
    for (size_t i = 0; i < count; i++) {
        if (strcmp(key, fields[i].name) != 0) {
            continue;
        }
        *fields[i].value = lua_tonumber(lua, -1);
        if (!lua_isnumber(lua, -1) || !isfinite(*fields[i].value)) {
            luaL_argerror(lua, index, lua_pushfstring(lua, "%s must be a finite number", key));
        }
        return;
    }
    problem_t keys = { "" };
    for (size_t i = 0; i < count; i++) {
        problem_list_add(&keys, "%s", fields[i].name);
    }
    problem_list_end_with_or(&keys);
    luaL_argerror(lua, index, lua_pushfstring(lua, "the key \"%s\" is not %s", key, keys.text));
}

void options_argument(lua_State *lua, int index, const option_field_t *fields, size_t count)
{
    if (lua_isnoneornil(lua, index)) {
        return;
    }
    luaL_checktype(lua, index, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        take_option(lua, index, fields, count);
    }
}

easel_t *easel_of(lua_State *lua)
{
    runtime_t *runtime = runtime_of(lua);
    if (runtime->phase != PHASE_DRAW) {
        luaL_error(lua, "this belongs in draw(), since each picture starts afresh");
    }
    return &runtime->easel;
}

void draw_line(lua_State *lua, int dimensions, vector_t from, vector_t to, pen_t pen)
{
    easel_t *easel = easel_of(lua);
    const bool is_finite =
        dimensions == 3 ? easel_solid_line(easel, from, to, pen) : easel_line(easel, from, to, pen);
    if (!is_finite) {
        luaL_error(lua, "the transforms take this line to infinity");
    }
    if (easel->list.count > SCRIPT_MAX_SEGMENTS || easel->list.overflowed) {
        problem_t cause;
        problem_set(&cause, "one draw() makes more than %d segments; is this loop endless?",
                    SCRIPT_MAX_SEGMENTS);
        reply_failed_at(runtime_of(lua), lua, cause.text);
    }
}

void draw_given_line(lua_State *lua, int dimensions)
{
    const vector_t from = vector_argument(lua, 1, dimensions);
    const vector_t to = vector_argument(lua, 1 + dimensions, dimensions);
    draw_line(lua, dimensions, from, to, easel_of(lua)->pen);
}

void draw_given_dot(lua_State *lua, int dimensions)
{
    const vector_t place = vector_argument(lua, 1, dimensions);
    draw_line(lua, dimensions, place, place, easel_of(lua)->pen);
}

static double coordinate_at(lua_State *lua, lua_Integer place)
{
    lua_geti(lua, 1, place);
    int is_number;
    const double number = lua_tonumberx(lua, -1, &is_number);
    lua_pop(lua, 1);
    if (!is_number || !isfinite(number)) {
        luaL_argerror(lua, 1, lua_pushfstring(lua, "its item %I is not a finite number", place));
    }
    return number;
}

vector_t point_at(lua_State *lua, lua_Integer point, int dimensions)
{
    vector_t vector = { 0 };
    vector.x = coordinate_at(lua, point * dimensions + 1);
    vector.y = coordinate_at(lua, point * dimensions + 2);
    if (dimensions == 3) {
        vector.z = coordinate_at(lua, point * dimensions + 3);
    }
    return vector;
}

lua_Integer point_count(lua_State *lua, int dimensions)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    const lua_Integer length = luaL_len(lua, 1);
    if (length % dimensions != 0) {
        luaL_argerror(lua, 1,
                      lua_pushfstring(lua, "it must hold %d numbers for each point", dimensions));
    }
    return length / dimensions;
}

void draw_path(lua_State *lua, int dimensions)
{
    const pen_t pen = easel_of(lua)->pen;
    const lua_Integer count = point_count(lua, dimensions);
    if (count <= 0) {
        return;
    }
    const vector_t first = point_at(lua, 0, dimensions);
    vector_t from = first;
    for (lua_Integer i = 1; i < count; i++) {
        const vector_t to = point_at(lua, i, dimensions);
        draw_line(lua, dimensions, from, to, pen);
        from = to;
    }
    if (count == 1 || (count > 2 && lua_toboolean(lua, 2))) {
        draw_line(lua, dimensions, from, first, pen);
    }
}

void apply_first(lua_State *lua, int dimensions, basis_t first)
{
    easel_t *easel = easel_of(lua);
    basis_t *transform = dimensions == 3 ? &easel->transforms.solid : &easel->transforms.flat;
    *transform = basis_after(transform, &first);
}

void apply_given_move(lua_State *lua, int dimensions)
{
    basis_t moved = BASIS_PLAIN;
    moved.origin = vector_argument(lua, 1, dimensions);
    apply_first(lua, dimensions, moved);
}
