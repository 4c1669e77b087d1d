#include "base/progress.h"

#include <math.h>

#include "base/clock.h"
#include "base/log.h"

static const double FIRST_S = 2, STATUS_GAP_S = 0.25, LONGEST_GAP_S = 120;

progress_t progress_on_console(reporter_t lines)
{
    return (progress_t){ lines, console_status_reporter(), .started_s = clock_now_s() };
}

// No finer than an estimate deserves.
static problem_t describe_duration(double duration_s)
{
    problem_t words;
    const double minutes = round(duration_s / 60);
    if (duration_s < 100) {
        problem_set(&words, "%.0f s", fmax(1, round(duration_s)));
    } else if (minutes < 100) {
        problem_set(&words, "%.0f min", minutes);
    } else {
        problem_set(&words, "%.0f h %.0f min", floor(minutes / 60), fmod(minutes, 60));
    }
    return words;
}

static bool is_due(const progress_t *progress, double elapsed_s)
{
    const double line_gap_s = fmin(fmax(progress->told_s / 2, FIRST_S), LONGEST_GAP_S);
    const double gap_s = progress->status.say ? STATUS_GAP_S : line_gap_s;
    return elapsed_s >= FIRST_S && elapsed_s >= progress->told_s + gap_s;
}

void progress_update(progress_t *progress, double now_s, double done_s, double length_s)
{
    const double elapsed_s = now_s - progress->started_s;
    if (!is_due(progress, elapsed_s)) {
        return;
    }
    progress->told_s = elapsed_s;
    const reporter_t *out = progress->status.say ? &progress->status : &progress->lines;
    if (done_s <= 0 || done_s >= length_s) {
        report(out, "%.1f s so far", done_s);
        return;
    }
    const problem_t left = describe_duration(elapsed_s * (length_s - done_s) / done_s);
    report(out, "%.0f%%: %.1f of %.10g s, about %s left", floor(100 * done_s / length_s), done_s,
           round(10 * length_s) / 10, left.text);
}

void progress_end(progress_t *progress, double now_s, bool completed)
{
    if (progress->told_s == 0) {
        return;
    }
    report(&progress->status, "%s", "");
    if (completed) {
        const problem_t taken = describe_duration(now_s - progress->started_s);
        report(&progress->lines, "100%%: that took %s", taken.text);
    }
}
