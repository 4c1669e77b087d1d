// allowance.h: a limit on how often something may happen, which lets a burst through.
#pragma once

#include <math.h>
#include <stdbool.h>

// Set the first two; the rest start at zero.
typedef struct {
    double burst, per_s;
    double spent, at_s;
} allowance_t;

// Spends `cost` if that much is left. `now_s` never goes back.
static inline bool allowance_spend(allowance_t *allowance, double cost, double now_s)
{
    allowance->spent = fmax(0, allowance->spent - (now_s - allowance->at_s) * allowance->per_s);
    allowance->at_s = now_s;
    const bool allowed = allowance->spent + cost <= allowance->burst;
    allowance->spent += allowed ? cost : 0;
    return allowed;
}
