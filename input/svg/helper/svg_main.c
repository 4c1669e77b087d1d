// beamcade-svg: turns one SVG file into lines for svg.c, and ends.
#include <cairo.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "input/svg/helper/render.h"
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

static bool answer(bytes_t file)
{
    display_list_t list = { 0 };
    svg_answer_t head = { 0 };
    head.good = svg_render(file, &list, &head.losses, &head.problem);
    head.segment_count = head.good ? list.count : 0;
    const size_t segment_bytes = head.segment_count * sizeof(segment_t);
    bool sent = child_send(CHILD_SOCKET_FD, &head, sizeof head, INFINITY);
    if (sent) {
        sent = child_send(CHILD_SOCKET_FD, list.segments, segment_bytes, INFINITY);
    }
    display_list_free(&list);
    return sent;
}

static bool serve(void)
{
    svg_request_t request;
    if (!child_receive(CHILD_SOCKET_FD, &request, sizeof request, INFINITY)) {
        return false;
    }
    child_limit_life(request.limit_s);

    char *file = calloc(request.file_bytes + 1, 1);
    bool served = false;
    if (file && child_receive(CHILD_SOCKET_FD, file, request.file_bytes, INFINITY)) {
        served = answer((bytes_t){ file, request.file_bytes });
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
