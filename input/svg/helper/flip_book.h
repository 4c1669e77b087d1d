// flip_book.h: an SVG whose parts take turns, as one document for each frame.
#pragma once

#include "input/svg/helper/styles.h"
#include "input/svg/helper/timeline.h"

// The megabytes are those of all its different frames, each with what it shares with the others.
enum {
    FLIP_BOOK_MOST_PAGES = 10000,
    FLIP_BOOK_MOST_FRAMES = 100000,
    FLIP_BOOK_MOST_MEGABYTES = 64
};

typedef struct {
    guint page;
    double end_s;
} flip_frame_t;

// A zeroed one may be freed.
typedef struct {
    GPtrArray *tracks;
    timeline_t timeline;
    GPtrArray *copied; // the elements that a <use> comes to copy
} flip_book_t;

// Whether an element may make its document one. CSS may do so too.
bool flip_book_may_start_at(const xml_node_t *node);

// Reads the animations, and marks what is played and what takes turns. The styles must have been
// inlined.
bool flip_book_read(flip_book_t *book, xml_tree_t *tree, const styles_t *styles,
                    problem_t *problem);
void flip_book_free(flip_book_t *book);

bool flip_book_has_changes(const flip_book_t *book);

// Adds a GString to `pages` for each different picture, and a flip_frame_t to `frames` for each
// turn.
bool flip_book_write(const flip_book_t *book, xml_tree_t *tree, GPtrArray *pages, GArray *frames,
                     problem_t *problem);
