// surplus.h: sets aside most of a vast crowd of chains, so that ranking the rest takes a bounded
// time.
#pragma once

#include "vector/plan/rank/chains.h"

// Moves to the front the chains that are worth ranking, and sets `kept` to their number. That is
// all of them up to 12,000 small marks or about 800 long lines. Past that, the commonest kinds of
// chain are thinned, alike in every part of the screen, and what is rare or alone stays. Returns
// false if memory runs out.
bool surplus_set_aside(chains_t *chains, uint32_t *kept);
