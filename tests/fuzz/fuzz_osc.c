// OSC packets. Whatever they say, the remote's wishes stay within their ranges.
#include <assert.h>
#include <string.h>

#include "engine/show/remote/osc.h"
#include "engine/show/remote/steering.h"

enum { FRAME_BUDGET = 16 };

static bool is_level(colour_t c)
{
    return fminf(c.r, fminf(c.g, c.b)) >= 0 && isfinite(c.r + c.g + c.b) &&
           colour_brightness(c) <= 1;
}

static void check_look(const steered_look_t *look, double now_s)
{
    const appearance_t appearance = steered_look_appearance(look, now_s);
    assert(point_is_finite(appearance.position) &&
           isfinite(appearance.scale + appearance.rotation_deg));
    assert(is_level(appearance.recolour.value));
    assert(is_level((colour_t){ appearance.brightness, appearance.reveal,
                                steered_look_presence(look, now_s) }));
}

static void check_requests(const osc_t *osc)
{
    const remote_events_t *events = &osc->remote.events;
    assert(events->item <= osc->names.item_count);
    assert(events->seek_us >= 0 && events->seek_us < osc->names.length_us);
    assert(osc->status_port == 0 || osc->status_port >= 1024);
    for (size_t i = 0; i < osc->texts.count; i++) {
        const text_job_t *job = &osc->texts.waiting[i];
        assert(strlen(job->words) <= TEXT_JOB_MAX_BYTES && job->form.style.given == 0);
    }
    for (size_t place = 0; place < REMOTE_PICTURE_COUNT; place++) {
        const display_list_t *list = &osc->remote.pictures[place].list;
        assert(list->count <= FRAME_BUDGET);
        for (size_t i = 0; i < list->count; i++) {
            assert(is_level(list->segments[i].pen.colour));
        }
    }
}

// At the start of any glides, and in the middle of some.
static void check_beam_side(remote_t *remote)
{
    steering_t steering;
    steering_init(&steering, (reporter_t){ 0 });
    steering_obey(&steering, remote);
    for (int step = 0; step < 2; step++) {
        steering.now_s = step * 0.7;
        check_look(&steering.whole.look, steering.now_s);
        for (size_t i = 0; i < steering.layer_count; i++) {
            check_look(&steering.layers[i].look, steering.now_s);
        }
        params_t sent = { 0 };
        steering_params(&steering, "waves",
                        &(params_t){ .items = { { "a", "2", false } }, .count = 1 }, &sent);
    }
    steering_free(&steering);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    item_t items[] = { { .name = "logo" }, { .name = "" } };
    layer_t layers[] = { { .name = "ticker", .is_used = true, .content.text = "words" },
                         { .name = "waves", .is_used = true, .content.script = "waves.lua" } };
    const show_t show = { .items = items,
                          .item_count = COUNT_OF(items),
                          .layers = layers,
                          .layer_count = COUNT_OF(layers),
                          .length_us = US_PER_S };
    osc_names_t names;
    osc_t osc;
    problem_t problem;
    if (!osc_names_copy(&names, &show, &problem)) {
        return 0;
    }
    if (osc_init(&osc, names, FRAME_BUDGET, &problem)) {
        osc_take_packet(&osc, data, size);
        check_requests(&osc);
        check_beam_side(&osc.remote);
    }
    osc_free(&osc);
    return 0;
}
