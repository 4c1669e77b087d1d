// art.h: how much a game's picture may ask of the beam. No rule of a game depends on any of this.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    DETAIL_LEAN = -1, // slow scanners
    DETAIL_PLAIN,     // a sound card at 48 kHz, or 30k scanners
    DETAIL_RICH,      // the monitor, or a fast card with a Z input
} detail_t;

// A zeroed one is plain.
typedef struct {
    detail_t detail;
    bool shows_jumps;     // the beam cannot be turned off, so every dot has tails
    int spare_dots;       // that there is time for, beside a game with few things in it
    uint32_t best_points; // at the top of the game's score table; 0 if it is empty
} art_t;
