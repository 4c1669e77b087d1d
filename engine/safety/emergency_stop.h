// emergency_stop.h: stops, and clears the stop of, every laser that this user runs, in any program.
#pragma once

#include "output/sink_kinds.h"

// Darkens them and latches the stop. It reports what each program answers, and fails if a laser
// may still be lit or the stop is not latched. It takes 2 s at most.
bool emergency_stop(const reporter_t *reporter, problem_t *problem);

// Clears the stop; the lasers stay disarmed. `dacs` are laser DACs that were stopped while no
// program was using them. It fails, and the stop stays, while a DAC's switch is pressed.
bool emergency_stop_clear(const sink_spec_t *dacs, size_t dac_count, const reporter_t *reporter,
                          problem_t *problem);
