// device_lock.h: keeps two engines on this computer from driving one device, whether they are in
// one process or belong to different users.
#pragma once

#include "base/report.h"

typedef struct {
    int fd;
    bool held;
    bool refused; // the last attempt found that another has it
} device_lock_t;

// `name` may have any length. The lock ends with the process, however that ends. It needs Linux;
// elsewhere it is always granted.
bool device_lock_take(device_lock_t *lock, const char *name, problem_t *problem);

// Harmless on a lock that is zeroed or not held.
void device_lock_release(device_lock_t *lock);
