#include "engine/profile/profile.h"

#include <stdlib.h>
#include <string.h>

#include "base/file_info.h"
#include "base/ini_file.h"
#include "base/letter_case.h"
#include "base/paths.h"
#include "engine/profile/saved.h"
#include "engine/profile/shipped.h"
#include "engine/profile/values.h"

enum { MAX_BASE_DEPTH = PROFILE_MAX_FILES, MIN_FRAME_SAMPLES = 32 };

typedef struct {
    rig_t *rig;
    profile_origin_t *origin; // may be NULL
    const char *path;
    const char *text;
    size_t size;
    bool is_file; // and not a shipped profile
    int depth;
    char base[PATH_MAX];
    int base_line; // 0 unless the base is named outright
    bool has_key;
    bool seen[PROFILE_MAX_KEYS];
} profile_loading_t;

static bool load_named(rig_t *rig, profile_origin_t *origin, const char *name, int depth,
                       problem_t *problem);

bool profile_is_path(const char *name)
{
    return strchr(name, '/') || path_has_ending(name, ".ini");
}

const char *profile_shipped(const char *name)
{
    const shipped_profile_t *shipped = SHIPPED_PROFILES;
    while (shipped->name && !same_word(shipped->name, name)) {
        shipped++;
    }
    return shipped->text;
}

bool profile_can_set(const char *key)
{
    return profile_key_find(key) || same_word(key, "refresh");
}

bool profile_set(rig_t *rig, const char *key, const char *value, problem_t *problem)
{
    const bool both_ends = same_word(key, "refresh");
    const profile_key_t *found = profile_key_find(both_ends ? "refresh_min" : key);
    if (!found) {
        return FAIL(problem, "\"%.40s\" is not a profile key; `beamcade profiles NAME` shows them",
                    key);
    }
    if (!profile_value_parse(rig, found, value, problem)) {
        return FAIL(problem, "%s: %s", key, problem->text);
    }
    if (both_ends) {
        rig->refresh_max_hz = rig->refresh_min_hz;
    }
    return true;
}

static void note_given(profile_origin_t *origin, const char *name, given_t given)
{
    if (same_word(name, "refresh")) {
        origin->given[profile_key_index(profile_key_find("refresh_min"))] = given;
        name = "refresh_max";
    }
    origin->given[profile_key_index(profile_key_find(name))] = given;
}

bool profile_set_with_origin(rig_t *rig, profile_origin_t *origin, const char *key,
                             const char *value, problem_t *problem)
{
    if (!profile_set(rig, key, value, problem)) {
        return false;
    }
    note_given(origin, key, GIVEN_DIRECTLY);
    return true;
}

static bool is_key_of_file(const char *word)
{
    return profile_can_set(word) || strcmp(word, "base") == 0;
}

// The first pass. With no base, a profile starts from the shipped one of its kind.
static bool find_base(void *context, const ini_entry_t *entry, problem_t *problem)
{
    profile_loading_t *loading = context;
    if (!entry->key) {
        return ini_check_section_name(entry->section, is_key_of_file, problem);
    }
    loading->has_key = true;
    if (strcmp(entry->key, "base") == 0) {
        if (loading->base_line) {
            return FAIL(problem, "base is set twice; keep one of the two lines");
        }
        loading->base_line = entry->line;
        if (profile_is_path(entry->value)) {
            return path_beside(loading->path, entry->value, loading->base, problem);
        }
        snprintf(loading->base, sizeof loading->base, "%s", entry->words);
        if (!entry->words[0]) {
            return FAIL(problem, "base needs the name of a profile");
        }
        return true;
    }
    if (strcmp(entry->key, "kind") == 0 && !loading->base[0] &&
        !same_word(entry->words, loading->path) && profile_shipped(entry->words)) {
        snprintf(loading->base, sizeof loading->base, "%s", entry->words);
    }
    return true;
}

// Within one file an axis's key wins over the joint key, whichever comes first.
static void restore_axes(const profile_loading_t *loading, const profile_key_t *joint,
                         const rig_t *before)
{
    for (const profile_key_t *axis = profile_key_next_part(joint, NULL); axis;
         axis = profile_key_next_part(joint, axis)) {
        if (loading->seen[profile_key_index(axis)]) {
            profile_set_number(loading->rig, axis, profile_number(before, axis));
        }
    }
}

static bool take_key(void *context, const ini_entry_t *entry, problem_t *problem)
{
    profile_loading_t *loading = context;
    if (!entry->key || strcmp(entry->key, "base") == 0) {
        return true;
    }
    const profile_key_t *key = profile_key_find(entry->key);
    if (key && key->type != KEY_ZONE) {
        bool *seen = &loading->seen[profile_key_index(key)];
        if (*seen) {
            return FAIL(problem, "%s is set twice; keep one of the two lines", key->name);
        }
        *seen = true;
    }
    // A semicolon would otherwise start a comment, and silently cut corners off a zone.
    const char *cut = entry->comment;
    if (key && key->type == KEY_ZONE && *cut == ';' &&
        strspn(cut, "; \t") < strspn(cut, "; \t-+.0123456789")) {
        return FAIL(problem, "a semicolon starts a comment; put commas between the corners");
    }
    const rig_t before = *loading->rig;
    const char *value = key && key->type == KEY_DEVICE ? entry->value : entry->words;
    if (!profile_set(loading->rig, entry->key, value, problem)) {
        return false;
    }
    if (key && key->role == KEY_JOINT) {
        restore_axes(loading, key, &before);
    }
    if (loading->origin && loading->is_file) {
        note_given(loading->origin, entry->key, GIVEN_IN_FILE);
    }
    return true;
}

static bool read_pass(profile_loading_t *loading, ini_take_t *take, problem_t *problem)
{
    return ini_read_text(loading->path, loading->text, loading->size, take, loading, problem);
}

static bool set_initial_values(rig_t *rig, problem_t *problem)
{
    memset(rig, 0, sizeof *rig);
    for (const profile_key_t *key = profile_key_next(NULL); key; key = profile_key_next(key)) {
        if (key->initial && !profile_value_parse(rig, key, key->initial, problem)) {
            return false;
        }
    }
    return true;
}

static bool load_base(const profile_loading_t *loading, problem_t *problem)
{
    if (!loading->base[0]) {
        return set_initial_values(loading->rig, problem);
    }
    return load_named(loading->rig, loading->origin, loading->base, loading->depth + 1, problem);
}

static bool load(profile_loading_t *loading, problem_t *problem)
{
    if (!read_pass(loading, find_base, problem)) {
        return false;
    }
    // A laser's profile that a failed save has emptied must not pass for a scope's.
    if (!loading->has_key) {
        return FAIL(problem, "%s sets no key; save it again, or write `base = NAME`",
                    loading->path);
    }
    if (loading->depth == MAX_BASE_DEPTH) {
        return FAIL(problem, "bases go more than %d deep; do they form a loop?", MAX_BASE_DEPTH);
    }
    profile_origin_t *origin = loading->origin;
    if (origin && loading->is_file) {
        snprintf(origin->files[origin->file_count], PATH_MAX, "%s", loading->path);
        origin->file_count++;
    }
    if (!load_base(loading, problem)) {
        if (loading->depth == 0) {
            problem_set(problem, "%s:%d: base: %s", loading->path, loading->base_line,
                        problem->text);
        }
        return false;
    }
    return read_pass(loading, take_key, problem);
}

static bool load_named(rig_t *rig, profile_origin_t *origin, const char *name, int depth,
                       problem_t *problem)
{
    char saved[PATH_MAX];
    profile_loading_t loading = {
        .rig = rig, .origin = origin, .path = name, .text = profile_shipped(name), .depth = depth
    };
    if (loading.text) {
        loading.size = strlen(loading.text);
        return load(&loading, problem);
    }
    if (!profile_is_path(name)) {
        if (!saved_profile_path(name, false, saved, problem) || !file_exists(saved)) {
            return FAIL(problem,
                        "there is no profile \"%.60s\"; `beamcade profiles` lists them, "
                        "and a file's name must end in .ini or hold a slash",
                        name);
        }
        loading.path = saved;
    }
    // Read once for both passes: a pipe would be empty the second time, and its limits lost.
    char *text = ini_load_file(loading.path, &loading.size, problem);
    if (!text) {
        return false;
    }
    loading.text = text;
    loading.is_file = true;
    const bool loaded = load(&loading, problem);
    free(text);
    return loaded;
}

bool profile_load(rig_t *rig, const char *name, problem_t *problem)
{
    return load_named(rig, NULL, name, 0, problem);
}

bool profile_load_with_origin(rig_t *rig, profile_origin_t *origin, const char *name,
                              problem_t *problem)
{
    memset(origin, 0, sizeof *origin);
    return load_named(rig, origin, name, 0, problem);
}

bool profile_parse(rig_t *rig, const char *path, const char *text, size_t size, problem_t *problem)
{
    profile_loading_t loading = { .rig = rig, .path = path, .text = text, .size = size };
    return load(&loading, problem);
}

static bool check_channels(const rig_t *rig, problem_t *problem)
{
    const rig_traits_t *traits = rig_traits(rig);
    const bool has_colour = rig_has_signal(rig, SIGNAL_RED) || rig_has_signal(rig, SIGNAL_GREEN) ||
                            rig_has_signal(rig, SIGNAL_BLUE);
    if (!rig_has_signal(rig, SIGNAL_X) || !rig_has_signal(rig, SIGNAL_Y)) {
        return FAIL(problem, "channels must hold both x and y");
    }
    // Otherwise a scope's profile could light a laser without the guard.
    if (traits->monochrome && has_colour) {
        return FAIL(problem, "a %s has no r, g or b channel; use z, or a laser profile",
                    traits->name);
    }
    if (traits->hazardous && !has_colour && !rig_has_signal(rig, SIGNAL_Z)) {
        return FAIL(problem, "a %s's channels must hold r, g, b or z, or it could not be blanked",
                    traits->name);
    }
    return true;
}

bool profile_check(const rig_t *rig, problem_t *problem)
{
    const rig_traits_t *traits = rig_traits(rig);
    if (rig->refresh_min_hz > rig->refresh_max_hz) {
        return FAIL(problem, "refresh_min (%g) is above refresh_max (%g)", rig->refresh_min_hz,
                    rig->refresh_max_hz);
    }
    if (rig->rate_hz < traits->min_rate_hz || rig->rate_hz > traits->max_rate_hz) {
        return FAIL(problem, "a rate of %lu does not suit a %s; try %lu",
                    (unsigned long)rig->rate_hz, traits->name,
                    (unsigned long)traits->usual_rate_hz);
    }
    if ((float)rig->rate_hz < MIN_FRAME_SAMPLES * rig->refresh_max_hz) {
        return FAIL(problem,
                    "a rate of %lu leaves under %d samples a frame at %g Hz; raise the "
                    "rate or lower the refresh",
                    (unsigned long)rig->rate_hz, MIN_FRAME_SAMPLES, rig->refresh_max_hz);
    }
    if (!check_channels(rig, problem)) {
        return false;
    }
    if (traits->check) {
        return traits->check(rig, problem);
    }
    return true;
}
