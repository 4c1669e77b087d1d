// Any bytes are refused or give finite segments, which any budget can be met with.
#include <assert.h>

#include "input/reduce.h"
#include "input/vec.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    animation_t animation = { 0 };
    problem_t problem;
    if (vec_parse((bytes_t){ (const char *)data, size }, "fuzz", &animation, &problem)) {
        display_list_t *frame = &animation.frames[0];
        reduction_t reduction;
        const size_t budget = 4 + size % 8;
        assert(reduce_list(frame, budget, &reduction, &problem) && frame->count <= budget);
        for (size_t i = 0; i < frame->count; i++) {
            assert(point_is_finite(frame->segments[i].from) &&
                   point_is_finite(frame->segments[i].to));
        }
    }
    animation_free(&animation);
    return 0;
}
