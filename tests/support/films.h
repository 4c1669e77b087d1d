// films.h: a small film, made by the real ffmpeg. It lasts a second, in which a white square goes
// from left to right, and it has one beep.
#pragma once

#include "tests/support/sandbox.h"

enum { FILM_FRAMES = 10 };

#define FILM_BEEP_S 0.5
#define FILM_SQUARE_SIDE 0.475 // on the screen

// `options` are ffmpeg's, for the file.
void make_film(sandbox_t *box, const char *path, const char *options);

// The middle of the square on the screen.
double film_square_x(int frame);
