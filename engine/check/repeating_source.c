#include "engine/check/repeating_source.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

static bool keep_copy(repeating_source_t *self, const picture_t *picture, problem_t *problem)
{
    if (!ARRAY_RESERVE(self->start, self->start_capacity, self->start_count + 1)) {
        return FAIL(problem, "out of memory");
    }
    picture_t *copy = &self->start[self->start_count++];
    *copy = *picture;
    copy->list = (display_list_t){ 0 };
    display_list_append(&copy->list, &picture->list);
    if (picture->samples) {
        const size_t bytes = picture->sample_count * sizeof(beam_sample_t);
        void *samples = malloc(bytes);
        copy->samples = samples;
        if (!samples) {
            return FAIL(problem, "out of memory");
        }
        memcpy(samples, picture->samples, bytes);
    }
    if (copy->list.overflowed) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

static bool draw_again(repeating_source_t *self, double time_s, picture_t *picture,
                       problem_t *problem)
{
    const bool enough = time_s >= self->least_s && self->refreshes > self->least_refreshes;
    if (enough || self->start_count == 0) {
        picture->ended = true;
        return true;
    }
    const picture_t *copy = &self->start[self->next];
    self->next = (self->next + 1) % self->start_count;
    display_list_t list = picture->list;
    display_list_clear(&list);
    display_list_append(&list, &copy->list);
    *picture = *copy;
    picture->list = list;
    if (list.overflowed) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

static bool draw(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    repeating_source_t *self = source;
    self->refreshes++;
    if (self->passed) {
        return draw_again(self, time_s, picture, problem);
    }
    if (!self->source.ops->draw(self->source.self, time_s, picture, problem)) {
        return false;
    }
    if (picture->ended) {
        self->passed = true;
        self->pass_s = time_s;
        return draw_again(self, time_s, picture, problem);
    }
    self->source_frames += !picture->repeat;
    if (time_s < self->least_s) {
        return keep_copy(self, picture, problem);
    }
    return true;
}

static bool close_source(void *source, bool keep, problem_t *problem)
{
    repeating_source_t *self = source;
    for (size_t i = 0; i < self->start_count; i++) {
        display_list_free(&self->start[i].list);
        free((void *)self->start[i].samples);
    }
    free(self->start);
    return self->source.ops->close(self->source.self, keep, problem);
}

static bool open_source(source_t *source, void *argument, const source_context_t *context,
                        problem_t *problem)
{
    static const source_ops_t OPS = { .draw = draw, .close = close_source };
    repeating_source_t *self = argument;
    const bool opened = self->inner.open(&self->source, self->inner.argument, context, problem);
    *source = (source_t){ .ops = &OPS, .self = self, .length_s = self->source.length_s };
    return opened;
}

source_desc_t repeating_source_describe(repeating_source_t *self)
{
    source_desc_t desc = self->inner;
    desc.open = open_source;
    desc.argument = self;
    return desc;
}
