// tube.h: the emulated display, from beam samples to pixels. The window, PNG and video share it.
// A picture is made of whole refreshes and shows their mean light, so nothing can beat against the
// rate at which pictures are taken. The same calls give the same pixels.
#pragma once

#include "output/phosphor/spot.h"
#include "output/phosphor/tone.h"
#include "output/phosphor/trigger.h"
#include "output/sink.h"

enum { TUBE_MAX_SIDE_PX = 16384 };

#define GAME_HALF_HEIGHT 0.75f

// The knobs. Each number is a factor on the tube's own value.
typedef struct {
    const phosphor_t *phosphor;
    bool follows_picture; // the phosphor is the one that each frame asks for, or else the rig's
    float spot_size, intensity, persistence;
    bool graticule;
    bool zoomed; // a 4:3 game fills the height, if the picture is wide enough
} look_t;

// Where the beam's field lies on the canvas of a tube that is one part of a larger picture.
typedef struct {
    point_t centre_px;
    float px_per_unit; // 0 if the tube is alone
    point_t reach;     // of its own part, in those units
} tube_part_t;

typedef struct {
    rig_model_t model;
    trigger_t trigger;
    beam_path_t path; // of the last frame
    look_t look;
    bool hurried; // a live view: the work on a wild signal is bounded more tightly
    bool marks_zones;
    bool hides_idling; // an empty frame is dark, although a scope without Z draws a square
    tube_part_t part;  // a change takes effect when it is resized

    canvas_t canvas;
    transform_t to_pixels; // from display-list coordinates to the canvas
    spot_field_t field;
    spot_t spot;
    screen_t screen;
    glow_t glow;

    bool unframed; // the frames are slices of a signal, with no regard to its refreshes
    double exposure_s, power_sum, power_squares; // of the frames since the last picture
    double elapsed_s;                            // the time that they stand for
    float line_level; // of a line at full power, as metered: the beam's share for each pixel
} tube_t;

// Starts with the look that suits the rig. A zeroed tube may be freed.
bool tube_init(tube_t *tube, const rig_t *rig, const view_desc_t *view, problem_t *problem);
void tube_free(tube_t *tube);

// The phosphor that suits a rig, and every knob in its middle.
look_t tube_default_look(const rig_t *rig);

// Call these two between pictures. They return false if memory runs out, after which the tube can
// only be resized or freed.
bool tube_resize(tube_t *tube, int width_px, int height_px);
bool tube_set_look(tube_t *tube, const look_t *look);

// Changes to another rig of the same kind and rate. If memory runs out, the old one stays.
void tube_set_rig(tube_t *tube, const rig_t *rig);

// If its look follows the picture, takes the phosphor that a frame names. tube_expose does so too.
void tube_follow(tube_t *tube, const char *phosphor);

// Runs the beam through one refresh. Returns false if memory runs out.
bool tube_expose(tube_t *tube, const beam_frame_t *frame);

// Draws the canvas from the refreshes since the last picture; if there are none it stays as it is.
void tube_draw(tube_t *tube);

// Lets those refreshes pass unseen, leaving only their afterglow.
void tube_skip(tube_t *tube);

// How long ago a frame can have been and still affect the picture.
float tube_memory_s(const tube_t *tube);
