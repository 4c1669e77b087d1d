// film_feed.h: a film's frames in order, over and over. In a live run a thread of its own keeps a
// second of them ready, and no call waits for it.
#pragma once

#include "engine/sources/source.h"
#include "input/film/film.h"

// A frame, the end of a pass, or a failure. After either of the last two, the film starts again.
typedef struct {
    film_step_t step;
    unsigned request; // the feed's own

    bool is_new; // if not, the picture is that of the frame before, and the list is empty
    display_list_t list;
    reduction_t reduction;
    findings_t findings; // of the pass that has ended
    problem_t problem;
    size_t sound_count;
    float stereo[];
} film_part_t;

// Accepts NULL.
void film_part_free(film_part_t *part);

typedef struct film_feed film_feed_t;

// It reads nothing yet. The path and the context must outlive it. NULL on failure.
film_feed_t *film_feed_open(const film_desc_t *desc, const source_context_t *context,
                            problem_t *problem);

// Accepts NULL.
void film_feed_close(film_feed_t *feed);

// Drops what it has ready, and goes to a frame of the file as `facts` describes it. With zeroed
// facts it rests instead, and keeps no program running.
void film_feed_restart(film_feed_t *feed, film_facts_t facts, uint64_t frame);

// The part that is `index` places behind the next. NULL if memory runs out, if that is more than a
// second ahead, or in a live run if it is not ready.
const film_part_t *film_feed_peek(film_feed_t *feed, size_t index);

// The next part, which has been peeked at. It becomes the caller's.
film_part_t *film_feed_take(film_feed_t *feed);
