// laser_card.h: the rules for a sound device that drives a laser, which no other sound may reach.
#pragma once

#include "output/audio/device_list.h"
#include "output/device_lock.h"

// Keeps other beamcades off the device. A zeroed one holds nothing.
typedef struct {
    device_lock_t name, output;
    bool refused; // the last attempt found that another has it
} laser_claim_t;

// Claims the device's name, and the server's output if it is known to lead to one. It may be called
// again once more is known.
bool laser_card_claim(laser_claim_t *claim, const audio_device_t *device, problem_t *problem);
void laser_card_release(laser_claim_t *claim);

// For all but lasers: fails if a beamcade has a laser on the output that the device leads to.
bool laser_card_keep_off(const audio_device_t *device, problem_t *problem);

// Of an open device: whether other programs' sound is kept out by its driver, or can be watched
// for.
bool laser_card_is_protected(const audio_device_t *device);

// Of an open device: refuses one that is known to let other programs in unseen.
device_search_t laser_card_check(const audio_device_t *device, problem_t *problem);
