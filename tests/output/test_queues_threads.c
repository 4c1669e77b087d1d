#include "tests/support/test.h"

#include <pthread.h>
#include <sched.h>

#include "output/audio/sample_ring.h"
#include "output/frame_queue.h"

enum { SLOTS = 3, LONGEST = 16, FRAMES = 3000, RING_SAMPLES = 20000 };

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

static void *write_samples(void *ring)
{
    for (size_t done = 0; done < RING_SAMPLES;) {
        const float next = (float)done, values[] = { next, -next, next + 1, -next - 1 };
        const size_t written = sample_ring_write(ring, values, done + 1 < RING_SAMPLES ? 2 : 1);
        done += written;
        if (written == 0) {
            sched_yield();
        }
    }
    return NULL;
}

TEST(samples_cross_between_threads_in_order)
{
    sample_ring_t ring;
    assert_true(sample_ring_init(&ring, 1001, 2));
    pthread_t writer;
    assert_int_equal(pthread_create(&writer, NULL, write_samples, &ring), 0);
    size_t wrong = 0;
    for (size_t done = 0; done < RING_SAMPLES;) {
        float values[7 * 2];
        const size_t count = sample_ring_read(&ring, values, 7);
        for (size_t i = 0; i < count; i++, done++) {
            wrong += values[2 * i] != (float)done || values[2 * i + 1] != -(float)done;
        }
        if (count == 0) {
            sched_yield();
        }
    }
    pthread_join(writer, NULL);
    assert_int_equal(wrong, 0);
    sample_ring_free(&ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_queue_refuses_a_frame_until_one_is_popped),
        cmocka_unit_test(frames_cross_between_threads_whole_and_in_order),
        cmocka_unit_test(samples_cross_between_threads_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
