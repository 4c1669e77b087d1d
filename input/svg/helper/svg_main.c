// beamcade-svg: turns one SVG file into lines for svg.c, and ends.
#include <cairo.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "input/svg/helper/render.h"
#include "input/svg/helper/time_limit.h"
#include "input/svg/messages.h"

// librsvg measures the ink of every path with these two, which nothing here needs, and it cannot be
// told not to. cairo's own versions find every crossing of the path with itself, and take minutes
// over a dense scribble. Where the dynamic linker prefers a program's symbols, as on Linux, these
// stand in for them.
#pragma GCC visibility push(default)
void cairo_fill_extents(cairo_t *cr, double *x1, double *y1, double *x2, double *y2)
{
    cairo_path_extents(cr, x1, y1, x2, y2);
}

void cairo_stroke_extents(cairo_t *cr, double *x1, double *y1, double *x2, double *y2)
{
    cairo_path_extents(cr, x1, y1, x2, y2);
}
#pragma GCC visibility pop

static bool send_frames(const animation_t *animation)
{
    bool sent = true;
    for (size_t i = 0; sent && i < animation->count; i++) {
        const display_list_t *list = &animation->frames[i];
        const svg_frame_t frame = { list->count, animation->ends_s ? animation->ends_s[i] : 0 };
        sent =
            child_send(CHILD_SOCKET_FD, &frame, sizeof frame, INFINITY) &&
            child_send(CHILD_SOCKET_FD, list->segments, list->count * sizeof(segment_t), INFINITY);
    }
    return sent;
}

static bool answer(bytes_t file, const svg_request_t *request)
{
    animation_t animation = { 0 };
    svg_answer_t head = { 0 };
    head.good =
        svg_render(file, request->trace, request->limit_s, &animation, &head.losses, &head.problem);
    if (!head.good) {
        animation_free(&animation);
    }
    head.frame_count = animation.count;
    bool sent = child_send(CHILD_SOCKET_FD, &head, sizeof head, INFINITY);
    if (sent) {
        sent = send_frames(&animation);
    }
    animation_free(&animation);
    return sent;
}

static bool serve(void)
{
    svg_request_t request;
    if (!child_receive(CHILD_SOCKET_FD, &request, sizeof request, INFINITY)) {
        return false;
    }
    time_limit_renew(request.limit_s);

    char *file = calloc(request.file_bytes + 1, 1);
    bool served = false;
    if (file && child_receive(CHILD_SOCKET_FD, file, request.file_bytes, INFINITY)) {
        served = answer((bytes_t){ file, request.file_bytes }, &request);
    }
    free(file);
    return served;
}

int main(void)
{
    if (!child_announce(SVG_HELPER)) {
        fputs("beamcade-svg: only beamcade runs this; try `beamcade show FILE.svg`\n", stderr);
        return 2;
    }
    const bool served = serve();
    _exit(served ? 0 : 1); // the font libraries' exit handlers would only take time
}
