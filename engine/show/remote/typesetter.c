#include "engine/show/remote/typesetter.h"

#include <stdlib.h>

#include "engine/sources/drawing_loader.h"

struct typesetting {
    text_job_t job;
    drawing_options_t options;
    typeset_t result;
    thread_t thread;
    atomic_bool has_one_owner; // whoever is the second to set it frees the struct
};

static void keep_warning(void *context, const char *text)
{
    problem_set(context, "%s", text);
}

static void set_text(typesetting_t *self)
{
    typeset_t *result = &self->result;
    const reporter_t warnings = { keep_warning, &result->problem };
    drawing_t *text = malloc(sizeof *text);
    problem_t problem = { "out of memory" };
    if (!text || !drawing_from_text(text, self->job.words, &self->options, &warnings, &problem)) {
        free(text);
        result->problem = problem;
        return;
    }
    result->text = text;
    if (!result->problem.text[0]) {
        result->problem = text->remark;
    }
}

static void let_go(typesetting_t *self)
{
    const bool is_last = atomic_exchange(&self->has_one_owner, true);
    if (is_last) {
        remote_text_free(self->result.text);
        free(self);
    }
}

static void work(void *argument)
{
    set_text(argument);
    let_go(argument);
}

typesetting_t *typesetting_start(const text_job_t *job, const rig_t *rig, problem_t *problem)
{
    typesetting_t *self = malloc(sizeof *self);
    if (!self) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    *self = (typesetting_t){ .job = *job, .options = drawing_options_for(rig, 0, true) };
    self->options.style = job->form.style;
    self->options.text_height = job->form.height;
    self->options.text_scrolls = job->form.scrolls;
    if (!thread_start(&self->thread, "osc-text", work, self, problem)) {
        free(self);
        return NULL;
    }
    return self;
}

bool typesetting_finish(typesetting_t *typesetting, typeset_t *result)
{
    if (!typesetting->has_one_owner) {
        return false;
    }
    thread_join(&typesetting->thread);
    *result = typesetting->result;
    free(typesetting);
    return true;
}

void typesetting_abandon(typesetting_t *typesetting)
{
    if (typesetting) {
        thread_detach(&typesetting->thread);
        let_go(typesetting);
    }
}
