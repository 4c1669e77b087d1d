#include <stdint.h>

#include "base/queue.h"
#include "tests/support/test.h"

enum { ITEM_COUNT = 300 };

typedef struct {
    queue_t queue;
    queue_item_t items[ITEM_COUNT];
    size_t taken_in_order;
} queue_test_t;

TEST(either_limit_fills_the_queue_and_taking_makes_room)
{
    const queue_size_t sizes[] = { { .units = 6, .bytes = 1 }, { .units = 1, .bytes = 50 } };
    for (size_t i = 0; i < 2; i++) {
        queue_t queue;
        queue_init(&queue, (queue_size_t){ .units = 10, .bytes = 100 });
        queue_item_t a = { .size = sizes[i] }, b = a, c = a;
        assert_int_equal(queue_add(&queue, &a), QUEUE_ADDED);
        assert_int_equal(queue_add(&queue, &b), QUEUE_ADDED);
        assert_true(queue_is_full(&queue));
        assert_int_equal(queue_add(&queue, &c), QUEUE_FULL);
        assert_ptr_equal(queue_take(&queue), &a);
        assert_int_equal(queue_add(&queue, &c), QUEUE_ADDED);

        queue_end(&queue);
        assert_ptr_equal(queue_take(&queue), &b);
        assert_int_equal(queue_add(&queue, &a), QUEUE_ENDED);
        assert_ptr_equal(queue_take(&queue), &c);
        assert_null(queue_take(&queue));
    }
}

static void take_all(void *argument)
{
    queue_test_t *test = argument;
    queue_t *queue = &test->queue;
    for (const queue_item_t *item = queue_take(queue); item; item = queue_take(queue)) {
        test->taken_in_order += item == &test->items[test->taken_in_order];
    }
}

TEST(a_waiting_thread_gets_every_item_in_order_and_then_the_end)
{
    queue_test_t test = { 0 };
    thread_t taker;
    problem_t problem;
    queue_init(&test.queue, (queue_size_t){ .units = 50, .bytes = SIZE_MAX });
    assert_true(thread_start(&taker, "taker", take_all, &test, &problem));
    for (size_t i = 0; i < ITEM_COUNT; i++) {
        test.items[i].size.units = 1;
        AWAIT(queue_add(&test.queue, &test.items[i]) == QUEUE_ADDED);
    }
    queue_end(&test.queue);
    thread_join(&taker);
    assert_int_equal(test.taken_in_order, ITEM_COUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_limit_fills_the_queue_and_taking_makes_room),
        cmocka_unit_test(a_waiting_thread_gets_every_item_in_order_and_then_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
