// How long text takes to load in installed fonts, up to the limit of its length.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "input/drawing.h"
#include "input/text/text.h"
#include "tests/support/test.h"

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

// The helper's counts too.
static double processor_s(void)
{
    struct rusage own, helper;
    getrusage(RUSAGE_SELF, &own);
    getrusage(RUSAGE_CHILDREN, &helper);
    return seconds_of(own.ru_utime) + seconds_of(own.ru_stime) + seconds_of(helper.ru_utime) +
           seconds_of(helper.ru_stime);
}

static bool measure(const char *words, size_t repeats, const char *trace)
{
    char text[TEXT_MAX_BYTES + 1], *end = text;
    for (size_t i = 0; i < repeats; i++) {
        end = stpcpy(end, words);
    }
    drawing_options_t options = { .rig = test_rig("scope", "") };
    options.budget = reduce_budget(&options.rig);
    drawing_t drawing;
    problem_t problem;
    const double start_s = processor_s();
    if (!style_set(&options.style, STYLE_FONT, "sans-serif", &problem) ||
        !style_set(&options.style, STYLE_TRACE, trace, &problem) ||
        !style_set(&options.style, STYLE_WRAP, "60", &problem) ||
        !drawing_from_text(&drawing, text, &options, &(reporter_t){ 0 }, &problem)) {
        printf("FAILED: %s\n", problem.text);
        return false;
    }
    printf("%-7s %5zu bytes %5.2f s  %s\n", trace, strlen(text), processor_s() - start_s, words);
    drawing_free(&drawing);
    return true;
}

int main(void)
{
    const char *const phrases[] = { "欢迎光临激光图案展览", "مرحبا بالعالم " };
    const char *const traces[] = { "outline", "centre" };
    bool well = true;
    puts("Loading text in an installed font, in processor time:");
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        for (size_t k = 0; k < COUNT_OF(traces); k++) {
            well &= measure(phrases[i], 1, traces[k]);
            well &= measure(phrases[i], TEXT_MAX_BYTES / strlen(phrases[i]), traces[k]);
        }
    }
    return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
