#include "tests/support/test.h"

#include <pthread.h>
#include <sched.h>

#include "base/ring.h"

enum { RING_SAMPLES = 20000 };

TEST(a_ring_takes_what_fits_and_gives_it_back_across_its_end)
{
    ring_t ring;
    assert_true(ring_init(&ring, 5, sizeof(char)));
    assert_int_equal(ring_write(&ring, "abcd", 4), 4);
    assert_int_equal(ring_skip(&ring, 3), 3);
    assert_int_equal(ring_write(&ring, "efghij", 6), 4);
    assert_int_equal(ring_count(&ring), 5);

    char got[8] = "";
    assert_int_equal(ring_read(&ring, got, 7), 5);
    assert_string_equal(got, "defgh");
    assert_int_equal(ring_skip(&ring, SIZE_MAX), 0);
    ring_free(&ring);
}

TEST(an_item_that_is_filled_in_place_is_seen_only_once_published)
{
    ring_t ring;
    assert_true(ring_init(&ring, 1, sizeof(int)));
    int *item = ring_claim(&ring);
    *item = 7;
    assert_null(ring_peek(&ring, 0));
    ring_publish(&ring);
    assert_int_equal(*(const int *)ring_peek(&ring, 0), 7);
    assert_null(ring_peek(&ring, 1));
    assert_null(ring_claim(&ring));
    ring_free(&ring);
}

static void *write_samples(void *ring)
{
    for (size_t done = 0; done < RING_SAMPLES;) {
        const float next = (float)done, values[] = { next, -next, next + 1, -next - 1 };
        const size_t written = ring_write(ring, values, done + 1 < RING_SAMPLES ? 2 : 1);
        done += written;
        if (written == 0) {
            sched_yield();
        }
    }
    return NULL;
}

TEST(samples_cross_between_threads_in_order)
{
    ring_t ring;
    assert_true(ring_init(&ring, 1001, sizeof(float[2])));
    pthread_t writer;
    assert_int_equal(pthread_create(&writer, NULL, write_samples, &ring), 0);
    size_t wrong = 0;
    for (size_t done = 0; done < RING_SAMPLES;) {
        float values[7 * 2];
        const size_t count = ring_read(&ring, values, 7);
        for (size_t i = 0; i < count; i++, done++) {
            wrong += values[2 * i] != (float)done || values[2 * i + 1] != -(float)done;
        }
        if (count == 0) {
            sched_yield();
        }
    }
    pthread_join(writer, NULL);
    assert_int_equal(wrong, 0);
    ring_free(&ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_takes_what_fits_and_gives_it_back_across_its_end),
        cmocka_unit_test(an_item_that_is_filled_in_place_is_seen_only_once_published),
        cmocka_unit_test(samples_cross_between_threads_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
