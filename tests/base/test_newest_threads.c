#include "base/newest.h"
#include "base/thread.h"
#include "tests/support/test.h"

enum { VALUE_COUNT = 20000 };

typedef struct {
    newest_t newest;
    unsigned counts[NEWEST_SLOTS];
    atomic_bool finished;
} newest_test_t;

TEST(the_reader_gets_the_last_value_once)
{
    newest_t newest = NEWEST_INITIALIZER;
    int values[NEWEST_SLOTS] = { 0 };
    assert_false(newest_take(&newest));
    for (int value = 1; value <= 5; value++) {
        values[newest.writing] = value;
        newest_publish(&newest);
    }
    assert_true(newest_take(&newest));
    assert_int_equal(values[newest.reading], 5);
    assert_false(newest_take(&newest));
    assert_false(newest_take_back(&newest));
}

static void count_up(void *argument)
{
    newest_test_t *test = argument;
    for (int i = 0; i < VALUE_COUNT; i++) {
        if (!newest_take_back(&test->newest)) {
            test->counts[test->newest.writing] = 0;
        }
        test->counts[test->newest.writing]++;
        newest_publish(&test->newest);
    }
    test->finished = true;
}

TEST(a_writer_that_adds_to_what_it_takes_back_loses_and_repeats_nothing)
{
    newest_test_t test = { .newest = NEWEST_INITIALIZER };
    thread_t writer;
    problem_t problem;
    assert_true(thread_start(&writer, "writer", count_up, &test, &problem));
    unsigned total = 0;
    while (!test.finished || newest_is_waiting(&test.newest)) {
        if (newest_take(&test.newest)) {
            total += test.counts[test.newest.reading];
        }
    }
    thread_join(&writer);
    assert_int_equal(total, VALUE_COUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reader_gets_the_last_value_once),
        cmocka_unit_test(a_writer_that_adds_to_what_it_takes_back_loses_and_repeats_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
