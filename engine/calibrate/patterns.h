// patterns.h: the test patterns. Each leaves the middle of the screen free for a few words.
#pragma once

#include "vector/display_list.h"

typedef void pattern_t(display_list_t *list);

pattern_t pattern_orientation; // an arrow to the top right, and an F
pattern_t pattern_frame;       // the edge of the picture, with a circle that touches it
pattern_t pattern_meeting;     // lines whose ends meet only if nothing sags
pattern_t pattern_diagonals;   // drawn out and back, so that a delay splits them
pattern_t pattern_dashes;      // drawn both ways, so that late blanking staggers them
pattern_t pattern_grid;
pattern_t pattern_corners;  // sharp turns and a small circle, which show the scanners' tuning
pattern_t pattern_showcase; // those, with a star and small squares: all that a poor fit spoils
// These work one axis far harder than the other.
pattern_t pattern_x_steps, pattern_y_steps;   // a square wave
pattern_t pattern_x_sweeps, pattern_y_sweeps; // long lines, each with a long jump back
pattern_t pattern_grey_steps, pattern_red_steps, pattern_green_steps, pattern_blue_steps;
