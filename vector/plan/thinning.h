// thinning.h: the steps by which a picture gives up detail: the fine tolerances, each rank of
// scenery, the coarse tolerances, and then each normal rank. Step 0 gives up nothing.
#pragma once

#include "vector/plan/strokes.h"

// The first and the last of the fine tolerances, and how many there are.
#define FINEST_TOLERANCE 0.0002f
#define FINE_TOLERANCE 0.002f
enum { FINE_STEPS = 4 };

// How far the picture overfills the frame, which decides how its strokes are made.
typedef enum {
    CROWDING_NONE,    // there is time to retrace lines
    CROWDING_LIGHT,   // curves are simplified
    CROWDING_SCENERY, // scenery is ranked, and some of it is dropped
    CROWDING_HEAVY,   // and so are ordinary lines
} crowding_t;

typedef struct {
    float tolerance; // negative to keep every point
    size_t kept;     // ranks
} detail_t;

detail_t thinning_detail(const strokes_t *strokes, size_t thinning);
crowding_t thinning_crowding(const strokes_t *strokes, size_t thinning);
size_t thinning_last(const strokes_t *strokes);

// The first step that keeps no more than `kept` ranks, or the last.
size_t thinning_keeping(const strokes_t *strokes, size_t kept);

// The step that keeps as many ranks of each priority as the last picture's did. Counting the
// dropped ones instead would eat into the score each time that dropped debris faded.
size_t thinning_carried(size_t thinning, const strokes_t *before, const strokes_t *now);

// Moves the cut back to where it was among the lines that are recognised, since others come and go.
// With `takes_new`, it goes on past any new lines that follow.
size_t thinning_steadied(const strokes_t *strokes, size_t thinning, bool takes_new);
