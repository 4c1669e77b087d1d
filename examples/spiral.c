// Draws a turning spiral for five seconds, to the sink that its argument names.
//
//     cc spiral.c $(pkg-config --cflags --libs beamcade) -lm -o spiral
//     ./spiral window          or audio, spiral.wav, spiral.png, helios ...
//
// A live laser stays dark unless you also set SPIRAL_ARM=1.
#include <beamcade.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINES = 300, SECONDS = 5 };

static void draw_spiral(beamcade_line_t *lines, float time_s)
{
    float x = 0, y = 0;
    for (int i = 0; i < LINES; i++) {
        const float along = (float)(i + 1) / LINES;
        const float angle = 25 * along - 2 * time_s;
        const float next_x = 0.9f * along * cosf(angle), next_y = 0.9f * along * sinf(angle);
        lines[i] = (beamcade_line_t){ x, y, next_x, next_y, along, 1, 1 - along, 0 };
        x = next_x;
        y = next_y;
    }
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: spiral SINK, such as window, audio or spiral.wav\n", stderr);
        return 2;
    }
    beamcade_t *engine = beamcade_new();
    if (!engine) {
        return 1;
    }
    bool drawing = beamcade_add_sink(engine, argv[1]) && beamcade_open(engine);
    const char *arm = getenv("SPIRAL_ARM");
    if (drawing && arm && strcmp(arm, "1") == 0) {
        drawing = beamcade_arm(engine);
    }
    while (drawing && beamcade_figure(engine, "seconds") < SECONDS) {
        beamcade_line_t lines[LINES];
        draw_spiral(lines, (float)beamcade_figure(engine, "seconds"));
        drawing = beamcade_submit(engine, lines, LINES);
    }
    beamcade_close(engine);
    const bool failed = beamcade_error(engine)[0] != '\0';
    if (failed) {
        fprintf(stderr, "spiral: %s\n", beamcade_error(engine));
    }
    beamcade_free(engine);
    return failed ? 1 : 0;
}
