// dice.h: the games' seeded random numbers.
// C leaves the order of a call's arguments and of an initialiser's members open, so a statement
// rolls once at most. Otherwise two compilers would play different games.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Any seed will do as the first state.
typedef struct {
    uint64_t state;
} dice_t;

// SplitMix64.
static inline uint32_t dice_roll(dice_t *dice)
{
    dice->state += 0x9E3779B97F4A7C15u;
    uint64_t mixed = dice->state;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBu;
    return (uint32_t)((mixed ^ (mixed >> 31)) >> 32);
}

// From 0 to `count` - 1.
static inline int dice_below(dice_t *dice, int count)
{
    return (int)((uint64_t)dice_roll(dice) * (uint64_t)count >> 32);
}

static inline float dice_between(dice_t *dice, float low, float high)
{
    return low + (high - low) * ((float)(dice_roll(dice) >> 8) / (1 << 24));
}

static inline bool dice_chance(dice_t *dice, float share)
{
    return dice_between(dice, 0, 1) < share;
}

// -1 or 1.
static inline float dice_sign(dice_t *dice)
{
    return dice_roll(dice) & 1 ? 1.0f : -1.0f;
}
