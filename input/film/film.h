// film.h: one pass through a video file, a traced frame at a time. The ffmpeg program decodes it.
// The memory that it takes does not depend on the film's length.
#pragma once

#include <stdatomic.h>

#include "base/program.h"
#include "input/film/facts.h"
#include "input/findings.h"
#include "input/reduce.h"
#include "input/trace/trace.h"

enum { FILM_SOUND_RATE_HZ = 48000, FILM_SOUND_CHANNELS = 2 };

typedef struct {
    const char *path;
    film_facts_t facts;
    trace_mode_t mode;
    size_t budget;           // segments a frame
    uint64_t first_frame;    // those before it are passed over
    bool wants_sound;        // if it has any
    bool gives_way;          // to other work, such as a live beam
    const atomic_bool *quit; // once set, a read fails and does not wait; may be NULL
} film_desc_t;

// A zeroed one may be closed.
typedef struct {
    film_desc_t desc;
    program_t pictures, sound;
    tracer_t *tracer;
    bitmap_t bitmap, traced; // the newest, and the last one that was traced
    bool pictures_ended, is_lingering;

    // What the last read gave. The film's whole frame fills the screen, whatever is in it.
    uint64_t frames; // so far, with those that were passed over
    display_list_t list;
    reducer_t reducer;
    reduction_t reduction;
    bool is_new;   // if not, the list is that of the frame before
    float *stereo; // the sound that goes with the frame
    size_t sound_count;
    findings_t findings; // whole at the end
} film_t;

typedef enum { FILM_FRAME, FILM_END, FILM_FAILED } film_step_t;

// The path must outlive the film, which is to be closed whatever the result.
bool film_open(film_t *film, const film_desc_t *desc, problem_t *problem);

// Waits for the next frame. One that is read in a `hurry` is not traced. A film without any frame
// fails.
film_step_t film_read(film_t *film, bool hurry, problem_t *problem);

void film_close(film_t *film);
