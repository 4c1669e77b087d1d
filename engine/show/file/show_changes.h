// show_changes.h: compares two versions of a show, in what a reload cannot change.
#pragma once

#include "engine/show/file/show.h"

bool show_has_same_outputs(const show_t *show, const show_t *other);
bool show_has_same_osc(const show_t *show, const show_t *other);
bool show_has_stream(const show_t *show);
