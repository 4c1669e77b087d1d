// text_jobs.h: words that are waiting to be typeset. Each place has at most one job that waits, and
// one job of all is under way.
#pragma once

#include "engine/show/remote/osc_names.h"
#include "engine/show/remote/remote.h"

enum { TEXT_JOB_MAX_BYTES = 1000, MAX_TEXT_JOBS = 64 };

// Where the words will go.
typedef struct {
    char layer[SHOW_MAX_NAME_BYTES + 1];
    remote_place_t picture; // if `layer` is ""
} text_target_t;

typedef struct {
    text_target_t target;
    char words[TEXT_JOB_MAX_BYTES + 1];
    text_form_t form;
} text_job_t;

// A zeroed one is empty.
typedef struct {
    text_job_t waiting[MAX_TEXT_JOBS];
    size_t count;
    text_job_t current;
    bool is_current_wanted;
} text_jobs_t;

// The job under way goes on, or words that come faster than they are set would never be seen.
bool text_jobs_add(text_jobs_t *jobs, const text_job_t *job, problem_t *problem);

// Something newer has taken that place, so no earlier words may turn up there.
void text_jobs_cancel(text_jobs_t *jobs, const text_target_t *target);

// Makes the oldest job the current one, if there is any.
bool text_jobs_begin(text_jobs_t *jobs);
