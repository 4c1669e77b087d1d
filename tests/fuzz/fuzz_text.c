#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "input/text.h"
#include "tests/fuzz/on_screen.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    animation_t animation = { 0 };
    problem_t problem;
    text_set(text, &(reporter_t){ 0 }, &animation, &(findings_t){ 0 }, &problem);
    fit_check_and_free(&animation);
    free(text);
    return 0;
}
