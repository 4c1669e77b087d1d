#include "core/angle.h"

enum { SERIES_TERMS = 7 }; // enough for a float over the ranges used below

float angle_wrap(float angle_deg)
{
    const float wrapped = angle_deg - 360 * floorf(angle_deg / 360);
    return wrapped >= 0 && wrapped < 360 ? wrapped : 0;
}

float angle_between(float from_deg, float to_deg)
{
    const float turn = to_deg - from_deg;
    return turn - 360 * floorf(turn / 360 + 0.5f);
}

point_t angle_vector(float angle_deg, float length)
{
    const double quarters = floor(angle_deg / 90.0 + 0.5);
    const double x = (angle_deg - 90 * quarters) * (PI / 180);
    double sine = 1, cosine = 1;
    for (int n = 2 * SERIES_TERMS; n > 0; n -= 2) {
        sine = 1 - sine * x * x / (n * (n + 1));
        cosine = 1 - cosine * x * x / (n * (n - 1));
    }
    const float along = (float)(cosine * length), across = (float)(sine * x * length);
    switch ((int)(quarters - 4 * floor(quarters / 4))) {
    case 0:
        return (point_t){ along, across };
    case 1:
        return (point_t){ -across, along };
    case 2:
        return (point_t){ -along, -across };
    default:
        return (point_t){ across, -along };
    }
}

// For a slope from 0 to 1. Halving the angle first makes the series converge quickly.
static double arctangent_deg(double slope)
{
    const double half = slope / (1 + sqrt(1 + slope * slope));
    double sum = 0;
    for (int n = 2 * SERIES_TERMS + 3; n > 0; n -= 2) {
        sum = 1.0 / n - sum * half * half;
    }
    return 2 * half * sum * (180 / PI);
}

float angle_of(point_t vector)
{
    const double x = fabsf(vector.x), y = fabsf(vector.y);
    if (x == 0 && y == 0) {
        return ANGLE_UP;
    }
    const double acute = x >= y ? arctangent_deg(y / x) : 90 - arctangent_deg(x / y);
    const double upper = vector.x < 0 ? 180 - acute : acute;
    return angle_wrap((float)(vector.y < 0 ? 360 - upper : upper));
}
