// real_loop.c: delays and lags of a signal that repeats.
#include <stdlib.h>

#include "tests/support/real_parts.h"
#include "tests/support/test.h"

loop_t loop_make(size_t count, double step_s)
{
    assert_true(count > 0);
    const loop_t loop = { calloc(count, sizeof *loop.values), count, step_s };
    assert_non_null(loop.values);
    return loop;
}

double loop_at(const loop_t *loop, ptrdiff_t index)
{
    const ptrdiff_t count = (ptrdiff_t)loop->count;
    if (index >= 0 && index < count) {
        return loop->values[index];
    }
    return loop->values[(index % count + count) % count];
}

void loop_delay(loop_t *loop, double delay_s)
{
    const double steps = delay_s / loop->step_s;
    const ptrdiff_t whole = (ptrdiff_t)floor(steps);
    const double share = steps - (double)whole;
    const loop_t late = loop_make(loop->count, loop->step_s);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)loop->count; i++) {
        const double near = loop_at(loop, i - whole), far = loop_at(loop, i - whole - 1);
        late.values[i] = near + share * (far - near);
    }
    free(loop->values);
    *loop = late;
}

void loop_smooth(loop_t *loop, double time_constant_s)
{
    if (time_constant_s <= 0) {
        return;
    }
    const double taken = -expm1(-loop->step_s / time_constant_s);
    double level = 0;
    for (size_t i = 0; i < loop->count; i++) {
        level += taken * (loop->values[i] - level);
    }
    // Every earlier repeat has left the same, faded once more: a geometric series.
    level /= -expm1(-(double)loop->count * loop->step_s / time_constant_s);
    for (size_t i = 0; i < loop->count; i++) {
        level += taken * (loop->values[i] - level);
        loop->values[i] = level;
    }
}
