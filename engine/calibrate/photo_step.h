// photo_step.h: the guide's step that draws the measuring pattern, waits for a photograph of it,
// and then shows a picture as it was before and as it is after.
#pragma once

#include "engine/calibrate/pattern_player.h"
#include "engine/calibrate/photo_watch.h"
#include "engine/calibrate/presses.h"

enum { PHOTO_LEAD_IN_SAMPLES = 512 };

typedef enum { PHOTO_STEP_NO_PATTERN, PHOTO_STEP_WAITING, PHOTO_STEP_COMPARING } photo_phase_t;

typedef struct {
    const source_context_t *context;
    photo_watch_t *watch; // NULL unless the run is live
    pattern_player_t player;
    beam_sample_t lead_in[PHOTO_LEAD_IN_SAMPLES];
    bool needs_lead_in, has_repeated;
    photo_phase_t phase;
    rig_t before, after;
    unsigned measurements; // how many there have been; `after` is the last
    bool shows_after;
    bool has_measured; // some measurement has been kept
} photo_step_t;

// The context must outlive the step. If this fails there is nothing to close.
bool photo_step_open(photo_step_t *step, const source_context_t *context, problem_t *problem);
void photo_step_close(photo_step_t *step);

// Call these each time that the step begins and ends.
void photo_step_enter(photo_step_t *step, const rig_t *rig);
void photo_step_leave(photo_step_t *step);

// Makes `rig` the one that is shown. Returns false if it leaves Enter and Back to the guide.
bool photo_step_tick(photo_step_t *step, rig_t *rig, presses_t presses);

void photo_step_draw(photo_step_t *step, picture_t *picture);

// Whether the pattern has yet to be drawn to its end.
bool photo_step_is_midway(const photo_step_t *step);
