// photo_watch.h: measures each photograph that is copied into the working folder, on a thread of
// its own. Only opening it touches the disk, and no call waits for a measurement.
#pragma once

#include "vector/rig.h"

// Changes the rig to what the photograph shows, or fails with advice. It may outlast the watch's
// owner, so it may use nothing but its arguments.
typedef bool photo_measure_t(const char *path, rig_t *rig, const reporter_t *reporter,
                             problem_t *problem);

typedef struct photo_watch photo_watch_t;

// NULL on failure. The photographs that are there already are passed over.
photo_watch_t *photo_watch_open(photo_measure_t *measure, problem_t *problem);

// Accepts NULL.
void photo_watch_close(photo_watch_t *watch);

// From now on, photographs are taken to show the pattern for this rig, which is copied. With NULL,
// as at first, they are passed over. Either way, what was being measured is forgotten.
void photo_watch_expect(photo_watch_t *watch, const rig_t *rig);

// Passes on what the measuring has had to say since the last call. Returns true, and sets `rig`,
// when a photograph has been measured; after that none is expected.
bool photo_watch_poll(photo_watch_t *watch, const reporter_t *reporter, rig_t *rig);
