// OSC packets. Whatever they say, the remote's wishes stay within their ranges.
#include <assert.h>

#include "engine/show/remote/osc.h"

enum { FRAME_BUDGET = 16 };

static bool is_level(colour_t c)
{
    return fminf(c.r, fminf(c.g, c.b)) >= 0 && isfinite(c.r + c.g + c.b) &&
           colour_brightness(c) <= 1;
}

static void check(const remote_t *remote, size_t item_count)
{
    const appearance_t *appearance = &remote->settings.appearance;
    assert(point_is_finite(appearance->position) &&
           isfinite(appearance->scale + appearance->rotation_deg));
    assert(is_level(appearance->recolour.value) && is_level(colour_grey(appearance->brightness)));
    assert(remote->events.item <= item_count && remote->frame.count <= FRAME_BUDGET);
    for (size_t i = 0; i < remote->frame.count; i++) {
        assert(is_level(remote->frame.segments[i].pen.colour));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    item_t items[] = { { .name = "logo" }, { .name = "" } };
    const show_t show = { .items = items, .item_count = COUNT_OF(items) };
    osc_t osc;
    problem_t problem;
    if (osc_init(&osc, &show, FRAME_BUDGET, &problem)) {
        osc_take_packet(&osc, data, size);
        check(&osc.remote, show.item_count);
        osc_free(&osc);
    }
    return 0;
}
