#include "tests/support/art.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "input/vec.h"

bytes_t bytes_of(const char *text)
{
    return (bytes_t){ text, strlen(text) };
}

animation_t load_vec(const char *path)
{
    bytes_t text;
    animation_t animation = { 0 };
    problem_t problem;
    assert_true(whole_file_read(path, VEC_MAX_MEGABYTES, &text, &problem));
    assert_true(vec_parse(text, path, &animation, &problem));
    whole_file_free(&text);
    return animation;
}

box_t list_bounds(const display_list_t *list)
{
    box_t bounds = box_empty();
    for (size_t i = 0; i < list->count; i++) {
        box_include(&bounds, list->segments[i].from);
        box_include(&bounds, list->segments[i].to);
    }
    return bounds;
}

float list_length(const display_list_t *list)
{
    float length = 0;
    for (size_t i = 0; i < list->count; i++) {
        length += point_distance(list->segments[i].from, list->segments[i].to);
    }
    return length;
}

float list_distance(const display_list_t *list, point_t p)
{
    float nearest = INFINITY;
    for (size_t i = 0; i < list->count; i++) {
        nearest =
            fminf(nearest, point_segment_distance(p, list->segments[i].from, list->segments[i].to));
    }
    return nearest;
}

bool lists_equal(const display_list_t *a, const display_list_t *b)
{
    bool equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) {
        const segment_t *x = &a->segments[i], *y = &b->segments[i];
        equal = point_equal(x->from, y->from) && point_equal(x->to, y->to) &&
                colour_equal(x->pen.colour, y->pen.colour);
    }
    return equal;
}

static void keep_news(void *context, const char *text)
{
    news_t *news = context;
    pthread_mutex_lock(&news->lock);
    const size_t used = strlen(news->text);
    snprintf(news->text + used, sizeof news->text - used, "%s\n", text);
    news->count++;
    pthread_mutex_unlock(&news->lock);
}

reporter_t news_reporter(news_t *news)
{
    *news = (news_t){ .lock = PTHREAD_MUTEX_INITIALIZER };
    return (reporter_t){ keep_news, news };
}

bool news_has(news_t *news, const char *part)
{
    pthread_mutex_lock(&news->lock);
    const bool has = strstr(news->text, part) != NULL;
    pthread_mutex_unlock(&news->lock);
    return has;
}

void test_source_init(test_source_t *test, const char *profile, const char *settings)
{
    *test = (test_source_t){ .rig = test_rig(profile, settings) };
    test->context = (source_context_t){ .rig = &test->rig, .reporter = news_reporter(&test->news) };
}

void test_source_free(test_source_t *test)
{
    assert_true(!test->source.ops ||
                test->source.ops->close(test->source.self, true, &test->problem));
    display_list_free(&test->picture.list);
}

float test_source_draw(test_source_t *test, double time_s)
{
    picture_t *picture = &test->picture;
    display_list_clear(&picture->list);
    *picture = (picture_t){ .list = picture->list };
    assert_true(test->source.ops->draw(test->source.self, time_s, picture, &test->problem));
    return picture->list.count > 0 ? picture->list.segments[0].from.x : NAN;
}

void pause_between_tries(int tries)
{
    const double pause_s = 0.002, patience_s = 60;
    assert_true(tries * pause_s < patience_s);
    clock_sleep_s(pause_s);
}
