// layer_keys.h: reads the keys that say what a layer draws and how it looks.
#pragma once

#include "engine/show/file/show_keys.h"

#define PARAM_PREFIX "param."

bool layer_key_set(show_t *show, layer_t *layer, show_key_t key, const ini_entry_t *entry,
                   problem_t *problem);

// Whether a key that the layer has had already may come again, to add to it.
bool layer_key_adds_more(const layer_t *layer, show_key_t key, const ini_entry_t *entry);
