// follower.h: reads the music bus for a loudspeaker whose clock is not the beam's, so that each
// place is heard as its picture is seen. It bends the speed by a hair to follow a drift, and jumps
// when the two have come apart. It has no lock, and is told the time.
#pragma once

#include "output/audio/mixer.h"
#include "output/audio/music_bus.h"

// The filter reaches this many samples to each side, and its table has this many steps in each.
enum { FOLLOWER_REACH = 16, FOLLOWER_STEPS = 256 };

typedef struct {
    float filter[FOLLOWER_REACH * FOLLOWER_STEPS + 2];
    double place;     // on the bus, of the next sample for the loudspeaker
    double old_place; // the same for what is fading out after a jump
    double old_share; // of that, which falls from 1 to 0

    double error_s;          // smoothed: how far the sound is behind the picture
    double drift;            // by how much the beam's clock is faster, as a share
    double astray_s;         // for how long every error has been too large, and to the same side
    double astray_sum;       // of those errors, each times its step
    double fed_at_s, step_s; // the signal's time at the last feed, and the longest recent step
    unsigned jumps;
} follower_t;

void follower_init(follower_t *follower);

// After the source has drawn for the bus's present: tops up the mixer's music. That picture is seen
// `seen_after_s` after the system clock read the bus's `present_s`.
void follower_feed(follower_t *follower, music_bus_t *bus, mixer_t *mixer, double seen_after_s);
