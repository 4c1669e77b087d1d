// Video as YUV4MPEG2, which ffmpeg and most players read from a file or a pipe.
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/staged_file.h"
#include "output/phosphor/tube.h"

static const double MIN_FPS = 0.001, MAX_FPS = 1000;
// At a low frame rate, earlier refreshes than this leave only their afterglow, not a long smear.
static const double SHUTTER_S = 1.0 / 24;
static const double SLACK_SAMPLES = 0.999;

typedef struct {
    tube_t tube;
    FILE *file;
    const char *path;
    uint64_t fps_numerator, fps_denominator;
    uint64_t samples, frames; // so far
    uint8_t *planes;
    size_t frame_bytes;
    off_t whole_bytes; // where the last whole frame ends
    bool failed;
} video_sink_t;

// BT.601 at video levels, which is what ffmpeg takes this format to hold.
WIDE_VECTORS static void convert_luma(const uint32_t *restrict pixels, size_t count,
                                      uint8_t *restrict luma)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t p = pixels[i];
        luma[i] = (uint8_t)((66 * (p >> 16) + 129 * (p >> 8 & 255) + 25 * (p & 255) + 4224) >> 8);
    }
}

static void convert(const canvas_t *canvas, uint8_t *planes)
{
    const size_t width = (size_t)canvas->width, height = (size_t)canvas->height;
    convert_luma(canvas->pixels, width * height, planes);
    uint8_t *blue = planes + width * height, *red = blue + (width + 1) / 2 * ((height + 1) / 2);
    for (size_t y = 0; y < height; y += 2) {
        const uint32_t *upper = canvas->pixels + y * width;
        const uint32_t *lower = y + 1 < height ? upper + width : upper;
        for (size_t x = 0; x < width; x += 2) {
            const size_t next = x + 1 < width ? x + 1 : x;
            const uint32_t four[] = { upper[x], upper[next], lower[x], lower[next] };
            int32_t r = 0, g = 0, b = 0;
            for (size_t i = 0; i < COUNT_OF(four); i++) {
                r += (int32_t)(four[i] >> 16);
                g += (int32_t)(four[i] >> 8 & 255);
                b += (int32_t)(four[i] & 255);
            }
            const int32_t neutral = (128 << 10) + 512;
            *blue++ = (uint8_t)((neutral - 38 * r - 74 * g + 112 * b) >> 10);
            *red++ = (uint8_t)((neutral + 112 * r - 94 * g - 18 * b) >> 10);
        }
    }
}

// The time of the signal so far, in video frames. A refresh ends on a whole sample, so callers
// allow it to be up to one sample early or late.
static double frames_elapsed(const video_sink_t *video, double extra_samples)
{
    return ((double)video->samples + extra_samples) * (double)video->fps_numerator /
           ((double)video->tube.model.rig.rate_hz * (double)video->fps_denominator);
}

static bool write_frames_until(video_sink_t *video, uint64_t total, problem_t *problem)
{
    if (video->frames < total && video->tube.exposure_s > 0) {
        tube_draw(&video->tube);
        convert(&video->tube.canvas, video->planes);
    }
    for (errno = 0; video->frames < total; video->frames++) {
        if (fputs("FRAME\n", video->file) == EOF ||
            fwrite(video->planes, video->frame_bytes, 1, video->file) != 1 ||
            fflush(video->file) != 0) {
            write_failed(problem, video->path);
            stream_cut_back(video->file, video->whole_bytes);
            video->failed = true;
            return false;
        }
        video->whole_bytes = ftello(video->file);
    }
    return true;
}

static bool video_write(void *self, const beam_frame_t *frame, problem_t *problem)
{
    video_sink_t *video = self;
    // Half a refresh is half a picture: the last whole one stands in for it.
    if (!frame->cut_short || video->samples == 0) {
        const double fps = (double)video->fps_numerator / (double)video->fps_denominator;
        if ((double)video->frames + 1 - frames_elapsed(video, 0) > SHUTTER_S * fps) {
            tube_skip(&video->tube);
        }
        if (!tube_expose(&video->tube, frame)) {
            return FAIL(problem, "not enough memory to draw %s; choose a smaller size",
                        video->path);
        }
    }
    video->samples += frame->count;
    return write_frames_until(video, (uint64_t)frames_elapsed(video, SLACK_SAMPLES), problem);
}

static void video_free(video_sink_t *video)
{
    tube_free(&video->tube);
    free(video->planes);
    free(video);
}

static bool video_close(void *self, problem_t *problem)
{
    video_sink_t *video = self;
    const double begun = ceil(frames_elapsed(video, -SLACK_SAMPLES));
    const uint64_t total = video->failed ? 0 : (uint64_t)fmax(begun, 0);
    const bool written = write_frames_until(video, total, problem);
    video_free(video);
    return written;
}

// Television's rates, such as 29.97, stand for their exact ratios.
static void set_frame_rate(video_sink_t *video, double fps)
{
    const double whole = round(fps * 1.001);
    const bool television = whole >= 24 && fabs(fps - whole / 1.001) < 0.005 && fps != round(fps);
    uint64_t numerator = (uint64_t)llround(1000 * (television ? whole : fps));
    uint64_t denominator = television ? 1001 : 1000;
    while (numerator % 10 == 0 && denominator % 10 == 0) {
        numerator /= 10;
        denominator /= 10;
    }
    video->fps_numerator = numerator;
    video->fps_denominator = denominator;
}

static bool start(video_sink_t *video, const sink_desc_t *desc, problem_t *problem)
{
    if (!(desc->video_fps >= MIN_FPS && desc->video_fps <= MAX_FPS)) {
        return FAIL(problem, "cannot write video at %g frames a second; choose %g to %g",
                    desc->video_fps, MIN_FPS, MAX_FPS);
    }
    set_frame_rate(video, desc->video_fps);
    if (!tube_init(&video->tube, desc->rig, &desc->view, problem)) {
        return false;
    }
    const size_t width = (size_t)desc->view.width_px, height = (size_t)desc->view.height_px;
    video->frame_bytes = width * height + 2 * ((width + 1) / 2) * ((height + 1) / 2);
    video->planes = malloc(video->frame_bytes);
    if (!video->planes) {
        return FAIL(problem, "not enough memory to write %s; choose a smaller size", video->path);
    }
    video->whole_bytes = ftello(video->file);
    errno = 0;
    if (fprintf(video->file,
                "YUV4MPEG2 W%zu H%zu F%" PRIu64 ":%" PRIu64
                " Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
                width, height, video->fps_numerator, video->fps_denominator) <= 0) {
        return write_failed(problem, video->path);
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
    video->path = strcmp(desc->name, "-") == 0 ? "the video to standard output" : desc->name;
    if (!start(video, desc, problem)) {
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
