// The functions of `beam` that draw in three dimensions.
#include "input/script/helper/arguments.h"

static int camera(lua_State *lua)
{
    viewpoint_t view = VIEWPOINT_USUAL;
    const option_field_t fields[] = {
        { "x", &view.position.x },          { "y", &view.position.y },
        { "z", &view.position.z },          { "yaw", &view.yaw_rad },
        { "pitch", &view.pitch_rad },       { "roll", &view.roll_rad },
        { "fov", &view.field_of_view_rad }, { "near", &view.near },
    };
    options_argument(lua, 1, fields, COUNT_OF(fields));
    luaL_argcheck(lua, view.field_of_view_rad > 0 && view.field_of_view_rad < PI, 1,
                  "fov is in radians, and lies between 0 and pi");
    luaL_argcheck(lua, view.near > 0, 1, "near must be above 0");
    easel_look(easel_of(lua), &view);
    return 0;
}

static int line3(lua_State *lua)
{
    draw_given_line(lua, 3);
    return 0;
}

static int dot3(lua_State *lua)
{
    draw_given_dot(lua, 3);
    return 0;
}

static int path3(lua_State *lua)
{
    draw_path(lua, 3);
    return 0;
}

static int solid(lua_State *lua)
{
    easel_t *easel = easel_of(lua);
    const lua_Integer count = point_count(lua, 3);
    if (count < 3 || count > SOLID_MAX_CORNERS) {
        luaL_argerror(lua, 1,
                      lua_pushfstring(lua, "a solid has 3 to %d corners", SOLID_MAX_CORNERS));
    }
    vector_t corners[SOLID_MAX_CORNERS];
    for (lua_Integer i = 0; i < count; i++) {
        corners[i] = point_at(lua, i, 3);
    }
    if (!easel_add_solid(easel, corners, (size_t)count)) {
        return luaL_error(lua, "there is room for %d solids in one view", MAX_SOLIDS);
    }
    return 0;
}

static int project(lua_State *lua)
{
    vector_t seen;
    if (!easel_project(easel_of(lua), vector_argument(lua, 1, 3), &seen)) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushnumber(lua, seen.x);
    lua_pushnumber(lua, seen.y);
    lua_pushnumber(lua, seen.z);
    return 3;
}

static int translate3(lua_State *lua)
{
    apply_given_move(lua, 3);
    return 0;
}

static int rotate3(lua_State *lua)
{
    const double angle_rad = number_argument(lua, 1);
    const vector_t axis = vector_argument(lua, 2, 3);
    const double length = hypot(hypot(axis.x, axis.y), axis.z);
    luaL_argcheck(lua, length > 0, 2, "the axis has no length");
    const vector_t unit = { axis.x / length, axis.y / length, axis.z / length };
    apply_first(lua, 3, basis_turned(unit, angle_rad));
    return 0;
}

static int scale3(lua_State *lua)
{
    basis_t scaled = BASIS_PLAIN;
    scaled.x_axis.x = number_argument(lua, 1);
    scaled.y_axis.y = optional_number(lua, 2, scaled.x_axis.x);
    scaled.z_axis.z = optional_number(lua, 3, scaled.x_axis.x);
    apply_first(lua, 3, scaled);
    return 0;
}

void beam_open_space(lua_State *lua)
{
    static const luaL_Reg FUNCTIONS[] = {
        { "camera", camera },   { "line3", line3 },     { "dot3", dot3 },
        { "path3", path3 },     { "project", project }, { "translate3", translate3 },
        { "rotate3", rotate3 }, { "scale3", scale3 },   { "solid", solid },
        { NULL, NULL },
    };
    luaL_setfuncs(lua, FUNCTIONS, 0);
}
