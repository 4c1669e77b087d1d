// The first byte chooses the style. Text that the stroke font lacks goes to beamcade-text.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "input/text/text.h"
#include "tests/fuzz/on_screen.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    style_t style = { .wrap_characters = data[0] % 16 };
    problem_t problem;
    if (data[0] >= 0xe0) {
        style_set(&style, STYLE_FONT, "serif", &problem);
    }
    char *text = strndup((const char *)data + 1, size - 1);
    animation_t animation = { 0 };
    if (!text_set(text, &style, &(reporter_t){ 0 }, &animation, &(findings_t){ 0 }, &problem) &&
        strstr(problem.text, "crashed")) {
        abort();
    }
    fit_check_and_free(&animation);
    free(text);
    return 0;
}
