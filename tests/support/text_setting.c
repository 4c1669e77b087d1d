#include "tests/support/text_setting.h"

#include <stdio.h>
#include <string.h>

#include "input/text/text.h"

bool try_setting(text_setting_t *setting, const char *text, const char *choices)
{
    *setting = (text_setting_t){ 0 };
    style_t style = { 0 };
    char name[16], value[64];
    for (int used; sscanf(choices, "%15[^=]=%63[^,]%n", name, value, &used) == 2;) {
        assert_true(style_set_named(&style, name, value, &setting->problem));
        choices += used + (choices[used] == ',');
    }
    const reporter_t reporter = news_reporter(&setting->news);
    animation_t animation = { 0 };
    const bool set =
        text_set(text, &style, &reporter, &animation, &setting->findings, &setting->problem);
    if (set) {
        display_list_append(&setting->lines, &animation.frames[0]);
    }
    animation_free(&animation);
    return set;
}

display_list_t lines_of_text(const char *text, const char *choices)
{
    text_setting_t setting;
    if (!try_setting(&setting, text, choices)) {
        fail_msg("%s", setting.problem.text);
    }
    assert_string_equal(setting.news.text, "");
    return setting.lines;
}

box_t bounds_of_text(const char *text, const char *choices)
{
    display_list_t lines = lines_of_text(text, choices);
    const box_t bounds = list_bounds(&lines);
    display_list_free(&lines);
    return bounds;
}

bool set_alike(const char *text, const char *other, const char *choices)
{
    display_list_t first = lines_of_text(text, choices), second = lines_of_text(other, choices);
    const bool alike = lists_equal(&first, &second);
    display_list_free(&first);
    display_list_free(&second);
    return alike;
}

void assert_setting_refused(const char *text, const char *choices, const char *reason)
{
    text_setting_t setting;
    assert_false(try_setting(&setting, text, choices));
    assert_contains(setting.problem.text, reason);
}
