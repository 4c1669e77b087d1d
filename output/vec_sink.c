// vec_sink.c: writes the display list of each refresh as .vec text.
#include <float.h>
#include <stdlib.h>

#include "base/staged_file.h"
#include "output/sink.h"

typedef struct {
    FILE *file;
    const char *name;
} vec_sink_t;

// Short if that reads back as the same float, so that a typed 0.1 stays 0.1.
static void write_number(FILE *file, const char *before, float value)
{
    char text[32];
    snprintf(text, sizeof text, "%.*g", FLT_DIG, (double)value);
    if ((float)strtod(text, NULL) != value) {
        snprintf(text, sizeof text, "%.*g", FLT_DECIMAL_DIG, (double)value);
    }
    fputs(before, file);
    fputs(text, file);
}

static void write_segment(FILE *file, const segment_t *segment)
{
    const colour_t colour = segment->pen.colour;
    write_number(file, "", segment->from.x);
    write_number(file, " ", segment->from.y);
    write_number(file, " ", segment->to.x);
    write_number(file, " ", segment->to.y);
    if (!colour_equal(colour, colour_grey(1))) {
        write_number(file, " ", clampf(colour.r, 0, 1));
    }
    if (!colour_equal(colour, colour_grey(colour.r))) {
        write_number(file, " ", clampf(colour.g, 0, 1));
        write_number(file, " ", clampf(colour.b, 0, 1));
    }
    fputc('\n', file);
}

static bool write_frame(void *self, const beam_frame_t *frame, problem_t *problem)
{
    const vec_sink_t *sink = self;
    if (!frame->list) {
        return FAIL(problem,
                    "cannot write %s: this source gives beam samples, not lines; "
                    "write a .wav or .ild file instead",
                    sink->name);
    }
    const off_t start = ftello(sink->file);
    for (size_t i = 0; i < frame->list->count; i++) {
        const segment_t *segment = &frame->list->segments[i];
        if (point_is_finite(segment->from) && point_is_finite(segment->to)) {
            write_segment(sink->file, segment);
        }
    }
    fputs("frame\n", sink->file);
    // Whoever reads a pipe gets each frame as soon as it is whole.
    if (fflush(sink->file) == 0 && !ferror(sink->file)) {
        return true;
    }
    write_failed(problem, sink->name);
    stream_cut_back(sink->file, start);
    return false;
}

static bool close_sink(void *self, problem_t *problem)
{
    (void)problem;
    free(self);
    return true;
}

bool vec_sink_open(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    static const sink_ops_t OPS = { .write = write_frame, .close = close_sink };
    vec_sink_t *self = malloc(sizeof *self);
    if (!self) {
        return FAIL(problem, "out of memory");
    }
    *self = (vec_sink_t){ desc->file, desc->name };
    *sink = (sink_t){ &OPS, self };
    return true;
}
