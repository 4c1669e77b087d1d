#include "engine/sources/rig_art.h"

art_t rig_art(const rig_t *rig)
{
    if (rig_traits(rig)->has_mirrors) {
        return (art_t){ .detail = rig->rate_hz < 30000 ? DETAIL_LEAN : DETAIL_PLAIN };
    }
    const bool is_rich = rig_blanks(rig) && rig->rate_hz >= 176400;
    return (art_t){ .detail = is_rich ? DETAIL_RICH : DETAIL_PLAIN };
}
