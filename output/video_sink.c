// Video as YUV4MPEG2, which ffmpeg and most players read from a file or a pipe.
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/staged_file.h"
#include "output/video_frames.h"

typedef struct {
    video_frames_t frames;
    FILE *file;
    off_t whole_bytes; // where the last whole frame ends
    bool failed;
} video_sink_t;

static bool write_planes(void *self, const uint8_t *planes, size_t bytes, problem_t *problem)
{
    video_sink_t *video = self;
    errno = 0;
    if (fputs("FRAME\n", video->file) == EOF || fwrite(planes, bytes, 1, video->file) != 1 ||
        fflush(video->file) != 0) {
        write_failed(problem, video->frames.name);
        stream_cut_back(video->file, video->whole_bytes);
        video->failed = true;
        return false;
    }
    video->whole_bytes = ftello(video->file);
    return true;
}

static bool video_write(void *self, const beam_frame_t *frame, problem_t *problem)
{
    video_sink_t *video = self;
    return video_frames_add(&video->frames, frame, problem);
}

static void video_free(video_sink_t *video)
{
    video_frames_free(&video->frames);
    free(video);
}

static bool video_close(void *self, problem_t *problem)
{
    video_sink_t *video = self;
    bool written = true;
    if (!video->failed) {
        written = video_frames_end(&video->frames, problem);
    }
    video_free(video);
    return written;
}

static bool write_header(video_sink_t *video, const view_desc_t *view, problem_t *problem)
{
    video->whole_bytes = ftello(video->file);
    errno = 0;
    if (fprintf(video->file,
                "YUV4MPEG2 W%d H%d F%" PRIu64 ":%" PRIu64 " Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
                view->width_px, view->height_px, video->frames.rate.numerator,
                video->frames.rate.denominator) <= 0) {
        return write_failed(problem, video->frames.name);
    }
    return true;
}

bool video_sink_open(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    static const sink_ops_t ops = { .write = video_write, .close = video_close };
    video_sink_t *video = calloc(1, sizeof *video);
    if (!video) {
        return FAIL(problem, "not enough memory to write video");
    }
    video->file = desc->file;
    video->frames.name = strcmp(desc->name, "-") == 0 ? "the video to standard output" : desc->name;
    video->frames.matrix = MATRIX_BT601; // which is what ffmpeg takes this format to hold
    video->frames.emit = write_planes;
    video->frames.context = video;
    if (!video_frames_init(&video->frames, desc, problem) ||
        !write_header(video, &desc->view, problem)) {
        video_free(video);
        return false;
    }
    *sink = (sink_t){ &ops, video };
    return true;
}

double video_bytes_per_s(const sink_desc_t *desc)
{
    return 1.5 * desc->view.width_px * desc->view.height_px * desc->video_fps;
}
