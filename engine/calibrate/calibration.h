// calibration.h: calibrates one output, by guiding a person, from a photograph, or by measuring a
// sound card.
#pragma once

#include "engine/calibrate/guide.h"
#include "engine/engine_desc.h"

// What was not given is NULL, zero or false.
typedef struct {
    const char *save; // the profile to write; without it, one that becomes the default
    bool make_default;
    const char *first_step;
    bool pattern;                // only draws the measuring pattern
    const char *photo, *overlay; // as in photo_request_t
    bool loopback;
    const char *input; // for the loopback, as audio[:DEVICE]
    double input_highpass_hz;
} calibration_request_t;

// It may not move once it is prepared.
typedef struct {
    calibration_request_t request;
    reporter_t reporter;
    output_t output;
    target_t target;
    guide_desc_t guide;
    const char *replaced_path;
    bool profile_is_guessed; // the user named none, and no sink implies a kind
} calibration_t;

// Loads the rig, and reports all that could stop the saving or that it would lose, so that this is
// known before the user's work.
result_t calibration_prepare(calibration_t *calibration, const calibration_request_t *request,
                             const output_request_t *output, reporter_t reporter,
                             problem_t *problem);

// Makes the guide or the measuring pattern the source of `desc`, and the rig its output.
void calibration_describe(calibration_t *calibration, engine_desc_t *desc);

// Measures the card through a cable from its output to an input, and saves the profile.
result_t calibration_measure(calibration_t *calibration, problem_t *problem);

// Measures the rig from the photograph, and saves the profile if it has been given a name.
result_t calibration_read_photo(calibration_t *calibration, problem_t *problem);
