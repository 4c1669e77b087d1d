#include "vector/rig_kind.h"

static const rig_traits_t *const KINDS[RIG_KIND_COUNT] = {
    [RIG_SCOPE] = &SCOPE_TRAITS,
    [RIG_LASER] = &LASER_TRAITS,
    [RIG_MONITOR] = &MONITOR_TRAITS,
};

const rig_traits_t *rig_kind_traits(rig_kind_t kind)
{
    return KINDS[kind];
}

const char *rig_kind_name(rig_kind_t kind)
{
    return KINDS[kind]->name;
}
