#include "output/video_frames.h"

static const double MIN_FPS = 0.001, MAX_FPS = 1000;
// At a low frame rate, earlier refreshes than this leave only their afterglow, not a long smear.
static const double SHUTTER_S = 1.0 / 24;
static const double SLACK_SAMPLES = 0.999;
// For an output that has stopped, or whose device has a slow clock.
static const double LONGEST_WAIT_S = 0.25;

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

static inline uint8_t chroma(weights_t weights, int32_t r, int32_t g, int32_t b)
{
    const int32_t neutral = (128 << 10) + 512;
    return (uint8_t)((neutral + weights.r * r + weights.g * g + weights.b * b) >> 10);
}

// From a square of four pixels. Red and blue are far enough apart to be added up together.
static inline void convert_square(const uint32_t *upper, const uint32_t *lower, size_t next,
                                  const matrix_t *matrix, uint8_t *blue, uint8_t *red)
{
    const uint32_t mask = 0xff00ff;
    const uint32_t all = upper[0] + upper[next] + lower[0] + lower[next];
    const uint32_t outer =
        (upper[0] & mask) + (upper[next] & mask) + (lower[0] & mask) + (lower[next] & mask);
    const int32_t r = (int32_t)(outer >> 16), b = (int32_t)(outer & 0xffff);
    const int32_t g = (int32_t)((all - outer) >> 8);
    *blue = chroma(matrix->blue, r, g, b);
    *red = chroma(matrix->red, r, g, b);
}

WIDE_VECTORS static void convert_chroma(const uint32_t *upper, const uint32_t *lower, size_t width,
                                        matrix_t matrix, uint8_t *restrict blue,
                                        uint8_t *restrict red)
{
    const size_t pairs = width / 2;
    for (size_t i = 0; i < pairs; i++) {
        convert_square(upper + 2 * i, lower + 2 * i, 1, &matrix, blue + i, red + i);
    }
    if (width % 2 != 0) {
        convert_square(upper + width - 1, lower + width - 1, 0, &matrix, blue + pairs, red + pairs);
    }
}

// Two rows at a time, while they are in the cache.
static void convert(const canvas_t *canvas, matrix_t matrix, uint8_t *planes)
{
    const size_t width = (size_t)canvas->width, height = (size_t)canvas->height;
    const size_t half_width = (width + 1) / 2;
    uint8_t *blue = planes + width * height, *red = blue + half_width * ((height + 1) / 2);
    for (size_t y = 0; y < height; y += 2, blue += half_width, red += half_width) {
        const size_t rows = y + 1 < height ? 2 : 1;
        const uint32_t *upper = canvas->pixels + y * width;
        convert_luma(upper, rows * width, matrix.luma, planes + y * width);
        convert_chroma(upper, upper + (rows - 1) * width, width, matrix, blue, red);
    }
}

// The time of an output's signal so far, in video frames. A refresh ends on a whole sample, so
// callers allow it to be up to one sample early or late.
static double frames_elapsed(const video_frames_t *video, size_t pane, double extra_samples)
{
    const double rate_hz = video->mosaic.tubes[pane].model.rig.rate_hz;
    return ((double)video->samples[pane] + extra_samples) * (double)video->rate.numerator /
           (rate_hz * (double)video->rate.denominator);
}

static void complete_until(video_frames_t *video, size_t pane, uint64_t total)
{
    tube_t *tube = &video->mosaic.tubes[pane];
    if (video->complete[pane] < total && tube->exposure_s > 0) {
        tube_draw(tube);
        video->is_stale = true;
    }
    video->complete[pane] = total;
}

static bool emit_until(video_frames_t *video, uint64_t total, problem_t *problem)
{
    if (video->frames < total && video->is_stale) {
        convert(mosaic_join(&video->mosaic), MATRICES[video->matrix], video->planes);
        video->is_stale = false;
    }
    for (; video->frames < total; video->frames++) {
        if (!video->emit(video->context, video->planes, video->frame_bytes, problem)) {
            return false;
        }
    }
    return true;
}

static uint64_t frames_ready(const video_frames_t *video)
{
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < video->mosaic.count; i++) {
        least = fmin(least, (double)video->complete[i]);
        most = fmax(most, (double)video->complete[i]);
    }
    return (uint64_t)fmax(least, most - ceil(LONGEST_WAIT_S * frame_rate_hz(video->rate)));
}

bool video_frames_add(video_frames_t *video, const beam_frame_t *frame, problem_t *problem)
{
    const size_t pane = frame->pane;
    tube_t *tube = &video->mosaic.tubes[pane];
    // Half a refresh is half a picture: the last whole one stands in for it.
    if (!frame->cut_short || video->samples[pane] == 0) {
        const double frames_left =
            (double)video->complete[pane] + 1 - frames_elapsed(video, pane, 0);
        const bool is_in_step = frame->stand_in > 0; // so one refresh makes a frame, and is sharp
        if (is_in_step || frames_left > SHUTTER_S * frame_rate_hz(video->rate)) {
            tube_skip(tube);
        }
        if (!tube_expose(tube, frame)) {
            return FAIL(problem, "not enough memory to draw %s; choose a smaller size",
                        video->name);
        }
    }
    video->samples[pane] += beam_frame_span(frame);
    complete_until(video, pane, (uint64_t)frames_elapsed(video, pane, SLACK_SAMPLES));
    return emit_until(video, frames_ready(video), problem);
}

bool video_frames_end(video_frames_t *video, problem_t *problem)
{
    double begun = 0;
    for (size_t i = 0; i < video->mosaic.count; i++) {
        begun = fmax(begun, ceil(frames_elapsed(video, i, -SLACK_SAMPLES)));
    }
    for (size_t i = 0; i < video->mosaic.count; i++) {
        complete_until(video, i, (uint64_t)begun);
    }
    return emit_until(video, (uint64_t)begun, problem);
}

void video_frames_free(video_frames_t *video)
{
    mosaic_free(&video->mosaic);
    free(video->planes);
}

frame_rate_t video_frame_rate(double fps)
{
    const double whole = round(fps * 1.001);
    const bool television = whole >= 24 && fabs(fps - whole / 1.001) < 0.005 && fps != round(fps);
    frame_rate_t rate = { (uint64_t)llround(1000 * (television ? whole : fps)),
                          television ? 1001 : 1000 };
    while (rate.numerator % 10 == 0 && rate.denominator % 10 == 0) {
        rate.numerator /= 10;
        rate.denominator /= 10;
    }
    return rate;
}

bool video_frames_init(video_frames_t *video, const sink_desc_t *desc, problem_t *problem)
{
    if (!(desc->video_fps >= MIN_FPS && desc->video_fps <= MAX_FPS)) {
        return FAIL(problem, "cannot write video at %g frames a second; choose %g to %g",
                    desc->video_fps, MIN_FPS, MAX_FPS);
    }
    video->rate = video_frame_rate(desc->video_fps);
    if (!mosaic_init(&video->mosaic, desc->rig, &desc->panes, &desc->view, problem)) {
        return false;
    }
    for (size_t i = 0; i < desc->panes.count; i++) {
        video->mosaic.tubes[i].hides_idling = true;
    }
    const size_t width = (size_t)desc->view.width_px, height = (size_t)desc->view.height_px;
    video->frame_bytes = width * height + 2 * ((width + 1) / 2) * ((height + 1) / 2);
    video->planes = malloc(video->frame_bytes);
    if (!video->planes) {
        return FAIL(problem, "not enough memory to write %s; choose a smaller size", video->name);
    }
    return true;
}
