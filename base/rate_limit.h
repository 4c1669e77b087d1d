// rate_limit.h: a limit on how often something may happen, which lets a burst through.
#pragma once

#include <math.h>
#include <stdbool.h>

// Set the first two; the rest start at zero.
typedef struct {
    double burst, per_s;
    double spent, at_s;
} rate_limit_t;

// Spends `cost` if that much is left. `now_s` never goes back.
static inline bool rate_limit_spend(rate_limit_t *limit, double cost, double now_s)
{
    limit->spent = fmax(0, limit->spent - (now_s - limit->at_s) * limit->per_s);
    limit->at_s = now_s;
    if (limit->spent + cost > limit->burst) {
        return false;
    }
    limit->spent += cost;
    return true;
}
