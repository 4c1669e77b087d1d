#include "tests/support/films.h"

#include "input/animation.h"

enum { WIDTH_PX = 96, SQUARE_PX = 24, START_PX = 8, STEP_PX = 6 };

void make_film(sandbox_t *box, const char *path, const char *options)
{
    const int status =
        sandbox_run(box,
                    "ffmpeg -v error -y -f lavfi -i \"color=s=%dx48:r=%d:d=1,format=gray,"
                    "geq='255*between(X-%d-%d*N,0,%d)*between(Y,12,%d)'\" "
                    "-f lavfi -i \"aevalsrc='between(t,%g,%g)*cos(3000*(t-%g))/2':s=44100:d=1\" "
                    "-c:v mpeg4 -q:v 2 -pix_fmt yuv420p %s %s",
                    WIDTH_PX, FILM_FRAMES, START_PX, STEP_PX, SQUARE_PX - 1, SQUARE_PX + 11,
                    FILM_BEEP_S, FILM_BEEP_S + 0.1, FILM_BEEP_S, options, path);
    assert_int_equal(status, 0);
}

double film_square_x(int frame)
{
    const double middle_px = START_PX + STEP_PX * frame + SQUARE_PX / 2.0;
    return FITTED_EXTENT * (2 * middle_px / WIDTH_PX - 1);
}
