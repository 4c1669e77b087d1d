// dac_pair.h: a fixture for running the real program against two healthy stand-in DACs on loopback.
#pragma once

#include "tests/support/sandbox.h"
#include "tests/support/standin.h"

typedef struct {
    void *sandbox; // it holds square.vec and line.vec
    standin_t *etherdream, *idn;
} dac_pair_t;

int dac_pair_setup(void **state);
int dac_pair_teardown(void **state);

#define DAC_PAIR_TEST(test) cmocka_unit_test_setup_teardown(test, dac_pair_setup, dac_pair_teardown)
