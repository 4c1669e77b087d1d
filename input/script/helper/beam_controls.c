// The functions of `beam` that read the players' controls and explain them, and the pilot.
#include <string.h>

#include "input/script/helper/arguments.h"

// In the order of script_button_t, and then what menus make of two of them.
static const char *const BUTTON_NAMES[] = { "left", "right", "thrust", "hyperspace",
                                            "fire", "start", "pause",  "back",
                                            "up",   "down",  NULL };
enum { NAME_UP = SCRIPT_BACK + 1 };

static uint8_t button_named(int name)
{
    return (uint8_t)(1U << (name < NAME_UP ? name : name - NAME_UP + SCRIPT_THRUST));
}

static uint8_t button_argument(lua_State *lua, int index)
{
    return button_named(word_argument(lua, index, BUTTON_NAMES));
}

static int is_among(lua_State *lua, const uint8_t buttons[SCRIPT_PLAYERS])
{
    runtime_t *runtime = runtime_of(lua);
    const uint8_t button = button_argument(lua, 1);
    // This moves the cabinet's pause button, so in a game it may not depend on the refreshes.
    uint8_t *read = &runtime->status.buttons_read;
    if (runtime->phase == PHASE_DRAW) {
        read = &runtime->status.buttons_read_in_draw;
    }
    *read |= button;
    lua_pushboolean(lua, buttons[player_argument(lua, 2)] & button);
    return 1;
}

static int down(lua_State *lua)
{
    return is_among(lua, runtime_of(lua)->controls.buttons);
}

static int pressed(lua_State *lua)
{
    const runtime_t *runtime = runtime_of(lua);
    return is_among(lua,
                    runtime->phase == PHASE_DRAW ? runtime->pressed_since_draw : runtime->pressed);
}

static int pointer(lua_State *lua)
{
    runtime_of(lua)->status.reads_pointer = true;
    const script_controls_t *controls = &runtime_of(lua)->controls;
    lua_pushnumber(lua, controls->pointer.x);
    lua_pushnumber(lua, controls->pointer.y);
    lua_pushboolean(lua, controls->pointer_down);
    return 3;
}

static int stick(lua_State *lua)
{
    runtime_of(lua)->status.reads_pointer = true;
    const script_controls_t *controls = &runtime_of(lua)->controls;
    lua_pushnumber(lua, controls->stick.x);
    lua_pushnumber(lua, controls->stick.y);
    return 2;
}

static int hint(lua_State *lua)
{
    runtime_t *runtime = runtime_of(lua);
    script_status_t *status = &runtime->status;
    size_t length;
    const char *action = luaL_checklstring(lua, 1, &length);
    if (runtime->phase != PHASE_START) {
        return luaL_error(lua, "beam.hint() belongs at the top of the script");
    }
    if (length > SCRIPT_WORD_BYTES || status->hint_count == SCRIPT_MAX_HINTS) {
        return luaL_error(lua, "there is room for %d hints of up to %d bytes", SCRIPT_MAX_HINTS,
                          SCRIPT_WORD_BYTES);
    }
    script_hint_t added = { "", 0 };
    memcpy(added.action, action, length);
    for (int i = 2; i <= lua_gettop(lua); i++) {
        added.buttons |= button_argument(lua, i);
    }
    status->hints[status->hint_count++] = added;
    return 0;
}

static float axis_of(lua_State *lua, const char *key)
{
    if (!lua_isnumber(lua, -1)) {
        luaL_error(lua, "the %s that pilot() returns must be a number", key);
    }
    return (float)fmax(-1, fmin(lua_tonumber(lua, -1), 1));
}

// Takes the key and the value on top of the stack.
static void obey_pilot(lua_State *lua, script_controls_t *controls, int player)
{
    const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
    const struct {
        const char *name;
        float *value;
    } axes[] = { { "x", &controls->pointer.x },
                 { "y", &controls->pointer.y },
                 { "stick_x", &controls->stick.x },
                 { "stick_y", &controls->stick.y } };
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        if (strcmp(key, axes[i].name) == 0) {
            *axes[i].value = axis_of(lua, key);
            return;
        }
    }
    if (strcmp(key, "pointer") == 0) {
        controls->pointer_down = lua_toboolean(lua, -1);
        return;
    }
    for (int name = 0; BUTTON_NAMES[name]; name++) {
        if (strcmp(key, BUTTON_NAMES[name]) == 0) {
            controls->buttons[player] |= lua_toboolean(lua, -1) ? button_named(name) : 0;
            return;
        }
    }
    luaL_error(lua, "pilot() returns the key \"%s\"; return a table such as { left = true }", key);
}

void controls_ask_pilot(lua_State *lua)
{
    runtime_t *runtime = runtime_of(lua);
    const int pilot = lua_gettop(lua), answer = pilot + 1;
    script_controls_t controls = { .pointer = runtime->controls.pointer };
    for (int player = 0; player < runtime->setup.players; player++) {
        lua_settop(lua, pilot);
        lua_pushvalue(lua, pilot);
        lua_pushinteger(lua, player + 1);
        lua_call(lua, 1, 1);
        if (!lua_toboolean(lua, answer)) {
            continue;
        }
        if (!lua_istable(lua, answer)) {
            luaL_error(lua, "pilot() must return a table such as { left = true }, or nil");
        }
        for (lua_pushnil(lua); lua_next(lua, answer); lua_pop(lua, 1)) {
            obey_pilot(lua, &controls, player);
        }
    }
    runtime->controls = controls;
}

void beam_open_controls(lua_State *lua)
{
    static const luaL_Reg FUNCTIONS[] = { { "down", down },       { "pressed", pressed },
                                          { "pointer", pointer }, { "stick", stick },
                                          { "hint", hint },       { NULL, NULL } };
    luaL_setfuncs(lua, FUNCTIONS, 0);
}
