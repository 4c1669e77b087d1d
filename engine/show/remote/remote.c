#include "engine/show/remote/remote.h"

#include "engine/show/file/show_file.h"

static void add_events(remote_events_t *events, const remote_events_t *later)
{
    if (later->item) {
        events->item = later->item;
        events->steps = 0;
    }
    events->steps = (events->steps + later->steps) % SHOW_MAX_ITEMS;
    for (size_t player = 0; player < PLAYER_COUNT; player++) {
        events->pressed[player] |= later->pressed[player];
    }
    events->new_params |= later->new_params;
    if (later->resumed || later->new_frame) {
        events->resumed = later->resumed;
        events->new_frame = later->new_frame;
    }
}

void remote_pass_on(remote_t *to, remote_t *from)
{
    to->settings = from->settings;
    add_events(&to->events, &from->events);
    if (from->events.new_frame) {
        const display_list_t old = to->frame;
        to->frame = from->frame;
        from->frame = old;
    }
    from->events = (remote_events_t){ 0 };
}
