#include "engine/library/submitted_source.h"

// Far beyond the screen, and still small enough for the planner's floats.
static const float MAX_COORDINATE = 1e6f;

static bool draw(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    submitted_source_t *self = source;
    picture->repeat = !list_feed_take(&self->feed);
    if (!picture->repeat) {
        self->taken_at_s = time_s;
    }
    return list_feed_draw(&self->feed, picture, problem);
}

static bool close_source(void *source, bool keep, problem_t *problem)
{
    (void)source, (void)keep, (void)problem;
    return true;
}

static bool open_source(source_t *source, void *argument, const source_context_t *context,
                        problem_t *problem)
{
    static const source_ops_t OPS = { .draw = draw, .close = close_source };
    (void)problem;
    submitted_source_t *self = argument;
    list_feed_init(&self->feed, (list_feed_desc_t){ .context = context,
                                                    .frame_name = "a submitted list",
                                                    .timeout_s = self->timeout_s,
                                                    .timeout_name = "beamcade_set_timeout" });
    *source = (source_t){ .ops = &OPS, .self = self };
    return true;
}

source_desc_t submitted_source_describe(submitted_source_t *self, double timeout_s)
{
    self->timeout_s = timeout_s;
    return (source_desc_t){ .open = open_source, .argument = self, .ends = true, .artwork = true };
}

void submitted_source_free(submitted_source_t *self)
{
    list_feed_free(&self->feed);
    display_list_free(&self->list);
}

static bool check_line(const beamcade_line_t *line, size_t index, problem_t *problem)
{
    const float coordinates[] = { line->x0, line->y0, line->x1, line->y1 };
    for (size_t i = 0; i < COUNT_OF(coordinates); i++) {
        if (!(fabsf(coordinates[i]) <= MAX_COORDINATE)) {
            return FAIL(problem, "lines[%zu] has the coordinate %g; the screen is from -1 to 1",
                        index, coordinates[i]);
        }
    }
    if (isnan(line->red) || isnan(line->green) || isnan(line->blue)) {
        return FAIL(problem, "lines[%zu] has a colour that is not a number", index);
    }
    if (line->priority < PRIORITY_SCENERY || line->priority > PRIORITY_VITAL) {
        return FAIL(problem, "lines[%zu] has the priority %d; choose -1, 0 or 1", index,
                    line->priority);
    }
    return true;
}

static void add_line(display_list_t *list, const beamcade_line_t *line)
{
    const pen_t pen = { .colour = { clampf(line->red, 0, 1), clampf(line->green, 0, 1),
                                    clampf(line->blue, 0, 1) },
                        .priority = (int16_t)line->priority };
    display_list_add_line(list, (point_t){ line->x0, line->y0 }, (point_t){ line->x1, line->y1 },
                          pen);
}

bool submitted_source_send(submitted_source_t *self, const beamcade_line_t *lines, size_t count,
                           problem_t *problem)
{
    if (count > DISPLAY_LIST_MAX_SEGMENTS) {
        return FAIL(problem, "a list may have %d lines, and this one has %zu",
                    DISPLAY_LIST_MAX_SEGMENTS, count);
    }
    if (count > 0 && !lines) {
        return FAIL(problem, "`lines` is NULL, but `count` is %zu", count);
    }
    display_list_clear(&self->list);
    for (size_t i = 0; i < count; i++) {
        if (!check_line(&lines[i], i, problem)) {
            return false;
        }
        add_line(&self->list, &lines[i]);
    }
    if (self->list.overflowed) {
        return FAIL(problem, "out of memory for %zu lines", count);
    }
    reduction_t reduction;
    const bool live = self->feed.desc.context->live;
    if (live && !list_feed_reduce(&self->feed, &self->list, &reduction, problem)) {
        return false;
    }
    self->taken_at_s = INFINITY;
    list_feed_send(&self->feed, &self->list);
    return true;
}
