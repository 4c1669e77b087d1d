// progress.h: tells how far a long job has got, and how long the rest will take.
#pragma once

#include "base/report.h"

// Set the first three; the rest start at zero. A job of under two seconds says nothing.
typedef struct {
    reporter_t lines;  // gets ever rarer lines, in the end one every two minutes
    reporter_t status; // if it is not silent, it gets several a second instead, and at last ""
    double started_s;  // by the clock that gives `now_s`

    double told_s; // since the start; 0 while nothing has been said
} progress_t;

// For a job that starts now. A terminal gets one line that is rewritten, and anything else `lines`.
progress_t progress_on_console(reporter_t lines);

// The job has done `done_s` of `length_s` seconds of signal. The length is 0 if it is unknown.
// The time left assumes the mean pace so far.
void progress_update(progress_t *progress, double now_s, double done_s, double length_s);

void progress_end(progress_t *progress, double now_s, bool completed);
