// interlock_threads.h: one round of each of the interlock's threads.
#pragma once

#include "engine/safety/interlock.h"

enum { INTERLOCK_ROUND_MS = 10 };

// Waits a moment for `beamcade stop` and `clear-stop`, polls the devices, and answers.
void interlock_listen(interlock_t *interlock);

// Writes, removes or looks at the latch, as the state calls for. It may wait for the disk.
void interlock_keep_latch(interlock_t *interlock);
