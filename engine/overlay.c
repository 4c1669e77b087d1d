#include "engine/overlay.h"

#include <inttypes.h>

#include "base/clock.h"

window_t *engine_window(const engine_t *engine)
{
    return window_of_sink(&engine->window);
}

const char *engine_laser_help(const engine_t *engine)
{
    if (!engine->interlock) {
        return "";
    }
    return "Esc\tblank and disarm\nDelete\temergency stop\n";
}

bool engine_obey_laser_key(engine_t *engine, window_request_t request)
{
    if (!engine->interlock) {
        return false;
    }
    switch (request) {
    case WINDOW_ARM:
        interlock_apply(engine->interlock, ARMING_ARM);
        return true;
    case WINDOW_DISARM:
        interlock_apply(engine->interlock, ARMING_DISARM);
        return true;
    case WINDOW_STOP:
        interlock_apply(engine->interlock, ARMING_STOP);
        return true;
    case WINDOW_NO_REQUEST:
    case WINDOW_CLOSE:
        break;
    }
    return false;
}

void engine_lose_display(engine_t *engine)
{
    const engine_desc_t *desc = &engine->desc;
    if (desc->unattended && engine_desc_has_sink(desc, SINK_DEVICE)) {
        report(&desc->reporter, "the display has gone away; the show goes on without its window");
        return;
    }
    engine->display_lost = true;
    engine->quit = true;
}

// Returns NULL while there is nothing to tell.
static const char *describe_place(const playhead_t *playhead, char *text, size_t size)
{
    if (!playhead || !(playhead->paused || playhead->just_moved)) {
        return NULL;
    }
    const unsigned place_s = playhead->place_s, length_s = playhead->length_s;
    snprintf(text, size, "%s%u:%02u of %u:%02u", playhead->paused ? "Paused at " : "", place_s / 60,
             place_s % 60, length_s / 60, length_s % 60);
    return text;
}

void engine_present(engine_t *engine, window_t *window, overlay_t overlay)
{
    char status[256], place[64];
    const stats_t stats = engine_stats(engine);
    const double longest_s = stats.totals.longest_refresh_s;
    snprintf(status, sizeof status,
             "refresh %.0f Hz\nbeam load %.0f%%\nunderruns %" PRIu64 "\ndropped %" PRIu64 "%s",
             longest_s > 0 ? 1 / longest_s : 0, 100 * stats.totals.highest_load,
             stats.totals.underruns, stats.dropped_segments,
             stats.totals.devices_away ? "\nDEVICE AWAY" : "");
    overlay.status = status;
    overlay.note = describe_place(engine->source.playhead, place, sizeof place);
    const problem_t error = engine_source_error(engine);
    overlay.error = error.text[0] ? error.text : NULL;
    if (engine->interlock) {
        const laser_state_t state = interlock_state(engine->interlock);
        overlay.banner = laser_state_text(state, engine->desc.arming_advice);
        overlay.alarm = state == LASER_ARMED || laser_state_is_stopped(state);
    }
    const double began_s = clock_now_s();
    if (window_present(window, &overlay)) {
        engine_add_render_time(engine, 1000 * (clock_now_s() - began_s));
    }
}
