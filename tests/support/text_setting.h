// text_setting.h: sets text for a test. `choices` are spelled "font=serif,wrap=9".
#pragma once

#include "input/findings.h"
#include "tests/support/art.h"

typedef struct {
    display_list_t lines; // the caller frees them
    news_t news;
    findings_t findings;
    problem_t problem;
} text_setting_t;

bool try_setting(text_setting_t *setting, const char *text, const char *choices);

// These fail the test if the text is refused or a character is missing.
display_list_t lines_of_text(const char *text, const char *choices);
box_t bounds_of_text(const char *text, const char *choices);
bool set_alike(const char *text, const char *other, const char *choices);

void assert_setting_refused(const char *text, const char *choices, const char *reason);
