// hours.h: a week of opening hours, by the clock on the wall.
#pragma once

#include <stdint.h>

#include "base/report.h"
#include "base/wall_clock.h"

enum { DAYS_PER_WEEK = 7, MINUTES_PER_DAY = 24 * 60, HOURS_MAX_OPENINGS = 8 };

// In minutes from a day's midnight. One that runs into the next day ends past MINUTES_PER_DAY.
typedef struct {
    int opens, closes;
} open_period_t;

typedef struct {
    bool given;
    open_period_t openings[HOURS_MAX_OPENINGS];
    size_t opening_count;
} day_hours_t;

// Zeroed hours are always closed.
typedef struct {
    day_hours_t days[DAYS_PER_WEEK]; // from Sunday, as in struct tm
    day_hours_t daily;               // for the days that are not given
} hours_t;

// Takes one line, such as "mon-fri, sun" = "10:00-12:00, 18:00-02:00". `days` is in lower case.
bool hours_add(hours_t *hours, const char *days, const char *times, problem_t *problem);

// In the local time zone. While the clocks repeat an hour, what has just opened stays open and what
// has just closed stays closed.
bool hours_are_open(const hours_t *hours, time_t moment);
