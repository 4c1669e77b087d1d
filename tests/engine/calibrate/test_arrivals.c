#include <stdio.h>
#include <sys/stat.h>

#include "engine/calibrate/arrivals.h"
#include "tests/support/sandbox.h"

static const char *take_after_looks(arrivals_t *arrivals, int looks)
{
    for (int i = 0; i < looks; i++) {
        arrivals_look(arrivals);
    }
    return arrivals_take(arrivals);
}

TEST(a_picture_arrives_once_when_it_has_stopped_growing)
{
    arrivals_t arrivals;
    arrivals_init(&arrivals);
    write_text("IMG_1.JPG", "a");
    assert_null(take_after_looks(&arrivals, ARRIVAL_QUIET_LOOKS));
    write_text("IMG_1.JPG", "ab");
    assert_null(take_after_looks(&arrivals, ARRIVAL_QUIET_LOOKS));
    assert_string_equal(take_after_looks(&arrivals, 1), "IMG_1.JPG");
    assert_null(take_after_looks(&arrivals, 10));
    arrivals_free(&arrivals);
}

TEST(an_old_picture_arrives_only_if_it_is_saved_again)
{
    write_text("b.png", "old");
    write_text("a.png", "old");
    arrivals_t arrivals;
    arrivals_init(&arrivals);
    assert_null(take_after_looks(&arrivals, 10));
    write_text("b.png", "newer");
    assert_string_equal(take_after_looks(&arrivals, 10), "b.png");
    assert_int_equal(remove("a.png"), 0);
    assert_null(take_after_looks(&arrivals, 10));
    arrivals_free(&arrivals);
}

TEST(what_is_no_picture_never_arrives)
{
    arrivals_t arrivals;
    arrivals_init(&arrivals);
    write_text("notes.txt", "a");
    write_text("._a.jpg", "a");
    write_text("a.jpg.part", "a");
    write_text("empty.jpg", "");
    assert_int_equal(mkdir("folder.jpg", 0700), 0);
    assert_int_equal(mkfifo("pipe.jpg", 0600), 0);
    assert_null(take_after_looks(&arrivals, 10));
    arrivals_free(&arrivals);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_picture_arrives_once_when_it_has_stopped_growing),
        SANDBOX_TEST(an_old_picture_arrives_only_if_it_is_saved_again),
        SANDBOX_TEST(what_is_no_picture_never_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
