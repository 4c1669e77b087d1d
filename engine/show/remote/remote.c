#include "engine/show/remote/remote.h"

#include <stdlib.h>
#include <string.h>

static bool make_room(remote_t *remote, size_t more)
{
    const size_t count = remote->change_count + more;
    return count <= REMOTE_MAX_CHANGES &&
           ARRAY_RESERVE(remote->changes, remote->change_capacity, count);
}

bool remote_add_change(remote_t *remote, const remote_change_t *change, problem_t *problem)
{
    if (!make_room(remote, 1)) {
        remote_text_free(change->text);
        return FAIL(problem, "too many changes are waiting for the beam");
    }
    remote->changes[remote->change_count++] = *change;
    return true;
}

void remote_add_events(remote_events_t *events, const remote_events_t *later)
{
    if (later->item || later->seeks) {
        events->item = later->item;
        events->seeks = later->seeks;
        events->seek_us = later->seek_us;
        events->steps = 0;
    }
    events->steps = (events->steps + later->steps) % SHOW_MAX_ITEMS;
    if (later->pause != PAUSE_AS_IT_IS) {
        events->pause = later->pause;
    }
    for (size_t player = 0; player < PLAYER_COUNT; player++) {
        events->pressed[player] |= later->pressed[player];
    }
}

void remote_picture_pass_on(remote_picture_t *to, remote_picture_t *from)
{
    if (from->sent != SENT_NOTHING) {
        const display_list_t old = to->list;
        *to = *from;
        *from = (remote_picture_t){ .list = old };
    }
}

void remote_pass_on(remote_t *to, remote_t *from)
{
    to->settings = from->settings;
    remote_add_events(&to->events, &from->events);
    from->events = (remote_events_t){ 0 };
    for (size_t i = 0; i < REMOTE_PICTURE_COUNT; i++) {
        remote_picture_pass_on(&to->pictures[i], &from->pictures[i]);
    }
    if (from->change_count > 0 && make_room(to, from->change_count)) {
        memcpy(to->changes + to->change_count, from->changes,
               from->change_count * sizeof *from->changes);
        to->change_count += from->change_count;
        from->change_count = 0;
    }
}

void remote_text_free(drawing_t *text)
{
    if (text) {
        drawing_free(text);
        free(text);
    }
}

void remote_free(remote_t *remote)
{
    for (size_t i = 0; i < REMOTE_PICTURE_COUNT; i++) {
        display_list_free(&remote->pictures[i].list);
    }
    for (size_t i = 0; i < remote->change_count; i++) {
        remote_text_free(remote->changes[i].text);
    }
    free(remote->changes);
    *remote = (remote_t){ 0 };
}
