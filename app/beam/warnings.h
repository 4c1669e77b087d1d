// warnings.h: what a user must hear before a signal goes out.
#pragma once

#include "app/beam/outputs.h"

// Warns of negated laser colours, and the first time that this user opens a sound card, of noise.
void warn_about_station(const station_t *station, const reporter_t *reporter);
