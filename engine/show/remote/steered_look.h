// steered_look.h: what a remote control has made of the look of one layer, or of the whole picture.
// Times are the signal's, and never go back.
#pragma once

#include "engine/show/remote/glide.h"
#include "engine/show/remote/remote.h"

typedef struct {
    glide_t values[VALUE_COUNT];
    glide_t own_colours; // the share of them that still shows
    double spun_deg;     // before the spin's present glide
} steered_look_t;

// One that changes nothing.
steered_look_t steered_look_plain(void);

void steered_look_set(steered_look_t *look, remote_value_t which, double value, double now_s,
                      double glide_s);
void steered_look_restore_colours(steered_look_t *look, double now_s, double glide_s);
void steered_look_reset(steered_look_t *look, double now_s, double glide_s);

// To go on top of the show's own.
appearance_t steered_look_appearance(const steered_look_t *look, double now_s);

// From 0, faded out, to 1.
float steered_look_presence(const steered_look_t *look, double now_s);
