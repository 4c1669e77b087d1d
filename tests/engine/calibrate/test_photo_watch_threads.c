#include <stdio.h>
#include <string.h>

#include "base/file_info.h"
#include "base/file_system.h"
#include "engine/calibrate/photo_watch.h"
#include "tests/support/sandbox.h"

// Goes by the file's name. A slow one lasts until there is a file "go", and then makes "done".
static bool measure(const char *path, rig_t *rig, const reporter_t *reporter, problem_t *problem)
{
    if (strstr(path, "bad")) {
        return FAIL(problem, "it is shaken");
    }
    if (strstr(path, "slow")) {
        while (!file_exists("go")) {
            clock_sleep_s(0.001);
        }
        report(reporter, "stale");
        rig->x.delay_us = 99;
        return file_create("done");
    }
    report(reporter, "it fits");
    rig->x.delay_us = 7;
    return true;
}

typedef struct {
    photo_watch_t *watch;
    rig_t rig;
    bool measured;
    char said[4096];
} watcher_t;

static void note(void *context, const char *text)
{
    watcher_t *watcher = context;
    const size_t used = strlen(watcher->said);
    snprintf(watcher->said + used, sizeof watcher->said - used, "%s\n", text);
}

static void watcher_open(watcher_t *watcher)
{
    problem_t problem;
    *watcher = (watcher_t){ photo_watch_open(measure, &problem), .rig = test_rig("laser", "") };
    assert_non_null(watcher->watch);
    photo_watch_expect(watcher->watch, &watcher->rig);
}

static const watcher_t *polled(watcher_t *watcher)
{
    const reporter_t reporter = { note, watcher };
    watcher->measured |= photo_watch_poll(watcher->watch, &reporter, &watcher->rig);
    return watcher;
}

TEST(a_refusal_is_told_and_the_next_photograph_is_measured)
{
    watcher_t watcher;
    write_text("earlier.jpg", "x");
    watcher_open(&watcher);
    write_text("bad.jpg", "x");
    AWAIT(strstr(polled(&watcher)->said, "it is shaken"));
    assert_false(watcher.measured);
    write_text("good.png", "x");
    AWAIT(polled(&watcher)->measured);
    assert_contains(watcher.said, "it fits");
    assert_null(strstr(watcher.said, "earlier"));
    assert_near(watcher.rig.x.delay_us, 7, 0);
    photo_watch_close(watcher.watch);
}

TEST(a_measurement_for_an_earlier_rig_is_forgotten)
{
    watcher_t watcher;
    watcher_open(&watcher);
    write_text("slow.jpg", "x");
    AWAIT(strstr(polled(&watcher)->said, "measuring slow.jpg"));
    watcher.rig.size = 0.25f;
    photo_watch_expect(watcher.watch, &watcher.rig);
    write_text("go", "");
    write_text("good.png", "x");
    AWAIT(polled(&watcher)->measured);
    assert_null(strstr(watcher.said, "stale"));
    assert_near(watcher.rig.x.delay_us, 7, 0);
    assert_near(watcher.rig.size, 0.25, 0);
    photo_watch_close(watcher.watch);
}

TEST(closing_does_not_wait_for_a_measurement)
{
    watcher_t watcher;
    watcher_open(&watcher);
    write_text("slow.jpg", "x");
    AWAIT(strstr(polled(&watcher)->said, "measuring slow.jpg"));
    photo_watch_close(watcher.watch);
    write_text("go", "");
    AWAIT(file_exists("done"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(closing_does_not_wait_for_a_measurement),
        SANDBOX_TEST(a_refusal_is_told_and_the_next_photograph_is_measured),
        SANDBOX_TEST(a_measurement_for_an_earlier_rig_is_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
