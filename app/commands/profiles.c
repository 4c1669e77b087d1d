#include "app/commands/commands.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/paths.h"
#include "base/user_files.h"
#include "engine/profile/profile.h"
#include "engine/profile/saved.h"
#include "engine/profile/shipped.h"

static void list_saved(void)
{
    char folder[PATH_MAX];
    problem_t no_home;
    struct dirent **entries = NULL;
    const int count = user_file_path(USER_CONFIG, "profiles", false, folder, &no_home)
                          ? scandir(folder, &entries, NULL, alphasort)
                          : 0;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (path_has_ending(name, ".ini")) {
            printf("%-14.*s %s/%s\n", (int)(strlen(name) - strlen(".ini")), name, folder, name);
        }
        free(entries[i]);
    }
    free(entries);
}

result_t command_profiles(const options_t *options, problem_t *problem)
{
    if (options->operand) {
        rig_t rig;
        profile_origin_t origin;
        if (!profile_load_with_origin(&rig, &origin, options->operand, problem)) {
            return RESULT_FAILED;
        }
        origin_warn_of_unused_keys(&origin, &rig, &options->engine.reporter);
        profile_print(stdout, &rig);
        return RESULT_OK;
    }
    for (const shipped_profile_t *shipped = SHIPPED_PROFILES; shipped->name; shipped++) {
        // Each starts with a comment that says what it is for.
        const char *summary = shipped->text + strspn(shipped->text, "# ");
        printf("%-14s %.*s\n", shipped->name, (int)strcspn(summary, "\n"), summary);
    }
    list_saved();
    return RESULT_OK;
}
