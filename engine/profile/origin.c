#include "engine/profile/origin.h"

#include "engine/profile/values.h"

given_t origin_of_key(const profile_origin_t *origin, const char *name)
{
    const profile_key_t *key = profile_key_find(name), *joint = profile_key_joint(key);
    const given_t own = origin->given[profile_key_index(key)];
    const given_t jointly = joint ? origin->given[profile_key_index(joint)] : GIVEN_BY_NOBODY;
    return own > jointly ? own : jointly;
}

static void warn_of_table(const profile_origin_t *origin, const rig_t *rig,
                          const key_table_t *table, const reporter_t *reporter)
{
    problem_t names = { "" };
    size_t count = 0;
    for (const profile_key_t *key = table->keys; key->name; key++) {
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
               table->consequence, rig_kind_name(table->meant_for),
               rig_kind_name(table->meant_for));
    }
}

// A printed or saved scope holds every Z key, so only a changed value shows that Z was meant.
static void warn_of_missing_z(const rig_t *rig, const reporter_t *reporter)
{
    if (rig_blanks(rig)) {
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
    // The last table's warning, that nothing is guarded, matters most.
    for (size_t left = KEY_TABLE_COUNT; left > 0; left--) {
        warn_of_table(origin, rig, &KEY_TABLES[left - 1], reporter);
    }
    warn_of_missing_z(rig, reporter);
}
