#include "engine/show/file/show_timing.h"

static const int64_t USUAL_DURATION_US = (int64_t)10 * US_PER_S, USUAL_FADE_US = US_PER_S / 2;

static int64_t given_or(int64_t own_us, int64_t usual_us)
{
    return own_us == NOT_GIVEN ? usual_us : own_us;
}

static void inherit(timing_t *timing, const timing_t *usual)
{
    timing->is_duration_open = timing->duration_us == NOT_GIVEN && usual->is_duration_open;
    timing->duration_us = given_or(timing->duration_us, usual->duration_us);
    timing->fade_in_us = given_or(timing->fade_in_us, usual->fade_in_us);
    timing->fade_out_us = given_or(timing->fade_out_us, usual->fade_out_us);
    if (timing->fade_style == FADE_AUTO) {
        timing->fade_style = usual->fade_style;
    }
}

void show_inherit_timing(show_t *show)
{
    const timing_t usual = { USUAL_DURATION_US, USUAL_FADE_US, USUAL_FADE_US, FADE_AUTO, true };
    const timing_t as_its_item = { FOREVER_US, 0, 0, FADE_AUTO, true };
    inherit(&show->timing, &usual);
    for (size_t index = 0; index < show->item_count; index++) {
        item_t *item = &show->items[index];
        inherit(&item->timing, &show->timing);
        if (item->transition.length_us == NOT_GIVEN) {
            item->transition = show->transition;
        }
    }
    for (size_t i = 0; i < show->layer_count; i++) {
        inherit(&show->layers[i].timing, &as_its_item);
    }
}

static void fit_fades(timing_t *timing)
{
    const int64_t both_us = timing->fade_in_us + timing->fade_out_us;
    if (both_us > timing->duration_us) {
        const double share = (double)timing->duration_us / (double)both_us;
        timing->fade_in_us = llround(share * (double)timing->fade_in_us);
        timing->fade_out_us = timing->duration_us - timing->fade_in_us;
    }
}

// Until the last of its layers has ended. One with no end of its own gets the usual time.
static void set_open_duration(const show_t *show, item_t *item, const int64_t *film_lengths_us)
{
    int64_t latest_us = 0;
    for (size_t i = 0; i < item->layer_count; i++) {
        const layer_t *layer = item_layer(show, item, i);
        const int64_t film_us = film_lengths_us[item->layers[i].index];
        const bool is_open = layer->timing.is_duration_open;
        const int64_t open_us = film_us > 0 ? film_us : USUAL_DURATION_US;
        const int64_t ends_us = layer->start_us + (is_open ? open_us : layer->timing.duration_us);
        if (ends_us > latest_us) {
            latest_us = ends_us;
            item->ends_with_film = is_open && film_us > 0;
        }
    }
    item->timing.duration_us = us_min(latest_us, FOREVER_US);
}

// An item that is one layer and starts late fades in then.
static void delay_own_fade(show_t *show, const item_t *item)
{
    layer_t *layer = &show->layers[item->layers[0].index];
    if (layer->is_item && layer->start_us > 0) {
        layer->timing.fade_in_us = item->timing.fade_in_us;
    }
}

void show_settle_timing(show_t *show, const int64_t *film_lengths_us)
{
    for (size_t i = 0; i < show->layer_count; i++) {
        fit_fades(&show->layers[i].timing);
    }
    int64_t start_us = 0;
    bool ends = true;
    for (size_t index = 0; index < show->item_count; index++) {
        item_t *item = &show->items[index];
        if (item->timing.is_duration_open) {
            set_open_duration(show, item, film_lengths_us);
        }
        fit_fades(&item->timing);
        delay_own_fade(show, item);
        const int64_t duration_us = item->timing.duration_us;
        item->transition.length_us = us_min(item->transition.length_us, duration_us);
        item->start_us = start_us;
        start_us += duration_us < FOREVER_US ? duration_us : 0;
        ends &= duration_us < FOREVER_US;
    }
    show->length_us = ends ? start_us : FOREVER_US;
}
