// pairs, next and table.sort, in an order that is the same in every run. Lua's own go by addresses,
// a random hash and the clock.
#include <stdlib.h>
#include <string.h>

#include "input/script/helper/budget.h"

typedef enum { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_OBJECT, RANK_OTHER } rank_t;

typedef struct {
    rank_t rank;
    lua_Number number;
    lua_Integer whole; // parts integers that are one double, and orders the later ranks
    const char *text;
    size_t length;
    lua_Integer place; // in the list of unsorted keys
} sort_key_t;

static sort_key_t sort_key_of(lua_State *lua, int index)
{
    sort_key_t key = { .rank = RANK_OBJECT };
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return (sort_key_t){ RANK_NUMBER, lua_tonumber(lua, index),
                             .whole = lua_tointeger(lua, index) };
    case LUA_TSTRING:
        key.rank = RANK_STRING;
        key.text = lua_tolstring(lua, index, &key.length);
        return key;
    case LUA_TBOOLEAN:
        return (sort_key_t){ RANK_BOOLEAN, .whole = lua_toboolean(lua, index) };
    default:
        key.whole = (lua_Integer)budget_serial_of(lua, index);
        if (key.whole == 0) {
            key = (sort_key_t){ RANK_OTHER, .whole = (intptr_t)lua_topointer(lua, index) };
        }
        return key;
    }
}

#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(const void *first, const void *second)
{
    const sort_key_t *a = first, *b = second;
    if (a->rank != b->rank) {
        return ORDER_OF(a->rank, b->rank);
    }
    if (a->rank == RANK_STRING) {
        const int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
        return order ? order : ORDER_OF(a->length, b->length);
    }
    return a->number != b->number ? ORDER_OF(a->number, b->number) : ORDER_OF(a->whole, b->whole);
}

static int compare_values(lua_State *lua, int first, int second)
{
    const sort_key_t a = sort_key_of(lua, first), b = sort_key_of(lua, second);
    return compare_keys(&a, &b);
}

// Replaces the list of `count` keys on top of the stack with a sorted one.
static void sort_list(lua_State *lua, lua_Integer count)
{
    const int unsorted = lua_gettop(lua);
    sort_key_t *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, unsorted, i + 1);
        keys[i] = sort_key_of(lua, -1);
        keys[i].place = i + 1;
        lua_pop(lua, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, unsorted, keys[i].place);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_replace(lua, unsorted);
    lua_pop(lua, 1);
}

// Of the table that is the first argument.
static void push_sorted_keys(lua_State *lua)
{
    lua_createtable(lua, 0, 0);
    const int list = lua_gettop(lua);
    lua_Integer count = 0;
    bool is_sequence = true;
    for (lua_pushnil(lua); lua_next(lua, 1);) {
        count++;
        is_sequence &= lua_isinteger(lua, -2) && lua_tointeger(lua, -2) == count;
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, list, count);
    }
    if (!is_sequence) {
        sort_list(lua, count);
    }
}

// Pushes the first key after `*place` in the list that the table at `table` still has, and its
// value. False, with nothing pushed, if there is none.
static bool push_entry_after(lua_State *lua, int table, int list, lua_Integer *place)
{
    for (;;) {
        *place += 1;
        if (lua_rawgeti(lua, list, *place) == LUA_TNIL) {
            lua_pop(lua, 1);
            return false;
        }
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL) {
            return true;
        }
        lua_pop(lua, 2);
    }
}

// Its upvalues are the table, its keys and the place reached.
static int next_pair(lua_State *lua)
{
    lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3));
    if (!push_entry_after(lua, lua_upvalueindex(1), lua_upvalueindex(2), &place)) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, place);
    lua_replace(lua, lua_upvalueindex(3));
    return 2;
}

static int pairs(lua_State *lua)
{
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushvalue(lua, 1);
    push_sorted_keys(lua);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

// Scripts often ask only for this, so it sorts nothing. It takes the place of the second argument.
static int first_entry(lua_State *lua)
{
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        if (lua_isnil(lua, 2) || compare_values(lua, -2, 2) < 0) {
            lua_copy(lua, -2, 2);
        }
    }
    if (lua_isnil(lua, 2)) {
        return 1;
    }
    lua_pushvalue(lua, 2);
    lua_rawget(lua, 1);
    return 2;
}

// How many keys of the list come no later than the value at `key`.
static lua_Integer count_up_to(lua_State *lua, int list, int key)
{
    lua_Integer low = 0, high = (lua_Integer)lua_rawlen(lua, list);
    while (low < high) {
        const lua_Integer middle = (low + high + 1) / 2;
        lua_rawgeti(lua, list, middle);
        if (compare_values(lua, -1, key) <= 0) {
            low = middle;
        } else {
            high = middle - 1;
        }
        lua_pop(lua, 1);
    }
    return low;
}

// Makes the value on top of the stack the remembered keys of the first argument, and pops it.
static void remember_keys(lua_State *lua)
{
    lua_pushvalue(lua, 1);
    lua_insert(lua, -2);
    lua_rawset(lua, lua_upvalueindex(1));
}

static void push_weak_table(lua_State *lua)
{
    lua_createtable(lua, 0, 0);
    lua_createtable(lua, 0, 1);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
}

// Otherwise what update() finds would depend on whether draw() had come in between.
static void forget_earlier_calls(lua_State *lua)
{
    const lua_Integer call = (lua_Integer)runtime_of(lua)->calls;
    if (lua_tointeger(lua, lua_upvalueindex(2)) != call) {
        push_weak_table(lua);
        lua_replace(lua, lua_upvalueindex(1));
        lua_pushinteger(lua, call);
        lua_replace(lua, lua_upvalueindex(2));
    }
}

// Its upvalues are the sorted keys of each table that is being gone through, and the number of the
// call in which they were sorted.
static int next(lua_State *lua)
{
    enum { KEY = 2, LIST = 3 };
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, KEY);
    forget_earlier_calls(lua);
    if (lua_isnil(lua, KEY)) {
        lua_pushnil(lua);
        remember_keys(lua);
        return first_entry(lua);
    }
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_sorted_keys(lua);
        lua_pushvalue(lua, LIST);
        remember_keys(lua);
    }
    lua_Integer place = count_up_to(lua, LIST, KEY);
    if (push_entry_after(lua, 1, LIST, &place)) {
        return 2;
    }
    lua_pushnil(lua);
    remember_keys(lua);
    lua_pushnil(lua);
    return 1;
}

enum { SORTED = 1, ORDER = 2, FROM = 3, TO = 4 };

static bool comes_before(lua_State *lua, lua_Integer first, lua_Integer second)
{
    lua_pushvalue(lua, ORDER);
    lua_rawgeti(lua, FROM, first);
    lua_rawgeti(lua, FROM, second);
    bool is_before;
    if (lua_isnil(lua, ORDER)) {
        is_before = lua_compare(lua, -2, -1, LUA_OPLT);
    } else {
        lua_call(lua, 2, 1);
        is_before = lua_toboolean(lua, -1);
    }
    lua_settop(lua, TO);
    return is_before;
}

// The two runs are from `start` up to `middle`, and from there up to `end`.
static void merge_runs(lua_State *lua, lua_Integer start, lua_Integer middle, lua_Integer end)
{
    lua_Integer left = start, right = middle;
    for (lua_Integer place = start; place < end; place++) {
        const bool takes_right = right < end && (left == middle || comes_before(lua, right, left));
        lua_Integer *taken = takes_right ? &right : &left;
        lua_rawgeti(lua, FROM, *taken);
        lua_rawseti(lua, TO, place);
        *taken += 1;
    }
}

// Equal values keep their order.
static int sort(lua_State *lua)
{
    luaL_checktype(lua, SORTED, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnoneornil(lua, ORDER) || lua_isfunction(lua, ORDER), ORDER,
                     "function");
    const lua_Integer count = luaL_len(lua, SORTED);
    luaL_argcheck(lua, count >= 0 && count < INT_MAX, SORTED, "its length is impossible");
    lua_settop(lua, ORDER);
    lua_createtable(lua, (int)count, 0);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(lua, SORTED, i);
        lua_rawseti(lua, FROM, i);
    }
    const lua_Integer end = count + 1;
    for (lua_Integer run = 1; run < count; run *= 2) {
        for (lua_Integer start = 1; start < end; start += 2 * run) {
            const lua_Integer middle = start + run < end ? start + run : end;
            merge_runs(lua, start, middle, middle + run < end ? middle + run : end);
        }
        lua_insert(lua, FROM);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, FROM, i);
        lua_seti(lua, SORTED, i);
    }
    return 0;
}

void key_order_open(lua_State *lua)
{
    lua_register(lua, "pairs", pairs);

    lua_pushnil(lua);
    lua_pushinteger(lua, -1);
    lua_pushcclosure(lua, next, 2);
    lua_setglobal(lua, "next");

    lua_getglobal(lua, "table");
    lua_pushcfunction(lua, sort);
    lua_setfield(lua, -2, "sort");
    lua_pop(lua, 1);
}
