// layer_ranks.h: makes one ranking of those of a picture's layers. The tiers that are spared come
// first. Within each priority the layers get equal time, so the heaviest are thinned first.
// Those of these functions that can fail return false if memory runs out.
#pragma once

#include "vector/plan/layers.h"

// Gives one rank to each priority of the thinned tier. `list` is the layers' list, or made from it.
bool layers_rank_by_priority(layers_t *layers, const display_list_t *list);

// Ranks the layers' list. `desc.pasts` only says whether the layers' own are to be used.
bool layers_rank(layers_t *layers, ranking_desc_t desc);

// A layer that has been whole is not ranked in parts until that is needed. Returns whether keeping
// `kept` ranks would drop such a layer, in which case the picture is to be ranked again.
bool layers_need_parts(layers_t *layers, size_t kept);

// Has all the layers of this picture ranked in parts.
void layers_want_parts(layers_t *layers);

// As ranking_spread, for the layers that have just been ranked. `changed` is whether any were.
bool layers_spread(layers_t *layers, size_t *kept, bool *changed);
