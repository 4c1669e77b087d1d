#include "base/save_tracker.h"
#include "tests/support/test.h"

static file_info_t saved(uint64_t inode, uint64_t size, int64_t time_s)
{
    return (file_info_t){ .kind = FILE_REGULAR, .inode = inode, .size = size, .changed.s = time_s };
}

TEST(a_save_is_loaded_once_when_two_looks_agree)
{
    save_tracker_t tracker = save_tracker_start(saved(1, 10, 0));
    assert_false(save_tracker_look(&tracker, saved(1, 10, 0)));
    assert_false(save_tracker_look(&tracker, saved(1, 10, 1)));
    assert_true(save_tracker_look(&tracker, saved(1, 10, 1)));
    assert_true(save_tracker_accept(&tracker, false, saved(1, 10, 1)));
    assert_false(save_tracker_look(&tracker, saved(1, 10, 1)));
}

TEST(a_growing_file_is_left_until_it_stops)
{
    save_tracker_t tracker = save_tracker_start(saved(1, 10, 0));
    for (int look = 1; look <= 100; look++) {
        assert_false(save_tracker_look(&tracker, saved(1, 10 + (uint64_t)look, look)));
    }
    assert_true(save_tracker_look(&tracker, saved(1, 110, 100)));
}

TEST(a_file_that_never_settles_is_tried_but_never_blamed)
{
    save_tracker_t tracker = save_tracker_start(saved(1, 10, 0));
    for (int look = 1; look <= 100; look++) {
        const bool due = save_tracker_look(&tracker, saved(1, 10, look));
        assert_int_equal(due, look >= SAVE_RESTLESS_LOOKS);
        assert_false(save_tracker_accept(&tracker, false, saved(1, 10, look)));
    }
    assert_true(save_tracker_accept(&tracker, true, saved(1, 10, 100)));
}

TEST(a_load_that_was_overwritten_is_used_only_if_that_keeps_happening)
{
    save_tracker_t tracker = save_tracker_start(saved(1, 10, 0));
    for (int look = 1; look <= 2 * SAVE_RESTLESS_LOOKS; look++) {
        save_tracker_look(&tracker, saved(1, 10, look));
        const bool used = save_tracker_accept(&tracker, true, saved(1, 10, look + 1));
        assert_int_equal(used, look == 2 * SAVE_RESTLESS_LOOKS);
    }
    save_tracker_look(&tracker, saved(2, 10, 50));
    assert_true(save_tracker_look(&tracker, saved(2, 10, 50)));
    const file_info_t renamed_over_it = saved(3, 10, 51);
    assert_true(save_tracker_accept(&tracker, true, renamed_over_it));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_is_loaded_once_when_two_looks_agree),
        cmocka_unit_test(a_growing_file_is_left_until_it_stops),
        cmocka_unit_test(a_file_that_never_settles_is_tried_but_never_blamed),
        cmocka_unit_test(a_load_that_was_overwritten_is_used_only_if_that_keeps_happening),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
