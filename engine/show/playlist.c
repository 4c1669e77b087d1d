#include "engine/show/playlist.h"

#include <stdlib.h>

#include "base/letter_case.h"

bool playlist_is_broken(const playlist_t *playlist, const item_t *item)
{
    for (size_t i = 0; i < item->layer_count; i++) {
        if (!playlist->broken[item->layers[i].index]) {
            return false;
        }
    }
    return true;
}

// The first unbroken item after `from`, or before it, which may be itself; NULL if there is none.
static const item_t *neighbour(const playlist_t *playlist, const item_t *from, bool backwards,
                               bool games_only)
{
    const show_t *show = playlist->show;
    const size_t count = show->item_count;
    const size_t first = from ? (size_t)(from - show->items) : count - 1;
    for (size_t i = 1; i <= count; i++) {
        const item_t *item = &show->items[(backwards ? first + count - i : first + i) % count];
        if (!playlist_is_broken(playlist, item) && (!games_only || item_has_game(show, item))) {
            return item;
        }
    }
    return NULL;
}

const item_t *playlist_next(const playlist_t *playlist)
{
    return neighbour(playlist, playlist->current.item, false, false);
}

static void begin(playlist_t *playlist, const item_t *item, int64_t elapsed_us)
{
    const turn_t last = playlist->current;
    const bool comes_round = last.item && item && item <= last.item;
    playlist->follows = last.item != NULL;
    playlist->previous = last;
    playlist->current = (turn_t){ .item = item,
                                  .number = last.number + 1,
                                  .pass = last.pass + comes_round,
                                  .elapsed_us = elapsed_us,
                                  .ends_us = item ? item->timing.duration_us : 0 };
}

static void cut_to(playlist_t *playlist, const item_t *item)
{
    const bool is_whole = playlist->current.item && playlist_presence(playlist) == 1 &&
                          playlist_takeover(playlist) == 1;
    begin(playlist, item, 0);
    if (!is_whole) {
        playlist->previous.item = NULL;
    }
}

static void pass_ended_turns(playlist_t *playlist)
{
    const turn_t *current = &playlist->current;
    while (current->item && current->elapsed_us >= current->ends_us) {
        begin(playlist, playlist_next(playlist), current->elapsed_us - current->ends_us);
    }
}

void playlist_advance(playlist_t *playlist, int64_t step_us, bool held)
{
    turn_t *current = &playlist->current;
    if (!current->item) {
        begin(playlist, playlist_next(playlist), 0);
        return;
    }
    current->elapsed_us += step_us;
    playlist->previous.elapsed_us += step_us;
    if (held) {
        const int64_t soonest_end_us = current->elapsed_us + current->item->timing.fade_out_us + 1;
        current->ends_us = us_max(current->ends_us, soonest_end_us);
    }
    pass_ended_turns(playlist);
}

void playlist_stop(playlist_t *playlist)
{
    playlist->current.item = NULL;
    playlist->previous.item = NULL;
}

bool playlist_choose(playlist_t *playlist, size_t index)
{
    const item_t *item = &playlist->show->items[index];
    if (playlist_is_broken(playlist, item)) {
        return false;
    }
    if (item == playlist->current.item) {
        // Some senders repeat a value on every frame, which must not keep restarting the fade.
        playlist->current.ends_us = playlist->current.elapsed_us + item->timing.duration_us;
    } else {
        cut_to(playlist, item);
    }
    return true;
}

void playlist_skip(playlist_t *playlist, int steps)
{
    const item_t *item = playlist->current.item;
    for (int i = 0; i < abs(steps); i++) {
        item = neighbour(playlist, item, steps < 0, false);
    }
    if (steps != 0) {
        cut_to(playlist, item);
    }
}

bool playlist_choose_game(playlist_t *playlist)
{
    const item_t *game = neighbour(playlist, playlist->current.item, false, true);
    if (game) {
        cut_to(playlist, game);
    }
    return game != NULL;
}

// Moves the item and the offset on or back, until the offset lies within the item.
static const item_t *find_place(const show_t *show, const item_t *item, int64_t *offset_us)
{
    while (*offset_us < 0 && item > show->items && item[-1].timing.duration_us < FOREVER_US) {
        item--;
        *offset_us += item->timing.duration_us;
    }
    *offset_us = us_max(*offset_us, 0) % show->length_us;
    while (*offset_us >= item->timing.duration_us) {
        *offset_us -= item->timing.duration_us;
        item = &show->items[(size_t)(item + 1 - show->items) % show->item_count];
    }
    return item;
}

void playlist_seek(playlist_t *playlist, size_t index, int64_t offset_us)
{
    const show_t *show = playlist->show;
    if (index >= show->item_count) {
        return;
    }
    const item_t *item = find_place(show, &show->items[index], &offset_us);
    if (item == playlist->current.item) {
        playlist->previous.elapsed_us += offset_us - playlist->current.elapsed_us;
        playlist->current.elapsed_us = offset_us;
        playlist->current.ends_us = item->timing.duration_us;
        return;
    }
    if (playlist_is_broken(playlist, item)) {
        item = neighbour(playlist, item, false, false);
        offset_us = 0;
    }
    playlist_stop(playlist);
    if (item && item > show->items && item[-1].timing.duration_us < FOREVER_US) {
        begin(playlist, item - 1, item[-1].timing.duration_us + offset_us);
    }
    begin(playlist, item, offset_us);
}

static bool draws_the_same(const show_t *old, const item_t *item, const show_t *show,
                           const item_t *other)
{
    if (item->layer_names || other->layer_names) {
        return same_text(item->layer_names, other->layer_names);
    }
    const content_t *a = &item_layer(old, item, 0)->content,
                    *b = &item_layer(show, other, 0)->content;
    return same_text(a->file, b->file) && same_text(a->text, b->text) &&
           same_text(a->script, b->script) && same_text(a->game.game, b->game.game);
}

static const item_t *counterpart(const show_t *old, const item_t *item, const show_t *show)
{
    const item_t *found = show_find_item(show, item->name);
    if (found) {
        return found;
    }
    const ptrdiff_t index = item - old->items;
    for (size_t i = 0; i < show->item_count; i++) {
        const item_t *other = &show->items[i];
        const bool is_nearer =
            !found || labs(other - show->items - index) <= labs(found - show->items - index);
        if (is_nearer && draws_the_same(old, item, show, other)) {
            found = other;
        }
    }
    return found || (size_t)index >= show->item_count ? found : &show->items[index];
}

static void carry_turn(turn_t *turn, const show_t *old, const show_t *show)
{
    const item_t *item = turn->item;
    if (!item) {
        return;
    }
    const int64_t held_until_us = turn->ends_us > item->timing.duration_us ? turn->ends_us : 0;
    turn->item = counterpart(old, item, show);
    if (turn->item) {
        turn->ends_us = us_max(turn->item->timing.duration_us, held_until_us);
    }
}

void playlist_change_show(playlist_t *playlist, const show_t *show, const atomic_bool *broken)
{
    turn_t *current = &playlist->current;
    carry_turn(current, playlist->show, show);
    carry_turn(&playlist->previous, playlist->show, show);
    playlist->show = show;
    playlist->broken = broken;
    // An item that has become shorter than its time so far ends now, and the next is seen whole.
    if (current->item) {
        current->ends_us = us_max(current->ends_us, current->elapsed_us);
    }
}

const item_t *playlist_successor(const playlist_t *playlist)
{
    const item_t *next = playlist_next(playlist);
    return playlist->plays_once && next <= playlist->current.item ? NULL : next;
}

static bool is_taken_over(const playlist_t *playlist)
{
    const item_t *next = playlist_successor(playlist);
    return next && next->transition.length_us > 0;
}

float playlist_presence(const playlist_t *playlist)
{
    const turn_t *turn = &playlist->current;
    const timing_t *timing = &turn->item->timing;
    const bool takes_over = playlist->follows && turn->item->transition.length_us > 0;
    const float coming = takes_over ? 1 : share_done(turn->elapsed_us, timing->fade_in_us);
    const float going = share_done(turn->ends_us - turn->elapsed_us, timing->fade_out_us);
    return going < coming && !is_taken_over(playlist) ? going : coming;
}

float playlist_takeover(const playlist_t *playlist)
{
    const turn_t *turn = &playlist->current;
    return playlist->follows ? share_done(turn->elapsed_us, turn->item->transition.length_us) : 1;
}
