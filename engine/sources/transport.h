// transport.h: where a show has got to, and requests to move it. The beam thread plays the show,
// and any other thread may look and ask. Nobody waits for longer than a copy takes.
#pragma once

#include <stddef.h>

#include "base/thread.h"
#include "vector/geometry.h"

enum { TRANSPORT_NAME_BYTES = 64 };

// How far one step moves a show.
#define TRANSPORT_STEP_S (1.0 / 60)

// Of the picture that was drawn last.
typedef struct {
    size_t item, item_count;             // `item` counts from 1, and is 0 while none is on
    char name[TRANSPORT_NAME_BYTES + 1]; // the item's, or else what it draws
    double time_s, length_s;             // within the playlist, whose length is 0 if it is endless
    double item_time_s;
    bool paused, closed, blackout;
    bool playable;            // it has a game, or a script that has asked for the buttons
    transform_t game_placing; // as in picture_t
} transport_place_t;

// Its parts are done in this order. A zeroed one asks nothing.
typedef struct {
    bool toggles_pause;
    int items;      // on, or back if negative
    double seconds; // the same
    int steps;      // the same; they also pause the show
} transport_request_t;

typedef struct {
    mutex_t lock;
    transport_place_t place;
    transport_request_t request;
} transport_t;

#define TRANSPORT_INITIALIZER ((transport_t){ .lock = MUTEX_INITIALIZER })

// Adds to what has been asked since the last refresh.
void transport_ask(transport_t *transport, transport_request_t request);

transport_place_t transport_place(transport_t *transport);

// These two are the show's own.
transport_request_t transport_take_request(transport_t *transport);
void transport_set_place(transport_t *transport, const transport_place_t *place);
