// schedule.h: which part of a route each sample draws.
#pragma once

#include "vector/laser/galvo_fit.h"
#include "vector/laser/galvo_route.h"

// One sample. A stroke starts and ends between two samples, so its ends are sharp.
typedef struct {
    const galvo_move_t *move;      // the move on which it starts; NULL if it is dark
    const galvo_move_t *last_move; // of its stroke
    float from_ink, to_ink;        // how far through its stroke it starts and ends

    // What the caller learns by trying a fit on the mirrors.
    point_t reached;  // where they are when the sample ends
    float heat_price; // starts at 1, and rises where they meet a limit
    point_t edge;     // for each axis, the end of its range that the command has run into, or 0
} schedule_slot_t;

enum { SCHEDULE_TAIL = 2 }; // dark slots at the end, in which the mirrors come to rest

// The first slot is dark too. It points into its route. A zeroed one is empty.
typedef struct {
    schedule_slot_t *slots;
    size_t count, capacity;
} schedule_t;

void schedule_free(schedule_t *schedule);

// Spreads a timed route over more than SCHEDULE_TAIL samples. Strokes for which there is no sample
// are left out. Returns false if memory runs out.
bool schedule_make(schedule_t *schedule, const galvo_route_t *route, size_t count);

// Asks a fit to keep to the ink: closely across a line, loosely along it.
void schedule_aim(const schedule_t *schedule, galvo_fit_t *fit, point_t heat_price);

// Moves the slots along their strokes to where the mirrors really were.
void schedule_slide(schedule_t *schedule);

// Gives each sample the power that leaves even light along the lines, as bright as that allows.
// Where the mirrors miss their line by far, it fades.
void schedule_paint(const schedule_t *schedule, beam_sample_t *samples);
