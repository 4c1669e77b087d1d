// The picture at the end of the run. Frames are only kept while the run goes on, which is quick
// enough to stand beside a live device, and only those whose light can still be seen are drawn.
#include "base/staged_file.h"
#include "output/frame_queue.h"
#include "output/phosphor/tube.h"

typedef struct {
    tube_t tube;
    FILE *file;
    const char *path;
    frame_queue_t recent;
    size_t recent_samples;
    bool has_list;
    const char *phosphor;
} png_sink_t;

static void forget_oldest(png_sink_t *png)
{
    png->recent_samples -= frame_queue_peek(&png->recent, 0)->count;
    frame_queue_pop(&png->recent);
}

static bool png_write(void *self, const beam_frame_t *frame, problem_t *problem)
{
    (void)problem;
    png_sink_t *png = self;
    if (frame->cut_short && png->recent_samples > 0) {
        return true;
    }
    tube_follow(&png->tube, frame->phosphor);
    const size_t wanted_samples =
        (size_t)(tube_memory_s(&png->tube) * (float)png->tube.model.rig.rate_hz);
    while (png->recent_samples > wanted_samples || frame_queue_is_full(&png->recent)) {
        forget_oldest(png);
    }
    if (frame_queue_push(&png->recent, frame->samples, frame->count)) {
        png->recent_samples += frame->count;
        png->has_list = frame->list != NULL;
        png->phosphor = frame->phosphor;
    }
    return true;
}

static bool draw_recent(png_sink_t *png, problem_t *problem)
{
    const display_list_t some_list = { 0 };
    while (frame_queue_peek(&png->recent, 0)) {
        const queued_frame_t *kept = frame_queue_peek(&png->recent, 0);
        const beam_frame_t frame = { .samples = kept->samples,
                                     .count = kept->count,
                                     .list = png->has_list ? &some_list : NULL,
                                     .phosphor = png->phosphor };
        tube_skip(&png->tube);
        if (!tube_expose(&png->tube, &frame)) {
            return FAIL(problem, "not enough memory to draw %s; choose a smaller size", png->path);
        }
        forget_oldest(png);
    }
    tube_draw(&png->tube);
    return true;
}

static void png_free(png_sink_t *png)
{
    frame_queue_free(&png->recent);
    tube_free(&png->tube);
    free(png);
}

static bool png_close(void *self, problem_t *problem)
{
    png_sink_t *png = self;
    bool written = draw_recent(png, problem);
    if (written) {
        written = canvas_write_png(&png->tube.canvas, png->file, png->path, problem);
    }
    if (!written) {
        stream_cut_back(png->file, 0);
    }
    png_free(png);
    return written;
}

bool png_sink_open(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    static const sink_ops_t ops = { .write = png_write, .close = png_close };
    png_sink_t *png = calloc(1, sizeof *png);
    if (!png) {
        return FAIL(problem, "not enough memory to write %s", desc->name);
    }
    png->file = desc->file;
    png->path = desc->name;
    if (!tube_init(&png->tube, desc->rig, &desc->view, problem)) {
        png_free(png);
        return false;
    }
    // Only a picture for the monitor asks for a phosphor, and there must be room for the slowest.
    if (rig_traits(desc->rig)->emulated_only) {
        tube_follow(&png->tube, SLOWEST_PHOSPHOR);
    }
    const float memory_s = tube_memory_s(&png->tube);
    if (!frame_queue_init(&png->recent, (size_t)(memory_s * desc->rig->refresh_max_hz) + 2,
                          rig_max_frame_samples(desc->rig))) {
        png_free(png);
        return FAIL(problem, "not enough memory to write %s; lower the rate", desc->name);
    }
    *sink = (sink_t){ &ops, png };
    return true;
}
