#include "engine/show/playlist.h"

#include <stdlib.h>

// The first unbroken item after the current one, or before it, which may be itself; NULL if none.
static const item_t *neighbour(const playlist_t *playlist, bool backwards, bool games_only)
{
    const size_t count = playlist->count;
    const size_t from =
        playlist->current ? (size_t)(playlist->current - playlist->items) : count - 1;
    for (size_t i = 1; i <= count; i++) {
        const size_t index = (backwards ? from + count - i : from + i) % count;
        if (!playlist->broken[index] && (!games_only || playlist->items[index].game.game)) {
            return &playlist->items[index];
        }
    }
    return NULL;
}

const item_t *playlist_next(const playlist_t *playlist)
{
    return neighbour(playlist, false, false);
}

static void begin(playlist_t *playlist, const item_t *item, int64_t elapsed_us)
{
    playlist->current = item;
    playlist->elapsed_us = elapsed_us;
    playlist->ends_us = item ? item->timing.duration_us : 0;
    if (item) {
        playlist->turns++;
    }
}

void playlist_advance(playlist_t *playlist, int64_t step_us, bool held)
{
    if (!playlist->current) {
        begin(playlist, playlist_next(playlist), 0);
        return;
    }
    playlist->elapsed_us += step_us;
    const int64_t soonest_end_us = playlist->elapsed_us + playlist->current->timing.fade_us + 1;
    if (held && playlist->ends_us < soonest_end_us) {
        playlist->ends_us = soonest_end_us;
    }
    while (playlist->current && playlist->elapsed_us >= playlist->ends_us) {
        begin(playlist, playlist_next(playlist), playlist->elapsed_us - playlist->ends_us);
    }
}

bool playlist_choose(playlist_t *playlist, size_t index)
{
    const item_t *item = &playlist->items[index];
    if (playlist->broken[index]) {
        return false;
    }
    if (item == playlist->current) {
        // Some senders repeat a value on every frame, which must not keep restarting the fade.
        playlist->ends_us = playlist->elapsed_us + item->timing.duration_us;
    } else {
        begin(playlist, item, 0);
    }
    return true;
}

void playlist_skip(playlist_t *playlist, int steps)
{
    for (int i = 0; i < abs(steps); i++) {
        begin(playlist, neighbour(playlist, steps < 0, false), 0);
    }
}

bool playlist_choose_game(playlist_t *playlist)
{
    const item_t *game = neighbour(playlist, false, true);
    if (game) {
        begin(playlist, game, 0);
    }
    return game != NULL;
}

float playlist_presence(const playlist_t *playlist)
{
    const int64_t left_us = playlist->ends_us - playlist->elapsed_us;
    const int64_t edge_us = playlist->elapsed_us < left_us ? playlist->elapsed_us : left_us;
    const int64_t fade_us = playlist->current->timing.fade_us;
    return edge_us >= fade_us ? 1 : (float)((double)edge_us / (double)fade_us);
}

int64_t playlist_length_us(const show_t *show)
{
    int64_t length_us = 0;
    for (size_t i = 0; i < show->item_count && length_us < FOREVER_US; i++) {
        length_us += show->items[i].timing.duration_us;
    }
    return length_us < FOREVER_US ? length_us : FOREVER_US;
}
