// groups.h: items that are joined into groups, by union and find. Each has a link: 0 if it leads
// its group, or else another member's index + 1. With zeroed links, each is alone.
#pragma once

#include <stdint.h>

static inline uint32_t group_leader(uint32_t *links, uint32_t item)
{
    while (links[item]) {
        const uint32_t next = links[item] - 1;
        links[item] = links[next] ? links[next] : links[item];
        item = next;
    }
    return item;
}

static inline void groups_join(uint32_t *links, uint32_t a, uint32_t b)
{
    const uint32_t first = group_leader(links, a), second = group_leader(links, b);
    if (first != second) {
        links[second] = first + 1;
    }
}
