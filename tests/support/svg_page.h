// svg_page.h: what the tests of SVG share.
#pragma once

#include "input/svg/svg.h"
#include "tests/support/art.h"

#define OPEN "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
#define SHEET(shapes) OPEN "viewBox='0 0 100 100'>" shapes "</svg>"

// In the page's own units, with y down. `losses` may be NULL.
animation_t svg_page_load(const char *text, svg_losses_t *losses);

// The same for a still, of which the caller frees the list.
display_list_t svg_page_lines(const char *text, svg_losses_t *losses);

void svg_assert_refused(const char *text, const char *part);

// The colour of the line that passes nearest to a point, or black if none is within `reach`.
colour_t svg_colour_at(const display_list_t *list, point_t p, float reach);

// The runs of segments that join end to start.
size_t svg_count_strokes(const display_list_t *list);

#define assert_colour_at(list, x, y, expected)                                                     \
    do {                                                                                           \
        const colour_t found = svg_colour_at(list, (point_t){ x, y }, 0.3f);                       \
        assert_near(found.r, (expected).r, 0.1);                                                   \
        assert_near(found.g, (expected).g, 0.1);                                                   \
        assert_near(found.b, (expected).b, 0.1);                                                   \
    } while (0)
