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

script_file_t folder_find(lua_State *lua, const char *name)
{
    runtime_t *runtime = runtime_of(lua);
    if (runtime->setup.built_in) {
        luaL_error(lua, "a built-in game has no folder from which to read %s", name);
    }
    if (!*name || !script_file_name_is_below(name)) {
        luaL_error(lua, "\"%s\" is not the name of a file below the script's folder", name);
    }
    script_file_t file = { .saves = save_tracker_start(file_info_of(name)) };
    snprintf(file.name, sizeof file.name, "%s", name);
    char path[PATH_MAX];
    problem_t untold;
    // One message serves both, so that a link tells nothing of what is outside.
    if (!path_resolve(name, path, &untold) ||
        strncmp(path, runtime->folder, strlen(runtime->folder)) != 0) {
        folder_tell(runtime, &file);
        luaL_error(lua, "there is no %s below the script's folder", name);
    }
    return file;
}
