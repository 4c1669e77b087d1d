// runtime.h: all that the program beamcade-lua knows about its one script.
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <signal.h>

#include "input/script/helper/easel.h"
#include "input/script/messages.h"

typedef enum { PHASE_START, PHASE_UPDATE, PHASE_DRAW, PHASE_COUNT } phase_t;

// SplitMix64. Any seed will do as the first state.
typedef struct {
    uint64_t state;
} generator_t;

typedef struct {
    lua_State *lua;
    script_setup_t setup;
    char folder[PATH_MAX];   // the script's, absolute and through no link, with a slash at the end
    char own_name[PATH_MAX]; // the script's, in that folder
    const char *file_name;   // what the user calls it: the end of setup.path
    phase_t phase;
    uint64_t calls; // counts the phases

    // What has been spent: in all, and since the phase began.
    size_t memory_bytes;
    uint64_t objects_made, instructions;
    volatile sig_atomic_t timer_ticks;
    volatile sig_atomic_t is_timed; // the script is running, and no message is half sent
    uint64_t lines_printed;
    double printing_since_s;

    uint64_t ticks, last_tick; // the game was over on the last one
    double time_s;
    script_controls_t controls, next_controls;
    uint8_t pressed[SCRIPT_PLAYERS], pressed_since_draw[SCRIPT_PLAYERS];
    script_status_t status;
    bool told_wrong_param;
    findings_t findings;

    // Refreshes come at any rate, so draw() must not use up the game's random numbers.
    generator_t game_generator, draw_generator;
    script_art_t art;
    easel_t easel;
    model_scratch_t model_scratch;
} runtime_t;

// Each coroutine inherits the pointer.
static inline runtime_t *runtime_of(lua_State *lua)
{
    return *(runtime_t **)lua_getextraspace(lua);
}

// Each adds its part to the table of globals, or to the table `beam` on top of the stack.
void box_open(lua_State *lua);
void key_order_open(lua_State *lua);
void random_open(lua_State *lua);
void modules_open(lua_State *lua);
void beam_open_flat(lua_State *lua);
void beam_open_space(lua_State *lua);
void beam_open_drawings(lua_State *lua);
void beam_open_controls(lua_State *lua);
void beam_open_game(lua_State *lua);
void beam_open_maths(lua_State *lua);
void beam_open_sound(lua_State *lua);
void beam_open_params(lua_State *lua);

// Pushes the script itself, as a function.
void modules_load_main(lua_State *lua);

// Asks the function on top of the stack what each player does, and makes that the controls.
void controls_ask_pilot(lua_State *lua);
