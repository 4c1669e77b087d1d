// warnings.h: what a user must hear before a signal goes out.
#pragma once

#include "engine/output.h"

// Warns of keys without effect, of negated laser colours, of an AC-coupled picture too large to
// hold still, and of the noise the first time that this user opens a sound card.
void warn_about_output(const output_t *output, const reporter_t *reporter);

// One of those: that an AC-coupled card has no room to hold its picture still.
void warn_about_centring(const rig_t *rig, const reporter_t *reporter);
