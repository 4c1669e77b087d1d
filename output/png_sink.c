// The picture at the end of the run. Frames are only kept while the run goes on, which is quick
// enough to stand beside a live device, and only those whose light can still be seen are drawn.
#include "base/staged_file.h"
#include "output/frame_queue.h"
#include "output/phosphor/mosaic.h"

// One output's last frames.
typedef struct {
    frame_queue_t frames;
    size_t samples;
    bool has_list;
    const char *phosphor;
} recent_t;

typedef struct {
    mosaic_t mosaic;
    recent_t recent[MAX_PANES];
    FILE *file;
    const char *path;
} png_sink_t;

static void forget_oldest(recent_t *recent)
{
    recent->samples -= frame_queue_peek(&recent->frames, 0)->count;
    frame_queue_pop(&recent->frames);
}

static bool png_write(void *self, const beam_frame_t *frame, problem_t *problem)
{
    (void)problem;
    png_sink_t *png = self;
    tube_t *tube = &png->mosaic.tubes[frame->pane];
    recent_t *recent = &png->recent[frame->pane];
    if (frame->cut_short && recent->samples > 0) {
        return true;
    }
    tube_follow(tube, frame->phosphor);
    const size_t wanted_samples = (size_t)(tube_memory_s(tube) * (float)tube->model.rig.rate_hz);
    while (recent->samples > wanted_samples || frame_queue_is_full(&recent->frames)) {
        forget_oldest(recent);
    }
    if (frame_queue_push(&recent->frames, frame->samples, frame->count)) {
        recent->samples += frame->count;
        recent->has_list = frame->list != NULL;
        recent->phosphor = frame->phosphor;
    }
    return true;
}

// Returns false if memory runs out.
static bool draw_recent(recent_t *recent, tube_t *tube)
{
    const display_list_t some_list = { 0 };
    while (frame_queue_peek(&recent->frames, 0)) {
        const queued_frame_t *kept = frame_queue_peek(&recent->frames, 0);
        const beam_frame_t frame = { .samples = kept->samples,
                                     .count = kept->count,
                                     .list = recent->has_list ? &some_list : NULL,
                                     .phosphor = recent->phosphor };
        tube_skip(tube);
        if (!tube_expose(tube, &frame)) {
            return false;
        }
        forget_oldest(recent);
    }
    tube_draw(tube);
    return true;
}

static bool write_picture(png_sink_t *png, problem_t *problem)
{
    for (size_t i = 0; i < png->mosaic.count; i++) {
        if (!draw_recent(&png->recent[i], &png->mosaic.tubes[i])) {
            return FAIL(problem, "not enough memory to draw %s; choose a smaller size", png->path);
        }
    }
    return canvas_write_png(mosaic_join(&png->mosaic), png->file, png->path, problem);
}

static void png_free(png_sink_t *png)
{
    for (size_t i = 0; i < png->mosaic.count; i++) {
        frame_queue_free(&png->recent[i].frames);
    }
    mosaic_free(&png->mosaic);
    free(png);
}

static bool png_close(void *self, problem_t *problem)
{
    png_sink_t *png = self;
    const bool written = write_picture(png, problem);
    if (!written) {
        stream_cut_back(png->file, 0);
    }
    png_free(png);
    return written;
}

static bool make_room(recent_t *recent, tube_t *tube)
{
    const rig_t *rig = &tube->model.rig;
    // Only a picture for the monitor asks for a phosphor, and there must be room for the slowest.
    if (rig_traits(rig)->emulated_only) {
        tube_follow(tube, SLOWEST_PHOSPHOR);
    }
    return frame_queue_init(&recent->frames,
                            (size_t)(tube_memory_s(tube) * rig->refresh_max_hz) + 2,
                            rig_max_frame_samples(rig));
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
    if (!mosaic_init(&png->mosaic, desc->rig, &desc->panes, &desc->view, problem)) {
        png_free(png);
        return false;
    }
    for (size_t i = 0; i < png->mosaic.count; i++) {
        if (!make_room(&png->recent[i], &png->mosaic.tubes[i])) {
            png_free(png);
            return FAIL(problem, "not enough memory to write %s; lower the rate", desc->name);
        }
    }
    *sink = (sink_t){ &ops, png };
    return true;
}
