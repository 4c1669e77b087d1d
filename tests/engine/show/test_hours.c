#include <stdlib.h>

#include "engine/show/file/hours.h"
#include "tests/support/test.h"
#include "vector/geometry.h"

// In 2027 these clocks skip 02:00 to 03:00 on 28 March, and repeat it on 31 October.
static const char ZONE[] = "CET-1CEST,M3.5.0,M10.5.0/3";

static hours_t hours_of(const char *days, const char *times)
{
    hours_t hours = { 0 };
    problem_t problem;
    assert_true(hours_add(&hours, days, times, &problem));
    return hours;
}

static time_t at(const char *text)
{
    time_t moment = 0;
    problem_t problem;
    assert_true(local_time_parse(text, &moment, &problem));
    return moment;
}

// Checks that it opens at most once in the twelve hours from `from`.
static int minutes_open(const hours_t *hours, const char *from)
{
    int minutes = 0, openings = 0;
    bool was_open = false;
    for (time_t minute = 0, start = at(from); minute < (time_t)12 * 60; minute++) {
        const bool open = hours_are_open(hours, start + 60 * minute);
        minutes += open;
        openings += open && !was_open;
        was_open = open;
    }
    assert_between(openings, 0, 1);
    return minutes;
}

TEST(it_opens_and_closes_on_the_second)
{
    const hours_t hours = hours_of("mon-fri", "9:30-12:00, 14:00 - 18:00");
    assert_false(hours_are_open(&hours, at("2027-02-01T09:29:59")));
    assert_true(hours_are_open(&hours, at("2027-02-01T09:30")));
    assert_false(hours_are_open(&hours, at("2027-02-01T12:00")));
    assert_true(hours_are_open(&hours, at("2027-02-05 17:59:59")));
    assert_false(hours_are_open(&hours, at("2027-02-06T10:00")));
}

TEST(a_night_belongs_to_the_day_on_which_it_begins)
{
    const hours_t hours = hours_of("saturday", "22:00-02:00");
    assert_false(hours_are_open(&hours, at("2027-02-06T01:00")));
    assert_true(hours_are_open(&hours, at("2027-02-07T01:59")));
    assert_false(hours_are_open(&hours, at("2027-02-07T02:00")));
}

TEST(daily_covers_the_days_that_have_no_line)
{
    problem_t problem;
    hours_t hours = hours_of("sat-mon, wed", "Closed");
    assert_true(hours_add(&hours, "daily", "00:00-24:00", &problem));
    const bool open_from_monday[] = { false, true, false, true, true, false, false };
    for (time_t day = 0; day < DAYS_PER_WEEK; day++) {
        assert_int_equal(hours_are_open(&hours, at("2027-02-01T23:59") + day * 86400),
                         open_from_monday[day]);
    }
}

TEST(hours_follow_the_wall_clock_through_both_changes)
{
    const hours_t night = hours_of("daily", "22:00-05:00");
    assert_int_equal(minutes_open(&night, "2027-03-27T20:00"), 6 * 60);
    assert_int_equal(minutes_open(&night, "2027-10-30T20:00"), 8 * 60);
}

TEST(an_edge_in_the_skipped_or_repeated_hour_happens_once)
{
    const hours_t closing = hours_of("daily", "22:00-02:30");
    const hours_t opening = hours_of("daily", "02:30-05:00");
    assert_int_equal(minutes_open(&closing, "2027-03-27T20:00"), 4 * 60);
    assert_int_equal(minutes_open(&opening, "2027-03-27T20:00"), 2 * 60);
    assert_int_equal(minutes_open(&closing, "2027-10-30T20:00"), 4 * 60 + 30);
    assert_int_equal(minutes_open(&opening, "2027-10-30T20:00"), 3 * 60 + 30);
}

TEST(what_is_ambiguous_is_refused)
{
    const char *const lines[][2] = {
        { "t", "10:00-12:00" },     { "mon-", "10:00-12:00" }, { "", "10:00-12:00" },
        { "tue", "10-12" },         { "tue", "9:00-5:00pm" },  { "tue", "10:00-10:00" },
        { "tue", "10:60-12:00" },   { "tue", "10:00-24:01" },  { "tue", "" },
        { "sun-tue", "1:00-2:00" },
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        problem_t problem;
        hours_t hours = hours_of("mon", "10:00-12:00");
        assert_false(hours_add(&hours, lines[i][0], lines[i][1], &problem));
    }
}

TEST(a_start_that_never_happens_is_refused)
{
    const char *const texts[] = { "2027-02-30T10:00", "2027-03-28T02:30",  "2027-01-31",
                                  "31.1.2027 18:00",  "2027-01-31T18:00Z", "27-01-31T18:00" };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        time_t moment;
        problem_t problem;
        assert_false(local_time_parse(texts[i], &moment, &problem));
    }
}

int main(void)
{
    setenv("TZ", ZONE, 1);
    tzset();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_and_closes_on_the_second),
        cmocka_unit_test(a_night_belongs_to_the_day_on_which_it_begins),
        cmocka_unit_test(daily_covers_the_days_that_have_no_line),
        cmocka_unit_test(hours_follow_the_wall_clock_through_both_changes),
        cmocka_unit_test(an_edge_in_the_skipped_or_repeated_hour_happens_once),
        cmocka_unit_test(what_is_ambiguous_is_refused),
        cmocka_unit_test(a_start_that_never_happens_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
