// show_warnings.h: what a show file asks for that will have no effect.
#pragma once

#include "engine/show/file/show.h"

// For a show whose timing is settled.
void show_warn(const show_t *show, const reporter_t *reporter);
