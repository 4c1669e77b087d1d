#include "tests/support/spice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void spice_run(sandbox_t *box, const char *netlist)
{
    if (sandbox_run(box, "ngspice -b \"$ROOT/%s\"", netlist) != 0) {
        fail_msg("ngspice failed on %s:\n%s", netlist, box->output);
    }
}

double spice_measurement(const sandbox_t *box, const char *name)
{
    char start[128];
    const int length = snprintf(start, sizeof start, "\n%s", name);
    for (const char *at = strstr(box->output, start); at; at = strstr(at + 1, start)) {
        const char *equals = at + length + strspn(at + length, " ");
        if (*equals == '=') {
            char *end = NULL;
            const double value = strtod(equals + 1, &end);
            if (end != equals + 1) {
                return value;
            }
        }
    }
    fail_msg("ngspice did not measure %s:\n%s", name, box->output);
    return NAN;
}
