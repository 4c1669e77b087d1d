#include <stdint.h>

#include "input/ilda.h"
#include "tests/fuzz/on_screen.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    animation_t animation = { 0 };
    problem_t problem;
    const ilda_options_t options = { .all_moves = size % 2 == 0 };
    ilda_parse((bytes_t){ (const char *)data, size }, "fuzz", options, &animation, &problem);
    fit_check_and_free(&animation);
    return 0;
}
