// arguments.h: what the functions of `beam` share. Each raises a Lua error if it finds a fault.
#pragma once

#include "input/script/helper/runtime.h"

// A finite number. The second gives `usual` if the argument is left out.
double number_argument(lua_State *lua, int index);
double optional_number(lua_State *lua, int index, double usual);

// 1 or 2, or 1 if it is left out. Returns it counted from 0.
int player_argument(lua_State *lua, int index);

// The place of a word in a list that ends with NULL. The error names the choices.
int word_argument(lua_State *lua, int index, const char *const *words);

// `dimensions` numbers, from `first` on.
vector_t vector_argument(lua_State *lua, int first, int dimensions);

// A table of named numbers, any of which may be left out and then keeps its value. So may the whole
// table. Any other key is an error.
typedef struct {
    const char *name;
    double *value;
} option_field_t;

void options_argument(lua_State *lua, int index, const option_field_t *fields, size_t count);

// The easel, which is there only in draw().
easel_t *easel_of(lua_State *lua);

// Adds a line in 2 or 3 dimensions.
void draw_line(lua_State *lua, int dimensions, vector_t from, vector_t to, pen_t pen);

// Each draws what the arguments give: the two ends of a line, or the place of a dot.
void draw_given_line(lua_State *lua, int dimensions);
void draw_given_dot(lua_State *lua, int dimensions);

// The first argument is a flat list of coordinates. These count its points, and give one of them,
// counted from 0.
lua_Integer point_count(lua_State *lua, int dimensions);
vector_t point_at(lua_State *lua, lua_Integer point, int dimensions);

// Draws the first two arguments, which are a flat list of coordinates and whether it is closed.
void draw_path(lua_State *lua, int dimensions);

// Each adds a step that acts before the rest of the transform for 2 or 3 dimensions. The second
// step is a move by the vector that the arguments give.
void apply_first(lua_State *lua, int dimensions, basis_t first);
void apply_given_move(lua_State *lua, int dimensions);
