// The functions of `beam` that tell the time, the music and the detail, and keep the score.
#include "input/script/helper/arguments.h"

static int signal_time(lua_State *lua)
{
    lua_pushnumber(lua, runtime_of(lua)->time_s);
    return 1;
}

static int time_of_day(lua_State *lua)
{
    const double day_s = runtime_of(lua)->setup.surroundings.time_of_day_s;
    if (day_s < 0) {
        lua_pushnil(lua);
    } else {
        lua_pushnumber(lua, day_s);
    }
    return 1;
}

static int level(lua_State *lua)
{
    lua_pushnumber(lua, runtime_of(lua)->setup.surroundings.music.level);
    return 1;
}

static int bands(lua_State *lua)
{
    const music_levels_t *music = &runtime_of(lua)->setup.surroundings.music;
    lua_createtable(lua, MUSIC_BAND_COUNT, 0);
    for (int i = 0; i < MUSIC_BAND_COUNT; i++) {
        lua_pushnumber(lua, music->bands[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int players(lua_State *lua)
{
    lua_pushinteger(lua, runtime_of(lua)->setup.players);
    return 1;
}

static script_status_t *status_to_change(lua_State *lua)
{
    runtime_t *runtime = runtime_of(lua);
    if (runtime->phase == PHASE_DRAW) {
        luaL_error(lua, "this belongs in update(), since draw() must not change the game");
    }
    return &runtime->status;
}

// The game goes on moving behind GAME OVER, but earns nothing more.
static int score(lua_State *lua)
{
    script_status_t *status = status_to_change(lua);
    const double points = fmax(0, fmin(number_argument(lua, 1), UINT32_MAX));
    const int player = player_argument(lua, 2);
    status->keeps_score = true;
    if (!status->over || runtime_of(lua)->ticks == runtime_of(lua)->last_tick) {
        status->points[player] = (uint32_t)points;
    }
    return 0;
}

static int game_over(lua_State *lua)
{
    script_status_t *status = status_to_change(lua);
    if (!status->over) {
        status->over = true;
        runtime_of(lua)->last_tick = runtime_of(lua)->ticks;
    }
    return 0;
}

// It differs from rig to rig and from day to day, and so must not reach the game.
static const script_art_t *art_of(lua_State *lua)
{
    const runtime_t *runtime = runtime_of(lua);
    if (runtime->phase != PHASE_DRAW) {
        luaL_error(lua, "this belongs in draw(), since the game must be the same everywhere");
    }
    return &runtime->art;
}

static int detail(lua_State *lua)
{
    static const char *const NAMES[] = { "lean", "plain", "rich" };
    lua_pushstring(lua, NAMES[art_of(lua)->detail - SCRIPT_LEAN]);
    return 1;
}

static int blanks(lua_State *lua)
{
    lua_pushboolean(lua, !art_of(lua)->shows_jumps);
    return 1;
}

static int best_score(lua_State *lua)
{
    lua_pushinteger(lua, art_of(lua)->best_points);
    return 1;
}

void beam_open_game(lua_State *lua)
{
    static const luaL_Reg FUNCTIONS[] = {
        { "time", signal_time },
        { "time_of_day", time_of_day },
        { "level", level },
        { "bands", bands },
        { "players", players },
        { "score", score },
        { "game_over", game_over },
        { "detail", detail },
        { "blanks", blanks },
        { "best_score", best_score },
        { NULL, NULL },
    };
    luaL_setfuncs(lua, FUNCTIONS, 0);
}
