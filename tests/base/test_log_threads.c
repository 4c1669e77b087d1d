#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "tests/support/test.h"

enum { FLOOD_LINES = 5000 };

typedef struct {
    atomic_bool stuck;
    long lines, left_out;
    bool heard_news;
} disk_t;

static void write_line(void *context, const char *text)
{
    disk_t *disk = context;
    while (disk->stuck) {
        clock_sleep_s(0.001);
    }
    const char *count = strstr(text, "too fast: ");
    disk->left_out += count ? strtol(count + strlen("too fast: "), NULL, 10) : 0;
    disk->lines += strcmp(text, "next item") == 0;
    disk->heard_news |= strcmp(text, "emergency stop") == 0;
}

TEST(a_flood_into_a_stuck_log_is_counted_and_neither_waits_nor_hides_news)
{
    disk_t disk = { .stuck = true };
    problem_t problem;
    log_t *log = malloc(sizeof *log);
    assert_non_null(log);
    assert_true(log_open(log, (reporter_t){ write_line, &disk }, &problem));
    for (int i = 0; i < FLOOD_LINES; i++) {
        report(&log->routine, "next item");
    }
    report(&log->news, "emergency stop");
    disk.stuck = false;
    log_close(log);
    free(log);
    assert_between(disk.lines, LOG_BURST_LINES, 2 * LOG_BURST_LINES);
    assert_int_equal(disk.lines + disk.left_out, FLOOD_LINES);
    assert_true(disk.heard_news);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flood_into_a_stuck_log_is_counted_and_neither_waits_nor_hides_news),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
