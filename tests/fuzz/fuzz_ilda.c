#include <stdint.h>

#include "input/ilda.h"
#include "tests/fuzz/on_screen.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    animation_t animation = { 0 };
    problem_t problem;
    (size % 2 ? ilda_parse : ilda_parse_moves)((bytes_t){ (const char *)data, size }, "fuzz",
                                               &animation, &problem);
    fit_check_and_free(&animation);
    return 0;
}
