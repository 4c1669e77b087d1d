#include "engine/profile/origin.h"

#include "engine/profile/values.h"

given_t origin_of_key(const profile_origin_t *origin, const char *name)
{
    return origin->given[profile_key_index(profile_key_find(name))];
}

// Names the keys of one table, which is meant for rigs of the kind `owner`.
static void warn_of_table(const profile_origin_t *origin, const rig_t *rig,
                          const profile_key_t *table, rig_kind_t owner, const reporter_t *reporter)
{
    problem_t names = { "" };
    size_t count = 0;
    for (const profile_key_t *key = table; key->name; key++) {
        const bool given = origin->given[profile_key_index(key)] != GIVEN_BY_NOBODY;
        if (given && !profile_key_applies(key, rig)) {
            problem_list_add(&names, "%s", key->name);
            count++;
        }
    }
    if (count > 0) {
        report(reporter,
               "warning: %s %s no effect, because this rig is a %s%s; a %s's profile starts with "
               "base = %s",
               names.text, count == 1 ? "has" : "have", rig_kind_name(rig->kind),
               owner == RIG_LASER ? " and nothing is guarded" : "", rig_kind_name(owner),
               rig_kind_name(owner));
    }
}

// A printed or saved scope holds every Z key, so only a changed value shows that Z was meant.
static void warn_of_missing_z(const rig_t *rig, const reporter_t *reporter)
{
    if (rig->kind != RIG_SCOPE || rig_has_signal(rig, SIGNAL_Z)) {
        return;
    }
    problem_t names = { "" };
    size_t count = 0;
    for (const profile_key_t *key = SCOPE_KEYS; key->name; key++) {
        if (profile_key_is_for_z(key) && !profile_value_is_initial(rig, key)) {
            problem_list_add(&names, "%s", key->name);
            count++;
        }
    }
    if (count > 0) {
        report(reporter,
               "warning: %s %s no effect, because this scope has no z channel; add z to channels, "
               "or start from base = scope-z",
               names.text, count == 1 ? "has" : "have");
    }
}

void origin_warn_of_unused_keys(const profile_origin_t *origin, const rig_t *rig,
                                const reporter_t *reporter)
{
    warn_of_table(origin, rig, LASER_KEYS, RIG_LASER, reporter);
    warn_of_table(origin, rig, SCOPE_KEYS, RIG_SCOPE, reporter);
    warn_of_missing_z(rig, reporter);
}
