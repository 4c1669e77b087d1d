#include "tests/support/test.h"

#include <sched.h>

#include "base/thread.h"
#include "output/window/inbox.h"

enum { FRAMES = 5000, LONGEST = 50 };

typedef struct {
    inbox_t inbox;
    atomic_bool finished;
} inbox_test_t;

// Frame n has n % LONGEST + 1 samples at x = n, and if n is even a list of as many dots.
static void write_frame(inbox_t *inbox, int number)
{
    beam_sample_t samples[LONGEST];
    display_list_t list = { 0 };
    const point_t at = { (float)number, 0 };
    const size_t count = (size_t)number % LONGEST + 1;
    for (size_t i = 0; i < count; i++) {
        samples[i] = (beam_sample_t){ .at = at };
        display_list_add_line(&list, at, at, (pen_t){ 0 });
    }
    const beam_frame_t frame = { .samples = samples,
                                 .count = count,
                                 .list = number % 2 ? NULL : &list };
    const sink_t sink = inbox_sink(inbox);
    problem_t problem;
    sink.ops->write(sink.self, &frame, &problem);
    display_list_free(&list);
}

static void write_frames(void *argument)
{
    inbox_test_t *test = argument;
    for (int number = 0; number < FRAMES; number++) {
        write_frame(&test->inbox, number);
        if (number % 16 == 0) {
            sched_yield();
        }
    }
    test->finished = true;
}

static void open_inbox(inbox_t *inbox)
{
    const rig_t rig = test_rig("scope", "");
    assert_true(inbox_init(inbox, &rig));
    inbox->wants_list = true;
}

TEST(frames_and_lists_cross_whole_and_in_order)
{
    inbox_test_t test = { 0 };
    display_list_t list = { 0 };
    thread_t writer;
    problem_t problem;
    open_inbox(&test.inbox);
    assert_true(thread_start(&writer, "writer", write_frames, &test, &problem));
    int last = -1, received = 0;
    while (!test.finished || inbox_backlog_s(&test.inbox) > 0) {
        beam_frame_t frame;
        if (!inbox_peek(&test.inbox, &frame)) {
            sched_yield();
            continue;
        }
        const int number = (int)frame.samples[0].at.x;
        assert_true(number > last && (frame.list == NULL) == (number % 2 == 1));
        assert_int_equal(frame.count, number % LONGEST + 1);
        assert_int_equal((int)frame.samples[frame.count - 1].at.x, number);
        inbox_pop(&test.inbox);
        inbox_take_list(&test.inbox, &list);
        if (list.count > 0) {
            assert_int_equal(list.count, (int)list.segments[list.count - 1].to.x % LONGEST + 1);
        }
        last = number;
        received++;
    }
    thread_join(&writer);
    assert_true(received >= INBOX_SLOTS && list.count > 0);
    display_list_free(&list);
    inbox_free(&test.inbox);
}

TEST(a_reader_that_stalls_does_not_stop_the_writer_and_gets_the_newest_list)
{
    inbox_test_t test = { 0 };
    thread_t writer;
    problem_t problem;
    open_inbox(&test.inbox);
    assert_true(thread_start(&writer, "writer", write_frames, &test, &problem));
    thread_join(&writer);
    display_list_t list = { 0 };
    inbox_take_list(&test.inbox, &list);
    const size_t newest_with_a_list = INBOX_SLOTS - 2;
    assert_int_equal(list.count, newest_with_a_list + 1);
    display_list_free(&list);
    assert_near(inbox_backlog_s(&test.inbox) * test.inbox.rate_hz,
                INBOX_SLOTS * (INBOX_SLOTS + 1) / 2.0, 1e-6);
    inbox_free(&test.inbox);
}

TEST(a_hidden_window_is_sent_nothing)
{
    inbox_t inbox;
    open_inbox(&inbox);
    inbox.wants_frames = false;
    write_frame(&inbox, 0);
    assert_true(inbox_backlog_s(&inbox) == 0 && !newest_is_waiting(&inbox.newest_list));
    inbox_free(&inbox);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_and_lists_cross_whole_and_in_order),
        cmocka_unit_test(a_reader_that_stalls_does_not_stop_the_writer_and_gets_the_newest_list),
        cmocka_unit_test(a_hidden_window_is_sent_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
