// flight_art.h: shots and exhaust, which look the same in every game.
#pragma once

#include "core/sketch.h"

// A player's shot is a slim dart along its heading, and an enemy's is a tumbling square. Neither is
// ever a dot or a single line, which is what stars and debris are.
void flight_art_shot(const sketch_t *sketch, const thing_t *shot, colour_t colour);

// A flickering flame, while the ship thrusts. It starts at `tail` on the axis of the ship's figure,
// which is drawn at `size`.
void flight_art_exhaust(const sketch_t *sketch, const thing_t *ship, float size, float tail);
