#include "tests/support/svg_page.h"

animation_t svg_page_load(const char *text, svg_losses_t *losses)
{
    animation_t animation = { 0 };
    svg_losses_t unused;
    problem_t problem;
    if (!svg_parse(bytes_of(text), "a.svg", TRACE_BEST, &animation, losses ? losses : &unused,
                   &problem)) {
        fail_msg("%s", problem.text);
    }
    const transform_t flip = { .x_axis.x = 1, .y_axis.y = -1 };
    for (size_t i = 0; i < animation.count; i++) {
        display_list_transform(&animation.frames[i], 0, &flip, colour_grey(1));
    }
    return animation;
}

display_list_t svg_page_lines(const char *text, svg_losses_t *losses)
{
    animation_t animation = svg_page_load(text, losses);
    assert_true(animation.count == 1);
    display_list_t list = { 0 };
    display_list_append(&list, animation.frames);
    animation_free(&animation);
    return list;
}

void svg_assert_refused(const char *text, const char *part)
{
    animation_t animation = { 0 };
    problem_t problem;
    assert_false(
        svg_parse(bytes_of(text), "a.svg", TRACE_BEST, &animation, &(svg_losses_t){ 0 }, &problem));
    assert_contains(problem.text, "a.svg: ");
    assert_contains(problem.text, part);
}

colour_t svg_colour_at(const display_list_t *list, point_t p, float reach)
{
    colour_t colour = { 0 };
    for (size_t i = 0; i < list->count; i++) {
        const segment_t *line = &list->segments[i];
        const float distance = point_segment_distance(p, line->from, line->to);
        if (distance < reach) {
            reach = distance;
            colour = line->pen.colour;
        }
    }
    return colour;
}

size_t svg_count_strokes(const display_list_t *list)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        count += i == 0 || !point_equal(list->segments[i - 1].to, list->segments[i].from);
    }
    return count;
}
