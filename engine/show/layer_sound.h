// layer_sound.h: the sound of a show's films and the music of its scripts, which fade with their
// layers and items. It is for the beam thread.
#pragma once

#include "engine/show/loaded_show.h"

// Call it after the picture has been drawn. In a refresh without this call the films are silent.
// Fails only if memory runs out.
bool layer_sounds_play(const loaded_show_t *loaded, const sound_moment_t *moment,
                       problem_t *problem);
