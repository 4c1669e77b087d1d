#include "base/wall_clock.h"

#include <ctype.h>

time_t wall_clock_now(void)
{
    return time(NULL);
}

void wall_clock_load_zone(void)
{
    tzset();
}

struct tm wall_clock_local(time_t moment)
{
    struct tm local = { 0 };
    localtime_r(&moment, &local);
    return local;
}

double wall_clock_time_of_day_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const struct tm local = wall_clock_local(now.tv_sec);
    return local.tm_hour * 3600 + local.tm_min * 60 + local.tm_sec + (double)now.tv_nsec / 1e9;
}

static bool read_date_and_time(const char *text, struct tm *given)
{
    const char *rest = strptime(text, "%Y-%m-%d", given);
    if (!rest || (toupper((unsigned char)*rest) != 'T' && *rest != ' ')) {
        return false;
    }
    rest = strptime(rest + 1, "%H:%M", given);
    if (rest && *rest == ':') {
        rest = strptime(rest + 1, "%S", given);
    }
    return rest && !*rest;
}

bool local_time_parse(const char *text, time_t *moment, problem_t *problem)
{
    struct tm given = { .tm_isdst = -1 };
    if (!read_date_and_time(text, &given) || given.tm_year < 71) {
        return FAIL(problem, "\"%.40s\" is not a local time such as 2027-01-31T18:00", text);
    }
    struct tm found = given;
    *moment = mktime(&found);
    if (found.tm_mday != given.tm_mday || found.tm_hour != given.tm_hour ||
        found.tm_min != given.tm_min) {
        return FAIL(problem, "%.40s never happens here: the calendar or the clocks skip it", text);
    }
    return true;
}
