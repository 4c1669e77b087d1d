#include "tests/support/dac_pair.h"

#include <stdlib.h>

int dac_pair_setup(void **state)
{
    dac_pair_t *pair = calloc(1, sizeof *pair);
    assert_non_null(pair);
    *state = pair;
    sandbox_setup(&pair->sandbox);
    pair->etherdream = etherdream_standin((standin_knobs_t){ 0 });
    pair->idn = idn_standin((standin_knobs_t){ 0 });
    write_text("square.vec", "-.5 -.5 .5 -.5\n.5 -.5 .5 .5\n.5 .5 -.5 .5\n-.5 .5 -.5 -.5\n");
    write_text("line.vec", "-.5 -.2 .5 .3\n");
    return 0;
}

int dac_pair_teardown(void **state)
{
    dac_pair_t *pair = *state;
    const int result = sandbox_teardown(&pair->sandbox);
    standin_free(pair->etherdream);
    standin_free(pair->idn);
    free(pair);
    return result;
}
