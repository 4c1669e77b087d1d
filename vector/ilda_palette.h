// ilda_palette.h: the colours of indexed ILDA frames that come with no palette of their own.
#pragma once

#include <stddef.h>

#include "vector/colour.h"

enum { ILDA_DEFAULT_COLOURS = 64 };

// Each value is its byte / 255. Index 0 is red, none is black, and one past the end is white.
colour_t ilda_default_colour(size_t index);
