#include "engine/profile/saved.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_info.h"
#include "base/ini_value.h"
#include "base/paths.h"
#include "base/staged_file.h"
#include "base/user_files.h"
#include "engine/profile/backup.h"
#include "engine/profile/profile.h"
#include "engine/profile/values.h"

enum { NAME_MAX_LENGTH = 60 };

bool saved_profile_path(const char *name, bool create, char path[PATH_MAX], problem_t *problem)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '-' || name[length] == '_') {
        length++;
    }
    if (length == 0 || length > NAME_MAX_LENGTH || name[length]) {
        return FAIL(problem,
                    "\"%.60s\" cannot name a profile; use up to %d letters, digits, - and _", name,
                    NAME_MAX_LENGTH);
    }
    char relative[2 * NAME_MAX_LENGTH];
    snprintf(relative, sizeof relative, "profiles/%s.ini", name);
    return user_file_path(USER_CONFIG, relative, create, path, problem);
}

bool profile_save_path(const char *name, bool create, char path[PATH_MAX], problem_t *problem)
{
    if (profile_shipped(name) || strncmp(name, "default-", strlen("default-")) == 0) {
        return FAIL(problem, "the profile name \"%s\" is beamcade's own; choose another", name);
    }
    if (profile_is_path(name)) {
        snprintf(path, PATH_MAX, "%s", name);
        return true;
    }
    return saved_profile_path(name, create, path, problem);
}

bool profile_can_save(const char *name, problem_t *problem)
{
    char path[PATH_MAX];
    staged_file_t file;
    if (!profile_save_path(name, true, path, problem) || !staged_file_open(&file, path, problem)) {
        return false;
    }
    staged_file_discard(&file);
    return true;
}

void profile_print(FILE *out, const rig_t *rig)
{
    for (const profile_key_t *key = profile_key_next(NULL); key; key = profile_key_next(key)) {
        if (profile_key_applies(key, rig) && profile_key_describes(key, rig, rig)) {
            profile_value_print(out, rig, key);
        }
    }
}

// A file's contents, put together in memory so that they can be checked before they are written.
typedef struct {
    FILE *stream;
    char *text;
    size_t size;
} draft_t;

static bool draft_open(draft_t *draft, problem_t *problem)
{
    *draft = (draft_t){ 0 };
    draft->stream = open_memstream(&draft->text, &draft->size);
    if (!draft->stream) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

static void draft_close(draft_t *draft)
{
    fclose(draft->stream);
    free(draft->text);
}

// The old file is touched only once the new one is whole on the disk.
static bool replace_file(const char *path, const draft_t *draft, const reporter_t *reporter,
                         problem_t *problem)
{
    staged_file_t file;
    if (!staged_file_open(&file, path, problem)) {
        return false;
    }
    fwrite(draft->text, 1, draft->size, file.stream);
    if (!staged_file_finish(&file, problem)) {
        return false;
    }
    if (!backup_keep(path, reporter, problem)) {
        staged_file_discard(&file);
        return false;
    }
    return staged_file_commit(&file, problem);
}

static bool draft_default(draft_t *draft, const char *name, problem_t *problem)
{
    char absolute[PATH_MAX];
    fputs("# Delete this file to go back to the shipped default.\nbase = ", draft->stream);
    if (!profile_is_path(name)) {
        fputs(name, draft->stream);
    } else if (!path_resolve(name, absolute, problem)) {
        return false;
    } else if (!ini_print_quoted(draft->stream, absolute)) {
        return FAIL(problem, "a line of INI cannot hold the path %s; give it a plainer one",
                    absolute);
    }
    fputc('\n', draft->stream);
    if (fflush(draft->stream) != 0) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

static bool make_default(rig_kind_t kind, const char *name, const reporter_t *reporter,
                         problem_t *problem)
{
    char path[PATH_MAX];
    draft_t draft;
    if (!saved_profile_path(rig_kind_traits(kind)->default_profile, true, path, problem) ||
        !draft_open(&draft, problem)) {
        return false;
    }
    bool made = draft_default(&draft, name, problem);
    if (made && !backup_file_holds(path, draft.text, draft.size)) {
        made = replace_file(path, &draft, reporter, problem);
    }
    draft_close(&draft);
    return made;
}

static bool draft_profile(draft_t *draft, const rig_t *rig, const char *path, problem_t *problem)
{
    profile_print(draft->stream, rig);
    if (fflush(draft->stream) != 0) {
        return FAIL(problem, "out of memory");
    }
    rig_t back;
    if (!profile_parse(&back, path, draft->text, draft->size, problem)) {
        return FAIL(problem, "nothing is saved, because it would not read back: %s", problem->text);
    }
    const profile_key_t *key = profile_next_difference(rig, &back, NULL);
    if (key) {
        return FAIL(problem, "nothing is saved, because %s would not read back the same from %s",
                    key->name, path);
    }
    return true;
}

bool profile_save(const rig_t *rig, const char *name, bool as_default, const reporter_t *reporter,
                  problem_t *problem)
{
    char path[PATH_MAX];
    draft_t draft;
    if (!profile_check(rig, problem) || !profile_save_path(name, true, path, problem) ||
        !draft_open(&draft, problem)) {
        return false;
    }
    bool saved = draft_profile(&draft, rig, path, problem);
    if (saved) {
        saved = replace_file(path, &draft, reporter, problem);
    }
    draft_close(&draft);
    if (!saved) {
        return false;
    }
    if (rig->device[0]) {
        report(reporter,
               "the profile remembers the device \"%s\", which --out audio then stands for",
               rig->device);
    }
    if (!as_default) {
        report(reporter, "saved %s; use it with --profile %s", path, name);
        return true;
    }
    if (!make_default(rig->kind, name, reporter, problem)) {
        return FAIL(problem, "saved %s, but not as the default: %s", path, problem->text);
    }
    report(reporter, "saved %s; it is now the default for a %s", path, rig_kind_name(rig->kind));
    return true;
}

bool profile_has_default(rig_kind_t kind)
{
    char path[PATH_MAX];
    problem_t no_home;
    if (!saved_profile_path(rig_kind_traits(kind)->default_profile, false, path, &no_home)) {
        return false;
    }
    return file_exists(path);
}

const char *profile_default_name(rig_kind_t kind)
{
    return profile_has_default(kind) ? rig_kind_traits(kind)->default_profile : rig_kind_name(kind);
}

bool profile_load_or_default(rig_t *rig, profile_origin_t *origin, const char *name,
                             rig_kind_t kind, problem_t *problem)
{
    if (name) {
        return profile_load_with_origin(rig, origin, name, problem);
    }
    if (!profile_load_with_origin(rig, origin, profile_default_name(kind), problem)) {
        return false;
    }
    if (origin->file_count > 0) {
        origin->default_for = rig_kind_name(kind);
    }
    return true;
}
