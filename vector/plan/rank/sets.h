// sets.h: disjoint sets of numbers. `leaders[i]` starts as i, and leads towards the set's leader.
#pragma once

#include <stdint.h>

static inline uint32_t set_leader(uint32_t *leaders, uint32_t member)
{
    while (leaders[member] != member) {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    return member;
}

static inline void sets_unite(uint32_t *leaders, uint32_t a, uint32_t b)
{
    const uint32_t leader = set_leader(leaders, a);
    leaders[set_leader(leaders, b)] = leader;
}

static inline void sets_separate(uint32_t *leaders, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        leaders[i] = i;
    }
}
