// The functions of `beam` for angles. The C library's may differ in their last digit from one
// computer to another. These use only operations whose results IEEE 754 fixes, and replays depend
// on every bit of them, so they must never change.
#include "input/script/helper/arguments.h"

enum { SERIES_TERMS = 10, HALVINGS = 3 };

static const double HALF_TURN_RAD = 3.14159265358979323846;

// Taylor's series, for an angle within an eighth of a turn of 0: that of the cosine if `power` is
// 0, and that of the sine, divided by the angle, if it is 1.
static double series(double angle_rad, int power)
{
    double sum = 1;
    for (int n = 2 * SERIES_TERMS + power; n > 1; n -= 2) {
        sum = 1 - sum * angle_rad * angle_rad / (n * (n - 1));
    }
    return sum;
}

// The sine of the angle plus some quarter turns.
static double sine_of(double angle_rad, int quarters)
{
    const double within_turn_rad = remainder(angle_rad, 2 * HALF_TURN_RAD);
    const double nearest = round(within_turn_rad / (HALF_TURN_RAD / 2));
    const double rest_rad = within_turn_rad - nearest * (HALF_TURN_RAD / 2);
    const int quadrant = ((int)nearest + quarters + 4) % 4;
    const double size = quadrant % 2 == 0 ? rest_rad * series(rest_rad, 1) : series(rest_rad, 0);
    return quadrant < 2 ? size : -size;
}

// For a slope from 0 to 1. Halving the angle makes the series short.
static double angle_of_slope(double slope)
{
    for (int i = 0; i < HALVINGS; i++) {
        slope /= 1 + sqrt(1 + slope * slope);
    }
    double sum = 0;
    for (int n = 2 * SERIES_TERMS + 1; n > 0; n -= 2) {
        sum = 1.0 / n - sum * slope * slope;
    }
    return ldexp(slope * sum, HALVINGS);
}

static int sine(lua_State *lua)
{
    lua_pushnumber(lua, sine_of(number_argument(lua, 1), 0));
    return 1;
}

static int cosine(lua_State *lua)
{
    lua_pushnumber(lua, sine_of(number_argument(lua, 1), 1));
    return 1;
}

static int arc_tangent(lua_State *lua)
{
    const double y = number_argument(lua, 1), x = optional_number(lua, 2, 1);
    double angle_rad = 0;
    if (fabs(y) > fabs(x)) {
        angle_rad = HALF_TURN_RAD / 2 - angle_of_slope(fabs(x / y));
    } else if (x != 0) {
        angle_rad = angle_of_slope(fabs(y / x));
    }
    if (x < 0) {
        angle_rad = HALF_TURN_RAD - angle_rad;
    }
    lua_pushnumber(lua, copysign(angle_rad, y));
    return 1;
}

void beam_open_maths(lua_State *lua)
{
    static const luaL_Reg FUNCTIONS[] = {
        { "sin", sine }, { "cos", cosine }, { "atan", arc_tangent }, { NULL, NULL }
    };
    luaL_setfuncs(lua, FUNCTIONS, 0);
}
