#include "engine/show/remote/text_jobs.h"

#include <string.h>

#include "base/letter_case.h"

static bool is_for(const text_job_t *job, const text_target_t *wanted)
{
    const text_target_t *target = &job->target;
    return same_word(target->layer, wanted->layer) && target->picture == wanted->picture;
}

bool text_jobs_add(text_jobs_t *jobs, const text_job_t *job, problem_t *problem)
{
    size_t place = 0;
    while (place < jobs->count && !is_for(&jobs->waiting[place], &job->target)) {
        place++;
    }
    if (place == MAX_TEXT_JOBS) {
        return FAIL(problem, "%d texts are already waiting to be set", MAX_TEXT_JOBS);
    }
    if (place == jobs->count) {
        jobs->count++;
    }
    jobs->waiting[place] = *job;
    return true;
}

void text_jobs_cancel(text_jobs_t *jobs, const text_target_t *target)
{
    size_t kept = 0;
    for (size_t i = 0; i < jobs->count; i++) {
        if (!is_for(&jobs->waiting[i], target)) {
            jobs->waiting[kept++] = jobs->waiting[i];
        }
    }
    jobs->count = kept;
    if (is_for(&jobs->current, target)) {
        jobs->is_current_wanted = false;
    }
}

bool text_jobs_begin(text_jobs_t *jobs)
{
    if (jobs->count == 0) {
        return false;
    }
    jobs->current = jobs->waiting[0];
    jobs->is_current_wanted = true;
    jobs->count--;
    memmove(jobs->waiting, jobs->waiting + 1, jobs->count * sizeof *jobs->waiting);
    return true;
}
