#include "engine/calibrate/target.h"

#include <string.h>

#include "base/file_info.h"
#include "engine/profile/profile.h"
#include "engine/profile/saved.h"
#include "engine/profile/values.h"
#include "vector/laser/keep_out.h"

// The guard's limits, besides the zones.
typedef struct {
    const char *name;
    bool higher_is_stricter;
    bool has_step; // calibration sets it, so what was tried is what is saved
} guard_limit_t;

// A joint key comes before its axes, so that what holds for both is said once.
static const guard_limit_t LIMITS[] = {
    { .name = "max_power" },
    { .name = "max_range" },
    { .name = "max_strain" },
    { .name = "still_size", .higher_is_stricter = true },
    { .name = "still_ms" },
    { .name = "keep_out_margin", .higher_is_stricter = true },
    { .name = "scanner_speed", .has_step = true },
    { .name = "x_scanner_speed", .has_step = true },
    { .name = "y_scanner_speed", .has_step = true },
    { .name = "scanner_accel", .has_step = true },
    { .name = "x_scanner_accel", .has_step = true },
    { .name = "y_scanner_accel", .has_step = true },
};

// What places the beam and sets its power, besides the limits.
// clang-format off
static const char *const SETUP_KEYS[] = {
    "size", "flip_x", "flip_y", "swap_xy", "x_gain", "y_gain", "x_offset", "y_offset", "channels",
    "device", "z_gain", "z_offset", "z_invert",
    "top_left", "top_right", "bottom_right", "bottom_left",
    "pincushion_x", "pincushion_y", "rotation_deg",
    "red_threshold", "red_gain", "red_gamma", "green_threshold", "green_gain", "green_gamma",
    "blue_threshold", "blue_gain", "blue_gamma", "substitute_colours",
};
// clang-format on

static float limit_of(const rig_t *rig, const guard_limit_t *limit)
{
    return profile_number(rig, profile_key_find(limit->name));
}

static void set_limit(rig_t *rig, const guard_limit_t *limit, float value)
{
    profile_set_number(rig, profile_key_find(limit->name), value);
}

static bool is_stricter(const guard_limit_t *limit, float value, float other)
{
    return limit->higher_is_stricter ? value > other : value < other;
}

// How many of the zones of `laser` are not in `other`.
static size_t count_own_zones(const laser_rig_t *laser, const laser_rig_t *other)
{
    size_t count = 0;
    for (size_t i = 0; i < laser->keep_out_count; i++) {
        count += !keep_out_has(other, &laser->keep_out[i]);
    }
    return count;
}

static const char *zones_word(size_t count)
{
    return count == 1 ? "keep_out zone" : "keep_out zones";
}

static bool carry_zones(const target_t *target, laser_rig_t *laser, const reporter_t *reporter,
                        problem_t *problem)
{
    // The old ones come first, so that they keep their numbers.
    laser_rig_t joined = target->old.laser;
    if (!keep_out_add_zones(&joined, laser)) {
        return FAIL(problem,
                    "with those of %s there would be more than %d keep_out zones; remove some, or "
                    "--save under another name",
                    target->path, KEEP_OUT_MAX_ZONES);
    }
    const size_t carried = count_own_zones(&joined, laser);
    if (carried > 0) {
        report(reporter, "keeping %zu %s from %s", carried, zones_word(carried), target->path);
    }
    memcpy(laser->keep_out, joined.keep_out, sizeof laser->keep_out);
    laser->keep_out_count = joined.keep_out_count;
    return true;
}

static void carry_limit(target_t *target, const guard_limit_t *limit, given_t given, rig_t *rig,
                        const reporter_t *reporter)
{
    const float old = limit_of(&target->old, limit), own = limit_of(rig, limit);
    if (is_stricter(limit, old, own)) {
        set_limit(rig, limit, old);
        set_limit(&target->limits, limit, old);
        report(reporter, "keeping %s = %g from %s", limit->name, old, target->path);
    } else if (old != own && given == GIVEN_BY_NOBODY && !limit->has_step) {
        set_limit(&target->limits, limit, old);
        report(reporter, "keeping %s = %g from %s, but calibrating with %g", limit->name, old,
               target->path, own);
    }
}

// Whether it is a joint key whose axes have to be carried one by one.
static bool has_unlike_axes(const target_t *target, const guard_limit_t *limit, const rig_t *rig,
                            const profile_origin_t *origin)
{
    const profile_key_t *key = profile_key_find(limit->name);
    if (key->role != KEY_JOINT) {
        return false;
    }
    for (const profile_key_t *axis = profile_key_next_part(key, NULL); axis;
         axis = profile_key_next_part(key, axis)) {
        if (origin_of_key(origin, axis->name) == GIVEN_DIRECTLY) {
            return true;
        }
    }
    return !profile_key_describes(key, rig, &target->old);
}

static bool carry_over(target_t *target, const profile_origin_t *old_origin, rig_t *rig,
                       const profile_origin_t *origin, const reporter_t *reporter,
                       problem_t *problem)
{
    if (!carry_zones(target, &rig->laser, reporter, problem)) {
        return false;
    }
    for (const guard_limit_t *limit = LIMITS; limit < LIMITS + COUNT_OF(LIMITS); limit++) {
        // A profile that lacks only `base = laser` still means the limits that it gives.
        const bool meant = rig_traits(&target->old)->hazardous ||
                           origin_of_key(old_origin, limit->name) != GIVEN_BY_NOBODY;
        const given_t given = origin_of_key(origin, limit->name);
        if (meant && given != GIVEN_DIRECTLY && !has_unlike_axes(target, limit, rig, origin)) {
            carry_limit(target, limit, given, rig, reporter);
        }
    }
    if (!profile_check(rig, problem)) {
        return FAIL(problem, "with the limits of %s, %s", target->path, problem->text);
    }
    return true;
}

static void read_old_default(target_t *target, rig_kind_t kind)
{
    const char *name = profile_default_name(kind);
    if (profile_shipped(name)) {
        return;
    }
    problem_t unreadable;
    const bool read = profile_load(&target->old_default, name, &unreadable);
    target->old_default_state = read ? OLD_DEFAULT_READ : OLD_DEFAULT_UNREADABLE;
}

// A pipe or a device holds no profile. What cannot be looked at may.
static bool may_hold_profile(const char *path)
{
    const file_kind_t kind = file_info_of(path).kind;
    return kind != FILE_MISSING && kind != FILE_FOLDER && kind != FILE_OTHER;
}

bool target_open(target_t *target, const char *name, rig_t *rig, const profile_origin_t *origin,
                 const reporter_t *reporter, problem_t *problem)
{
    *target = (target_t){ .name = name, .limits = *rig };
    if (!profile_save_path(name, false, target->path, problem)) {
        return false;
    }
    if (rig_traits(rig)->hazardous) {
        read_old_default(target, rig->kind);
    }
    target->replaces = may_hold_profile(target->path);
    if (!target->replaces) {
        return true;
    }
    profile_origin_t old_origin;
    if (!profile_load_with_origin(&target->old, &old_origin, target->path, problem)) {
        return FAIL(problem,
                    "%s is not replaced, because its zones and limits cannot be read; mend it, "
                    "move it away, or --save under another name. %s",
                    target->path, problem->text);
    }
    if (rig_traits(rig)->hazardous) {
        return carry_over(target, &old_origin, rig, origin, reporter, problem);
    }
    if (rig_traits(&target->old)->hazardous) {
        return FAIL(problem,
                    "%s is a laser's profile, and a %s's would drop its zones and limits; give it "
                    "as --profile too, or --save under another name",
                    target->path, rig_kind_name(rig->kind));
    }
    return true;
}

bool target_carry_setup(const target_t *target, rig_t *rig, const profile_origin_t *origin,
                        const reporter_t *reporter, problem_t *problem)
{
    if (!target->replaces || target->old.kind != rig->kind) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(SETUP_KEYS); i++) {
        const profile_key_t *key = profile_key_find(SETUP_KEYS[i]);
        const value_text_t old = profile_value_text(&target->old, key);
        const value_text_t own = profile_value_text(rig, key);
        if (strcmp(old.text, own.text) == 0 ||
            origin_of_key(origin, key->name) != GIVEN_BY_NOBODY) {
            continue;
        }
        if (!profile_value_parse(rig, key, old.text, problem)) {
            return false;
        }
        report(reporter, "keeping %s = %s from %s", key->name, old.text, target->path);
    }
    if (!profile_check(rig, problem)) {
        return FAIL(problem, "with the settings of %s, %s", target->path, problem->text);
    }
    return true;
}

static rig_t as_saved(const target_t *target, const rig_t *rig)
{
    rig_t saved = *rig;
    for (const guard_limit_t *limit = LIMITS; limit < LIMITS + COUNT_OF(LIMITS); limit++) {
        if (!limit->has_step) {
            set_limit(&saved, limit, limit_of(&target->limits, limit));
        }
    }
    return saved;
}

static void report_change(const profile_key_t *key, const rig_t *old, const rig_t *saved,
                          const reporter_t *reporter)
{
    if (key->type == KEY_ZONE) {
        const size_t added = count_own_zones(&saved->laser, &old->laser);
        report(reporter, "  %zu more %s", added, zones_word(added));
        return;
    }
    const value_text_t before = profile_value_text(old, key);
    const value_text_t after = profile_value_text(saved, key);
    report(reporter, "  %s: from %s to %s", key->name, before.text[0] ? before.text : "none",
           after.text[0] ? after.text : "none");
}

void target_report_changes(const target_t *target, const rig_t *rig, const reporter_t *reporter)
{
    if (!target->replaces) {
        return;
    }
    const rig_t saved = as_saved(target, rig);
    const profile_key_t *key = profile_next_difference(&saved, &target->old, NULL);
    report(reporter, "saving will replace %s, %s", target->path,
           key ? "with these changes:" : "with no change so far");
    for (; key; key = profile_next_difference(&saved, &target->old, key)) {
        report_change(key, &target->old, &saved, reporter);
    }
}

void target_warn_of_default(const target_t *target, const rig_t *rig, const reporter_t *reporter)
{
    if (target->old_default_state == OLD_DEFAULT_UNREADABLE) {
        report(reporter,
               "warning: the default laser cannot be read; if %s replaces it, runs without "
               "--profile lose any zones and limits that it has",
               target->name);
    }
    if (target->old_default_state != OLD_DEFAULT_READ) {
        return;
    }
    const rig_t saved = as_saved(target, rig), *old = &target->old_default;
    problem_t lost = { "" };
    const size_t zones = count_own_zones(&old->laser, &saved.laser);
    if (zones > 0) {
        problem_set(&lost, "%zu %s", zones, zones_word(zones));
    }
    for (const guard_limit_t *limit = LIMITS; limit < LIMITS + COUNT_OF(LIMITS); limit++) {
        if (profile_key_describes(profile_key_find(limit->name), old, &saved) &&
            is_stricter(limit, limit_of(old, limit), limit_of(&saved, limit))) {
            problem_list_add(&lost, "%s = %g", limit->name, limit_of(old, limit));
        }
    }
    if (lost.text[0]) {
        report(reporter,
               "warning: if %s becomes the default, runs without --profile lose the old default's "
               "%s",
               target->name, lost.text);
    }
}

// A calibration takes long enough for someone to add a zone in an editor meanwhile.
static bool changed_meanwhile(const target_t *target)
{
    if (!may_hold_profile(target->path)) {
        return false;
    }
    rig_t now;
    problem_t unreadable;
    if (!target->replaces || !profile_load(&now, target->path, &unreadable)) {
        return true;
    }
    return profile_next_difference(&now, &target->old, NULL) != NULL;
}

bool target_save(const target_t *target, const rig_t *rig, bool as_default,
                 const reporter_t *reporter, problem_t *problem)
{
    if (changed_meanwhile(target)) {
        report(reporter,
               "warning: %s changed during the calibration, and only its .bak will have those "
               "changes; copy any zones and limits from there",
               target->path);
    }
    const rig_t saved = as_saved(target, rig);
    return profile_save(&saved, target->name, as_default, reporter, problem);
}
