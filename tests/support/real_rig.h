// real_rig.h: hardware that is not quite what its profile says, as a user's never is. It shares no
// code with the product's models. The figures are plausible, but none was measured on a real unit.
#pragma once

#include "vector/model/rig_model.h"

enum { REAL_STEPS_PER_SAMPLE = 16 };

// A servo whose limits set in softly. Lengths are device units. After the first five, 0 means none.
typedef struct {
    double natural_hz, damping, speed_per_s, accel_per_s2;
    double coil_lag_us;
    double input_hz; // corner of the driver's second-order input filter
    double delay_us;
    double shaft_hz, shaft_share; // a lightly damped resonance, and how much of it shows
} real_mirror_t;

typedef struct {
    real_mirror_t x, y;
    double diode_delay_us, diode_rise_us; // the rise is a time constant
} real_projector_t;

// A DAC whose filter is a windowed sinc. Zeroed, it holds each sample and has no Z channel.
typedef struct {
    double cutoff_share; // of the rate, where the gain is a half
    int span_samples;    // the longer, the sharper
    bool minimum_phase;
    double lowpass_hz, highpass_hz; // first-order; Z is never AC-coupled
    double y_delay_us;              // after X
    bool has_z;
    double z_delay_us;
} real_card_t;

// A test may copy a row of the table and change it.
typedef struct {
    const char *name;
    const char *profile; // the shipped one that it is sold as
    bool is_projector;
    real_projector_t projector;
    real_card_t card;
} real_rig_t;

// Projectors: good, underdamped, slow, half-speed, good-20k.
// Cards: linear-sharp, linear-slow, minimum-sharp, minimum-slow, apodising, no-filter, ac-coupled,
// late-z. The table ends with a row that has no name.
extern const real_rig_t REAL_RIGS[];

// Fails the test if there is none.
const real_rig_t *real_rig_named(const char *name);

// One repeat of what the beam does once the samples have been looping for a long time, as
// count * REAL_STEPS_PER_SAMPLE + 1 spots in device coordinates. A laser's power is the level that
// it was sent. The caller frees the path with real_path_free.
beam_path_t real_rig_run(const real_rig_t *real, const beam_sample_t *samples, size_t count,
                         uint32_t rate_hz);

// Undoes the size, orientation and trims of `rig`, so that picture_score can take the path.
void real_path_to_list(beam_path_t *path, const rig_t *rig);

void real_path_free(beam_path_t *path);
