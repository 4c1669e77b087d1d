#include "engine/path_clashes.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/paths.h"
#include "base/staged_file.h"
#include "base/user_files.h"
#include "engine/profile/saved.h"

// A file that exists is known by its inode, and one that does not by its folder's and its name.
typedef struct {
    const char *path; // for messages; NULL if there is nothing here that could be replaced
    dev_t device;
    ino_t inode;
    const char *new_name;
} place_t;

typedef struct {
    place_t places[MAX_OUTPUTS * MAX_SINKS + 2];
    size_t count;
} written_t;

// Any number of outputs can share a terminal or /dev/null.
static place_t place_of_status(const char *path, const struct stat *info, const char *new_name)
{
    if (S_ISCHR(info->st_mode)) {
        return (place_t){ 0 };
    }
    return (place_t){ path, info->st_dev, info->st_ino, new_name };
}

static place_t place_of_stream(int fd, const char *name)
{
    struct stat info;
    if (fstat(fd, &info) != 0) {
        return (place_t){ 0 };
    }
    return place_of_status(name, &info, "");
}

static place_t place_of(const char *path)
{
    char folder[PATH_MAX];
    problem_t too_long;
    struct stat info;
    if (stat(path, &info) == 0) {
        return place_of_status(path, &info, "");
    }
    if (!path_beside(path, ".", folder, &too_long) || stat(folder, &info) != 0) {
        return (place_t){ 0 };
    }
    const char *slash = strrchr(path, '/');
    return place_of_status(path, &info, slash ? slash + 1 : path);
}

static const place_t *find_place(const written_t *written, place_t place)
{
    for (const place_t *p = written->places; p < written->places + written->count; p++) {
        if (place.path && p->device == place.device && p->inode == place.inode &&
            strcmp(p->new_name, place.new_name) == 0) {
            return p;
        }
    }
    return NULL;
}

static bool add_output(written_t *written, const char *path, problem_t *problem)
{
    if (!path) {
        return true;
    }
    const bool is_stream = strcmp(path, "-") == 0;
    const place_t place =
        is_stream ? place_of_stream(STDOUT_FILENO, "standard output") : place_of(path);
    const place_t *other = find_place(written, place);
    if (other) {
        return FAIL(problem,
                    "two outputs would overwrite each other: %s and %s are the same file; write "
                    "one to another name",
                    other->path, place.path);
    }
    if (place.path) {
        written->places[written->count] = place;
        written->count++;
    }
    return true;
}

static bool add_outputs(written_t *written, const run_desc_t *desc, problem_t *problem)
{
    for (const output_t *s = desc->outputs; s < desc->outputs + desc->output_count; s++) {
        for (const sink_spec_t *o = s->sinks; o < s->sinks + s->sink_count; o++) {
            const bool is_file = o->kind != SINK_WINDOW && !sink_is_device(o);
            if (is_file && !add_output(written, o->name, problem)) {
                return false;
            }
        }
    }
    if (!add_output(written, desc->options->stats, problem)) {
        return false;
    }
    return add_output(written, desc->options->record, problem);
}

static bool spares_place(const written_t *written, place_t input, problem_t *problem)
{
    const place_t *output = find_place(written, input);
    if (output) {
        return FAIL(problem,
                    "%s would be overwritten by this run's own output %s; write to another name",
                    input.path, output->path);
    }
    return true;
}

static bool spares_all(const written_t *written, const char *const *paths, size_t count,
                       problem_t *problem)
{
    for (size_t i = 0; i < count; i++) {
        if (paths[i] && !spares_place(written, place_of(paths[i]), problem)) {
            return false;
        }
    }
    return true;
}

static bool spares_profiles(const written_t *written, const run_desc_t *desc, problem_t *problem)
{
    for (const output_t *s = desc->outputs; s < desc->outputs + desc->output_count; s++) {
        for (size_t i = 0; i < s->origin.file_count; i++) {
            if (!spares_place(written, place_of(s->origin.files[i]), problem)) {
                return false;
            }
        }
    }
    return true;
}

static bool spares_options(const written_t *written, const options_t *options, problem_t *problem)
{
    char keys[PATH_MAX], saved[PATH_MAX];
    problem_t no_home;
    const bool has_keys = user_file_path(USER_CONFIG, "keys.ini", false, keys, &no_home);
    const bool saves = options->save && profile_save_path(options->save, false, saved, &no_home);
    const bool reads_operand = options->command == COMMAND_SHOW || options->command == COMMAND_RUN;
    const char *operand = reads_operand ? options->operand : NULL;
    if (operand && strcmp(operand, "-") == 0) {
        // A socket carries both ways, so only a file that was redirected is at risk.
        if (stream_is_file(stdin) &&
            !spares_place(written, place_of_stream(STDIN_FILENO, "standard input"), problem)) {
            return false;
        }
        operand = NULL;
    }
    const char *const paths[] = { operand, options->replay, has_keys ? keys : NULL,
                                  saves ? saved : NULL };
    return spares_all(written, paths, COUNT_OF(paths), problem);
}

bool check_path_clashes(const run_desc_t *desc, problem_t *problem)
{
    written_t written = { 0 };
    if (!add_outputs(&written, desc, problem)) {
        return false;
    }
    return spares_options(&written, desc->options, problem) &&
           spares_profiles(&written, desc, problem) &&
           spares_all(&written, desc->inputs, desc->input_count, problem);
}
