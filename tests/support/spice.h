// spice.h: simulates a circuit from hardware/ with ngspice and reads what it measured.
#pragma once

#include "tests/support/sandbox.h"

// Runs a netlist, given by its path in the checkout. The test fails if ngspice does.
void spice_run(sandbox_t *box, const char *netlist);

// The result of the `meas` or `print` called `name`, in lower case, from the last run. The test
// fails if there is none.
double spice_measurement(const sandbox_t *box, const char *name);
