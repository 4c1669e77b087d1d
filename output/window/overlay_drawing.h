// overlay_drawing.h: draws an overlay's panels and shapes over the window's picture.
#pragma once

#include "output/phosphor/lettering.h"
#include "output/window/view_keys.h"
#include "output/window/window.h"

// Whether overlay_draw would draw nothing.
bool overlay_is_empty(const overlay_t *overlay, const view_state_t *state);

// `keys_only` is as in window_desc_t.
void overlay_draw(const lettering_t *lettering, const overlay_t *overlay, const view_state_t *state,
                  bool keys_only);
