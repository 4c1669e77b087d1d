// list_feed.h: display lists that another thread sends while the beam runs. The newest one wins,
// neither thread waits, and a laser goes dark when they stop coming.
#pragma once

#include "base/newest.h"
#include "engine/sources/source.h"

enum { LIST_FEED_USUAL_TIMEOUT_S = 1 };

typedef struct {
    const source_context_t *context;
    const char *frame_name; // for messages, as "a frame of standard input"
    double timeout_s;
    const char *timeout_name; // for messages: what sets the timeout
} list_feed_desc_t;

typedef struct {
    list_feed_desc_t desc;
    newest_t newest;
    display_list_t lists[NEWEST_SLOTS];
    _Atomic double sent_s; // by the system clock
    atomic_bool cut_off;

    reducer_t reducer; // these two are the sender's
    size_t told_segments;
    bool has_list, timed_out; // the beam's
} list_feed_t;

void list_feed_init(list_feed_t *feed, list_feed_desc_t desc);
void list_feed_free(list_feed_t *feed);

// Sender: cuts a huge list down, so that planning it cannot hold up the beam. It reports the first
// that loses anything, and any that is far heavier.
bool list_feed_reduce(list_feed_t *feed, display_list_t *list, reduction_t *reduction,
                      problem_t *problem);

// Sender: hands `list` over, and leaves an old one in its place.
void list_feed_send(list_feed_t *feed, display_list_t *list);

// Sender: makes a laser go dark now, and stay so until the next list.
void list_feed_cut_off(list_feed_t *feed);

// Beam: moves on to the newest list. Returns whether there was a new one.
bool list_feed_take(list_feed_t *feed);

// Beam: whether a live laser has waited too long for the next list, or been cut off.
bool list_feed_has_timed_out(const list_feed_t *feed);

// Beam: draws the list that it took last, unless it has timed out.
bool list_feed_draw(list_feed_t *feed, picture_t *picture, problem_t *problem);
