#include "tests/support/test.h"

#include "base/newest.h"
#include "base/thread.h"

enum { LAST_VALUE = 20000 };

typedef struct {
    newest_t newest;
    struct {
        int value, twice;
    } slots[NEWEST_SLOTS];
} counter_t;

static void publish(counter_t *counter, int value)
{
    counter->slots[counter->newest.writing].value = value;
    counter->slots[counter->newest.writing].twice = 2 * value;
    newest_publish(&counter->newest);
}

TEST(only_the_newest_is_taken_and_only_once)
{
    counter_t counter = { .newest = NEWEST_INITIALIZER };
    assert_false(newest_take(&counter.newest));
    for (int value = 1; value <= 5; value++) {
        publish(&counter, value);
    }
    assert_true(newest_take(&counter.newest));
    assert_false(newest_take(&counter.newest));
    assert_int_equal(counter.slots[counter.newest.reading].value, 5);
}

static void count_up(void *argument)
{
    for (int value = 1; value <= LAST_VALUE; value++) {
        publish(argument, value);
    }
}

TEST(a_reader_gets_whole_values_in_order_and_the_last)
{
    counter_t counter = { .newest = NEWEST_INITIALIZER };
    thread_t writer;
    problem_t problem;
    assert_true(thread_start(&writer, "writer", count_up, &counter, &problem));
    for (int last = 0; last < LAST_VALUE;) {
        if (newest_take(&counter.newest)) {
            const int value = counter.slots[counter.newest.reading].value;
            assert_true(value > last);
            assert_int_equal(counter.slots[counter.newest.reading].twice, 2 * value);
            last = value;
        }
    }
    thread_join(&writer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_newest_is_taken_and_only_once),
        cmocka_unit_test(a_reader_gets_whole_values_in_order_and_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
