#include "tests/support/test.h"

#include <pthread.h>
#include <sched.h>

#include "output/frame_queue.h"

enum { SLOTS = 3, LONGEST = 15, FRAMES = 3000 };

TEST(a_full_queue_refuses_a_frame_until_one_is_popped)
{
    frame_queue_t queue;
    assert_true(frame_queue_init(&queue, SLOTS, LONGEST));
    assert_null(frame_queue_peek(&queue, 0));
    const beam_sample_t samples[LONGEST + 1] = { 0 };
    assert_false(frame_queue_push(&queue, samples, LONGEST + 1));
    for (size_t i = 0; i < SLOTS; i++) {
        assert_true(frame_queue_push(&queue, samples, i + 1));
    }
    assert_true(frame_queue_is_full(&queue));
    assert_false(frame_queue_push(&queue, samples, 1));
    assert_int_equal(frame_queue_peek(&queue, 1)->count, 2);
    assert_null(frame_queue_peek(&queue, SLOTS));

    frame_queue_pop(&queue);
    assert_true(frame_queue_push(&queue, samples, LONGEST));
    assert_int_equal(frame_queue_peek(&queue, 0)->count, 2);
    assert_int_equal(frame_queue_peek(&queue, SLOTS - 1)->count, LONGEST);
    frame_queue_free(&queue);
}

static void *push_frames(void *queue)
{
    for (size_t frame = 0; frame < FRAMES; frame++) {
        beam_sample_t samples[LONGEST];
        for (size_t i = 0; i < LONGEST; i++) {
            samples[i] = (beam_sample_t){ .at = { (float)frame, (float)i } };
        }
        while (!frame_queue_push(queue, samples, frame % LONGEST + 1)) {
            sched_yield();
        }
    }
    return NULL;
}

TEST(frames_cross_between_threads_whole_and_in_order)
{
    frame_queue_t queue;
    assert_true(frame_queue_init(&queue, SLOTS * 50, LONGEST));
    pthread_t writer;
    assert_int_equal(pthread_create(&writer, NULL, push_frames, &queue), 0);
    size_t wrong = 0;
    for (size_t frame = 0; frame < FRAMES; frame++) {
        const queued_frame_t *got;
        while (!(got = frame_queue_peek(&queue, 0))) {
            sched_yield();
        }
        wrong += got->count != frame % LONGEST + 1;
        for (size_t i = 0; i < got->count; i++) {
            wrong += !point_equal(got->samples[i].at, (point_t){ (float)frame, (float)i });
        }
        frame_queue_pop(&queue);
    }
    pthread_join(writer, NULL);
    assert_int_equal(wrong, 0);
    frame_queue_free(&queue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_queue_refuses_a_frame_until_one_is_popped),
        cmocka_unit_test(frames_cross_between_threads_whole_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
