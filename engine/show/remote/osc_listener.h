// osc_listener.h: a UDP socket for OSC, and the thread that reads it.
#pragma once

#include "engine/show/file/show_file.h"
#include "engine/show/remote/remote.h"

typedef struct osc_listener osc_listener_t;

// Logs where it listens, and from then on how many messages were dropped. Returns NULL on failure.
osc_listener_t *osc_listener_open(const show_t *show, const rig_t *rig, reporter_t reporter,
                                  problem_t *problem);

// Brings `remote` up to date, and adds the events since the last call. Never waits, and frees
// nothing.
void osc_listener_take(osc_listener_t *listener, remote_t *remote);

// Accepts NULL.
void osc_listener_close(osc_listener_t *listener);
