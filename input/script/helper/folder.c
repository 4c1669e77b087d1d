#include "input/script/helper/folder.h"

#include <stdio.h>
#include <string.h>

#include "base/file_system.h"
#include "base/paths.h"
#include "input/script/helper/replies.h"

bool folder_enter(runtime_t *runtime, problem_t *problem)
{
    char script[PATH_MAX];
    if (!path_resolve(runtime->setup.path, script, problem) ||
        !path_beside(script, "", runtime->folder, problem)) {
        return false;
    }
    snprintf(runtime->own_name, sizeof runtime->own_name, "%s", script + strlen(runtime->folder));
    if (!folder_make_current(runtime->folder)) {
        return FAIL(problem, "cannot enter the folder of %s", runtime->setup.path);
    }
    return true;
}

void folder_tell(runtime_t *runtime, const script_file_t *file)
{
    reply(runtime, &(script_message_t){ MESSAGE_FILE, .file = *file });
}

const char *folder_name_argument(lua_State *lua)
{
    size_t length;
    const char *name = luaL_checklstring(lua, 1, &length);
    luaL_argcheck(lua, strlen(name) == length, 1, "a name cannot hold a zero byte");
    return name;
}

static bool is_inside(const runtime_t *runtime, const char *name)
{
    char path[PATH_MAX];
    problem_t untold;
    return path_resolve(name, path, &untold) &&
           strncmp(path, runtime->folder, strlen(runtime->folder)) == 0;
}

typedef struct {
    const runtime_t *runtime;
    const char *name;
    bool is_inside;
    char outsider[PATH_MAX];
} search_t;

// Any of the frames in a folder could be a link.
static void check_entry(void *context, const char *entry)
{
    search_t *search = context;
    problem_t untold;
    if (search->is_inside && entry[0] != '.') {
        search->is_inside = path_within(search->name, entry, search->outsider, &untold) &&
                            is_inside(search->runtime, search->outsider);
    }
}

script_file_t folder_find(lua_State *lua, const char *name)
{
    runtime_t *runtime = runtime_of(lua);
    if (runtime->setup.built_in) {
        luaL_error(lua, "a built-in game has no folder from which to read %s", name);
    }
    if (!*name || !script_file_name_is_below(name)) {
        luaL_error(lua, "\"%s\" is not the name of a file below the script's folder", name);
    }
    script_file_t file = { 0 };
    snprintf(file.name, sizeof file.name, "%s", name);
    search_t search = { runtime, name, .is_inside = is_inside(runtime, name) };
    file.saves = save_tracker_start(file_info_with_contents(name));
    if (search.is_inside) {
        folder_list(name, check_entry, &search);
    }
    // One message serves for all, so that a link tells nothing of what is outside.
    if (!search.is_inside) {
        folder_tell(runtime, &file);
        luaL_error(lua, "there is no %s below the script's folder",
                   search.outsider[0] ? search.outsider : name);
    }
    return file;
}
