// service.h: tells systemd that a run is ready, what it shows, and that it is still alive.
//
// Each notice is one datagram, as sd_notify(3) documents. libsystemd would be an optional library,
// and a build without it would never start under Type=notify.
//
// The main thread does the sending, and only while the count of frames goes up. So the watchdog
// starves if either that thread or the beam's is stuck, and the beam waits for none of this.
#pragma once

#include "engine/engine.h"

enum { SERVICE_STATUS_BYTES = 256 };

// A zeroed one tells nobody.
typedef struct {
    char socket[128];  // a path, or an abstract name after an @
    double watchdog_s; // 0 if there is none

    double next_look_s;
    uint64_t told_frames;
    char told_status[SERVICE_STATUS_BYTES];
    bool told_failure;
} service_t;

// Also removes systemd's variables from the environment, so that no child takes them for its own.
// Call it before there is a second thread.
service_t service_from_environment(const reporter_t *reporter);

// Call it often while the engine runs. It never waits for systemd.
void service_follow(service_t *service, engine_t *engine);

void service_stop(service_t *service, const reporter_t *reporter);
