// pairing.h: chooses which strokes of one picture become which of another.
#pragma once

#include "vector/morph/pieces.h"

// Replaces the pieces. The pictures are finite and not empty. Returns false if memory runs out.
bool pair_pictures(pieces_t *pieces, const display_list_t pictures[SIDES]);
