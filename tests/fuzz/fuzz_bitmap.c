// The input is a GIF, or else raw pixels whose first byte also gives their width.
#include "input/gif.h"
#include "input/trace/trace.h"
#include "tests/fuzz/on_screen.h"

enum { MOST_PIXELS = 20000, MOST_FRAMES = 4 };

static void trace_frame(tracer_t *tracer, const bitmap_t *bitmap, animation_t *animation)
{
    display_list_t list = { 0 };
    const bool is_traced = tracer_trace(tracer, bitmap, &list);
    assert(is_traced);
    animation_add_frame(animation, &list, &(problem_t){ "" });
    display_list_free(&list);
}

static void trace_gif(tracer_t *tracer, bytes_t bytes, animation_t *animation)
{
    problem_t problem;
    gif_t *gif = gif_open(bytes, "fuzz", &problem);
    gif_frame_t frame;
    for (size_t i = 0; gif && i < gif_frame_count(gif) && i < MOST_FRAMES; i++) {
        if (!gif_next(gif, &frame, &problem) ||
            frame.bitmap.width * frame.bitmap.height > MOST_PIXELS) {
            break;
        }
        trace_frame(tracer, &frame.bitmap, animation);
    }
    gif_close(gif);
}

// A byte is a pixel, with two bits for each channel. The second frame starts one pixel later.
static void trace_raw(tracer_t *tracer, const uint8_t *data, size_t size, animation_t *animation)
{
    rgba_t pixels[MOST_PIXELS];
    const size_t count = size < MOST_PIXELS ? size : MOST_PIXELS, width = 1 + data[0] % 64;
    for (size_t i = 0; i < count; i++) {
        const uint8_t bits = data[i];
        pixels[i] = (rgba_t){ (uint8_t)(bits % 4 * 85), (uint8_t)(bits / 4 % 4 * 85),
                              (uint8_t)(bits / 16 % 4 * 85), (uint8_t)(255 - bits / 64 * 85) };
    }
    for (size_t frame = 0; frame < 2; frame++) {
        trace_frame(tracer, &(bitmap_t){ pixels + frame, width, (count - 1) / width }, animation);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const bytes_t bytes = { (const char *)data, size };
    tracer_t *tracer =
        tracer_open((trace_options_t){ .mode = (trace_mode_t)(size % 3), .is_film = size % 2 });
    animation_t animation = { 0 };
    if (bytes_start_with(bytes, "GIF8")) {
        trace_gif(tracer, bytes, &animation);
    } else if (size > 0) {
        trace_raw(tracer, data, size, &animation);
    }
    fit_check_and_free(&animation);
    tracer_close(tracer);
    return 0;
}
