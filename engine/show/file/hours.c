#include "engine/show/file/hours.h"

#include <string.h>

#include "base/letter_case.h"

enum { MINUTES_PER_WEEK = DAYS_PER_WEEK * MINUTES_PER_DAY, LONGEST_CLOCK_CHANGE_MINUTES = 120 };

static const char BLANKS[] = " \t", SEPARATORS[] = " \t,";

static bool skip_dash(const char **text)
{
    const char *dash = *text + strspn(*text, BLANKS);
    if (*dash == '-') {
        *text = dash + 1 + strspn(dash + 1, BLANKS);
    }
    return *dash == '-';
}

// Three letters of its name or more. Returns -1 for anything else.
static int read_day(const char **text)
{
    static const char *const NAMES[DAYS_PER_WEEK] = { "sunday",   "monday", "tuesday", "wednesday",
                                                      "thursday", "friday", "saturday" };
    const char *word = *text;
    const size_t length = strcspn(word, " \t,-");
    *text += length;
    for (int day = 0; day < DAYS_PER_WEEK; day++) {
        if (length >= 3 && strncmp(word, NAMES[day], length) == 0) {
            return day;
        }
    }
    return -1;
}

static bool read_days(const char *text, bool chosen[DAYS_PER_WEEK])
{
    do {
        const int first = read_day(&text);
        int last = first;
        if (skip_dash(&text)) {
            last = read_day(&text);
        }
        if (first < 0 || last < 0) {
            return false;
        }
        for (int day = first; day != last; day = (day + 1) % DAYS_PER_WEEK) {
            chosen[day] = true;
        }
        chosen[last] = true;
        text += strspn(text, SEPARATORS);
    } while (*text);
    return true;
}

// H:MM or HH:MM, up to 24:00.
static bool read_clock(const char **text, int *minutes)
{
    const char *c = *text;
    const size_t digits = strspn(c, "0123456789");
    if (digits < 1 || digits > 2 || c[digits] != ':' || strspn(c + digits + 1, "0123456789") != 2) {
        return false;
    }
    const int hour = (digits == 2 ? 10 * (c[0] - '0') : 0) + c[digits - 1] - '0';
    const int minute = 10 * (c[digits + 1] - '0') + c[digits + 2] - '0';
    *text += digits + 3;
    *minutes = 60 * hour + minute;
    return minute < 60 && *minutes <= MINUTES_PER_DAY;
}

static bool read_times(const char *times, day_hours_t *day, problem_t *problem)
{
    *day = (day_hours_t){ .given = true };
    if (same_word(times, "closed")) {
        return true;
    }
    const char *text = times;
    do {
        open_period_t opening;
        if (!read_clock(&text, &opening.opens) || !skip_dash(&text) ||
            !read_clock(&text, &opening.closes) || opening.opens == MINUTES_PER_DAY) {
            return FAIL(problem,
                        "\"%.60s\" are not opening hours; write 9:30-18:00 on the 24-hour clock, "
                        "with a plain hyphen, or closed",
                        times);
        }
        if (opening.opens == opening.closes) {
            return FAIL(problem, "it opens and closes at once; write 00:00-24:00, or closed");
        }
        if (day->opening_count == HOURS_MAX_OPENINGS) {
            return FAIL(problem, "a day can open at most %d times", HOURS_MAX_OPENINGS);
        }
        if (opening.closes < opening.opens) {
            opening.closes += MINUTES_PER_DAY;
        }
        day->openings[day->opening_count++] = opening;
        text += strspn(text, SEPARATORS);
    } while (*text);
    return true;
}

static bool give(day_hours_t *day, const day_hours_t *times, problem_t *problem)
{
    if (day->given) {
        return FAIL(problem, "one of these days has hours already; give each day one line, as "
                             "in sat = 10:00-12:00, 14:00-18:00");
    }
    *day = *times;
    return true;
}

bool hours_add(hours_t *hours, const char *days, const char *times, problem_t *problem)
{
    bool chosen[DAYS_PER_WEEK] = { false };
    const bool daily = strcmp(days, "daily") == 0;
    if (!daily && !read_days(days, chosen)) {
        return FAIL(problem,
                    "\"%.60s\" does not name days; write daily, mon-fri or sat, sun, and then = "
                    "and the hours",
                    days);
    }
    day_hours_t parsed;
    if (!read_times(times, &parsed, problem)) {
        return false;
    }
    if (daily) {
        return give(&hours->daily, &parsed, problem);
    }
    for (int day = 0; day < DAYS_PER_WEEK; day++) {
        if (chosen[day] && !give(&hours->days[day], &parsed, problem)) {
            return false;
        }
    }
    return true;
}

static int minute_of_week(time_t moment)
{
    const struct tm local = wall_clock_local(moment);
    return local.tm_wday * MINUTES_PER_DAY + local.tm_hour * 60 + local.tm_min;
}

// The furthest that the wall clock has been, which after it was put back is not where it is.
static int latest_minute_of_week(time_t moment)
{
    const int now = minute_of_week(moment);
    int lead = 0;
    for (time_t ago = 1; ago <= LONGEST_CLOCK_CHANGE_MINUTES; ago++) {
        const int ahead =
            (minute_of_week(moment - 60 * ago) - now + MINUTES_PER_WEEK) % MINUTES_PER_WEEK;
        if (ahead > lead && ahead <= LONGEST_CLOCK_CHANGE_MINUTES) {
            lead = ahead;
        }
    }
    return (now + lead) % MINUTES_PER_WEEK;
}

static bool day_is_open(const hours_t *hours, int weekday, int minute)
{
    const day_hours_t *day = hours->days[weekday].given ? &hours->days[weekday] : &hours->daily;
    for (size_t i = 0; i < day->opening_count; i++) {
        if (minute >= day->openings[i].opens && minute < day->openings[i].closes) {
            return true;
        }
    }
    return false;
}

bool hours_are_open(const hours_t *hours, time_t moment)
{
    const int latest = latest_minute_of_week(moment);
    const int today = latest / MINUTES_PER_DAY, minute = latest % MINUTES_PER_DAY;
    const int yesterday = (today + DAYS_PER_WEEK - 1) % DAYS_PER_WEEK;
    return day_is_open(hours, today, minute) ||
           day_is_open(hours, yesterday, minute + MINUTES_PER_DAY);
}
