// art.h: what the tests of drawings share.
#pragma once

#include <pthread.h>

#include "base/whole_file.h"
#include "engine/sources/source.h"
#include "input/animation.h"
#include "tests/support/test.h"
#include "vector/box.h"

bytes_t bytes_of(const char *text);

// Reads a .vec file as it is written, neither fitted nor reduced.
animation_t load_vec(const char *path);

box_t list_bounds(const display_list_t *list);
float list_length(const display_list_t *list);
float list_distance(const display_list_t *list, point_t p);
bool lists_equal(const display_list_t *a, const display_list_t *b);

// Keeps what is reported, from any thread.
typedef struct {
    pthread_mutex_t lock;
    char text[8192];
    size_t count;
} news_t;

reporter_t news_reporter(news_t *news);
bool news_has(news_t *news, const char *part);

// A source, with the test as its beam thread.
typedef struct {
    rig_t rig;
    news_t news;
    source_context_t context;
    source_t source;
    picture_t picture;
    problem_t problem;
} test_source_t;

// Gets everything ready for a source to be opened.
void test_source_init(test_source_t *test, const char *profile, const char *settings);

// Closes the source, if one was opened.
void test_source_free(test_source_t *test);

// Draws, and returns the x at which the first segment starts, or NAN if there is none.
float test_source_draw(test_source_t *test, double time_s);

// Keeps drawing until a condition holds. Fails the test after a minute.
#define DRAW_UNTIL(test, condition)                                                                \
    for (int tries = 0; test_source_draw(test, 0), !(condition); tries++)                          \
    pause_between_tries(tries)

void pause_between_tries(int tries);
