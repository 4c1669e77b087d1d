// score_line.h: the figures along the top of a game. They move a little once a minute, to spare
// the tube.
#pragma once

#include "core/sketch.h"

// The two ends of the line.
typedef enum { SLOT_LEFT, SLOT_RIGHT } slot_t;

// A slot holds a score or a multiplier.
void score_line_points(const sketch_t *sketch, slot_t slot, uint32_t points, int digits,
                       colour_t colour);
void score_line_multiplier(const sketch_t *sketch, slot_t slot, int factor, colour_t colour);

// Under it goes a row of small ships, a clock, or a small number and a gauge that is 0..1 full.
void score_line_tally(const sketch_t *sketch, slot_t slot, const shape_t *ship, int count,
                      colour_t colour);
void score_line_clock(const sketch_t *sketch, slot_t slot, int ticks, colour_t colour);
void score_line_stock(const sketch_t *sketch, slot_t slot, int count, colour_t colour);
void score_line_gauge(const sketch_t *sketch, slot_t slot, float share, colour_t colour);

// Only in rich art, in the middle: the table's best score, or a player's once that is higher.
void score_line_best(const sketch_t *sketch, const uint32_t points[PLAYER_COUNT]);
