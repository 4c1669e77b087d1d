// osc_listener.h: a UDP socket for OSC, and the thread that reads it and answers /status.
#pragma once

#include "engine/show/remote/osc_names.h"
#include "engine/show/remote/remote.h"
#include "engine/sources/output_status.h"
#include "engine/sources/transport.h"

#define OSC_IS_OFF_TEXT "OSC is off in a run into files; it needs a window or a device"

typedef struct osc_listener osc_listener_t;

// Takes over the names. Logs where it listens, and from then on how many messages were dropped;
// /blackout waits while the reporter does. Returns NULL on failure.
osc_listener_t *osc_listener_open(ip_address_t address, osc_names_t names, const rig_t *rig,
                                  reporter_t reporter, problem_t *problem);

// Gives it a copy of what it needs of a reloaded show. Any thread may call it.
bool osc_listener_change_show(osc_listener_t *listener, const show_t *show, problem_t *problem);

// These two are for the beam thread, once in each refresh. The first never waits. It gives what has
// been asked since the last call, or NULL, and the caller must move all of that out before the
// next.
remote_t *osc_listener_take(osc_listener_t *listener);
void osc_listener_tell(osc_listener_t *listener, const transport_place_t *place,
                       const output_status_t *outputs);

// Accepts NULL.
void osc_listener_close(osc_listener_t *listener);
