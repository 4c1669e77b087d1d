#include "output/video_frames.h"

static const double MIN_FPS = 0.001, MAX_FPS = 1000;
// At a low frame rate, earlier refreshes than this leave only their afterglow, not a long smear.
static const double SHUTTER_S = 1.0 / 24;
static const double SLACK_SAMPLES = 0.999;

// The shares of red, green and blue, in 256ths.
typedef struct {
    int32_t r, g, b;
} weights_t;

typedef struct {
    weights_t luma, blue, red;
} matrix_t;

static const matrix_t MATRICES[] = {
    [MATRIX_BT601] = { { 66, 129, 25 }, { -38, -74, 112 }, { 112, -94, -18 } },
    [MATRIX_BT709] = { { 47, 157, 16 }, { -26, -86, 112 }, { 112, -102, -10 } },
};

WIDE_VECTORS static void convert_luma(const uint32_t *restrict pixels, size_t count,
                                      weights_t weights, uint8_t *restrict luma)
{
    const uint32_t r = (uint32_t)weights.r, g = (uint32_t)weights.g, b = (uint32_t)weights.b;
    for (size_t i = 0; i < count; i++) {
        const uint32_t p = pixels[i];
        luma[i] = (uint8_t)((r * (p >> 16) + g * (p >> 8 & 255) + b * (p & 255) + 4224) >> 8);
    }
}

// From the sums of four pixels.
static uint8_t chroma(weights_t weights, int32_t r, int32_t g, int32_t b)
{
    const int32_t neutral = (128 << 10) + 512;
    return (uint8_t)((neutral + weights.r * r + weights.g * g + weights.b * b) >> 10);
}

static void convert(const canvas_t *canvas, matrix_t matrix, uint8_t *planes)
{
    const size_t width = (size_t)canvas->width, height = (size_t)canvas->height;
    convert_luma(canvas->pixels, width * height, matrix.luma, planes);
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
            *blue++ = chroma(matrix.blue, r, g, b);
            *red++ = chroma(matrix.red, r, g, b);
        }
    }
}

// The time of the signal so far, in video frames. A refresh ends on a whole sample, so callers
// allow it to be up to one sample early or late.
static double frames_elapsed(const video_frames_t *video, double extra_samples)
{
    return ((double)video->samples + extra_samples) * (double)video->fps_numerator /
           ((double)video->tube.model.rig.rate_hz * (double)video->fps_denominator);
}

static bool emit_until(video_frames_t *video, uint64_t total, problem_t *problem)
{
    if (video->frames < total && video->tube.exposure_s > 0) {
        tube_draw(&video->tube);
        convert(&video->tube.canvas, MATRICES[video->matrix], video->planes);
    }
    for (; video->frames < total; video->frames++) {
        if (!video->emit(video->context, video->planes, video->frame_bytes, problem)) {
            return false;
        }
    }
    return true;
}

bool video_frames_add(video_frames_t *video, const beam_frame_t *frame, problem_t *problem)
{
    // Half a refresh is half a picture: the last whole one stands in for it.
    if (!frame->cut_short || video->samples == 0) {
        const double fps = (double)video->fps_numerator / (double)video->fps_denominator;
        if ((double)video->frames + 1 - frames_elapsed(video, 0) > SHUTTER_S * fps) {
            tube_skip(&video->tube);
        }
        if (!tube_expose(&video->tube, frame)) {
            return FAIL(problem, "not enough memory to draw %s; choose a smaller size",
                        video->name);
        }
    }
    video->samples += frame->count;
    return emit_until(video, (uint64_t)frames_elapsed(video, SLACK_SAMPLES), problem);
}

bool video_frames_end(video_frames_t *video, problem_t *problem)
{
    const double begun = ceil(frames_elapsed(video, -SLACK_SAMPLES));
    return emit_until(video, (uint64_t)fmax(begun, 0), problem);
}

void video_frames_free(video_frames_t *video)
{
    tube_free(&video->tube);
    free(video->planes);
}

// Television's rates, such as 29.97, stand for their exact ratios.
static void set_frame_rate(video_frames_t *video, double fps)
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

bool video_frames_init(video_frames_t *video, const sink_desc_t *desc, problem_t *problem)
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
        return FAIL(problem, "not enough memory to write %s; choose a smaller size", video->name);
    }
    return true;
}
