// math.random, which follows the run's seed. Lua's own would take a seed from the clock, and a
// replay would depend on Lua's choice of generator.
#include <string.h>

#include "input/script/helper/runtime.h"

static generator_t *generator_of(lua_State *lua)
{
    runtime_t *runtime = runtime_of(lua);
    return runtime->phase == PHASE_DRAW ? &runtime->draw_generator : &runtime->game_generator;
}

static uint64_t next_bits(generator_t *generator)
{
    generator->state += 0x9E3779B97F4A7C15u;
    uint64_t mixed = generator->state;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBu;
    return mixed ^ (mixed >> 31);
}

static int random_number(lua_State *lua)
{
    const uint64_t bits = next_bits(generator_of(lua));
    const int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, ldexp((double)(bits >> 11), -53));
        return 1;
    }
    luaL_argcheck(lua, count <= 2, 3, "it takes at most two numbers");
    const lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, count);
    if (count == 1 && high == 0) {
        lua_pushinteger(lua, (lua_Integer)bits);
        return 1;
    }
    luaL_argcheck(lua, low <= high, count, "interval is empty");
    // This is 0 if any integer will do.
    const uint64_t choices = (uint64_t)high - (uint64_t)low + 1;
    const uint64_t chosen = (uint64_t)low + (choices ? bits % choices : bits);
    lua_pushinteger(lua, (lua_Integer)chosen);
    return 1;
}

// With no number it changes nothing: the run's seed is all the chance that there is.
static int set_seed(lua_State *lua)
{
    if (!lua_isnoneornil(lua, 1)) {
        const double seed = luaL_checknumber(lua, 1);
        generator_t *generator = generator_of(lua);
        memcpy(&generator->state, &seed, sizeof seed);
        generator->state = next_bits(generator) + (uint64_t)luaL_optinteger(lua, 2, 0);
    }
    return 0;
}

void random_open(lua_State *lua)
{
    static const luaL_Reg FUNCTIONS[] = { { "random", random_number },
                                          { "randomseed", set_seed },
                                          { NULL, NULL } };
    runtime_t *runtime = runtime_of(lua);
    runtime->game_generator.state = runtime->setup.seed;
    runtime->draw_generator.state = ~runtime->setup.seed;
    lua_getglobal(lua, "math");
    luaL_setfuncs(lua, FUNCTIONS, 0);
    lua_pop(lua, 1);
}
