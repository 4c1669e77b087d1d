#include "engine/path_clashes.h"

#include <string.h>

#include "base/file_place.h"
#include "base/paths.h"
#include "base/staged_file.h"
#include "engine/shared_pictures.h"
#include "engine/sources/script_player.h"
#include "input/script/script_text.h"

typedef struct {
    const char *name; // for messages
    file_place_t place;
} named_place_t;

typedef struct {
    named_place_t files[MAX_OUTPUTS * MAX_SINKS + 3];
    size_t count;
    bool replaces_artwork; // a drawing or a script, which a script might read
} written_t;

static const named_place_t *find_written(const written_t *written, file_place_t place)
{
    for (size_t i = 0; i < written->count; i++) {
        if (file_place_equal(written->files[i].place, place)) {
            return &written->files[i];
        }
    }
    return NULL;
}

static bool add_written(written_t *written, const char *path, problem_t *problem)
{
    if (!path) {
        return true;
    }
    named_place_t file = { path, file_place_of(path) };
    if (strcmp(path, "-") == 0) {
        file = (named_place_t){ "standard output", file_place_of_stream(stdout) };
    }
    const named_place_t *other = find_written(written, file.place);
    if (other) {
        return FAIL(problem,
                    "two outputs would overwrite each other: %s and %s are the same file; write "
                    "one to another name",
                    other->name, file.name);
    }
    written->files[written->count++] = file;
    written->replaces_artwork |=
        file_exists(path) && (drawing_format_known(path) || script_is_named(path));
    return true;
}

static bool list_written(written_t *written, const engine_desc_t *desc, problem_t *problem)
{
    for (const output_t *o = desc->outputs; o < desc->outputs + desc->output_count; o++) {
        for (const sink_spec_t *spec = o->sinks; spec < o->sinks + o->sink_count; spec++) {
            const bool is_new = sink_is(spec, SINK_FILE) && picture_pane(desc, o, spec) == 0;
            if (is_new && !add_written(written, spec->name, problem)) {
                return false;
            }
        }
    }
    if (!add_written(written, desc->stats_path, problem) ||
        !add_written(written, desc->sound_path, problem)) {
        return false;
    }
    return add_written(written, desc->source.writes, problem);
}

static bool check_place(const written_t *written, named_place_t input, problem_t *problem)
{
    const named_place_t *output = find_written(written, input.place);
    if (output) {
        return FAIL(problem,
                    "%s would be overwritten by this run's own output %s; write to another name",
                    input.name, output->name);
    }
    return true;
}

// A drawing that is written into a folder of frames would replace one of them, or become one.
static bool check_folder(const written_t *written, named_place_t input, problem_t *problem)
{
    for (size_t i = 0; i < written->count; i++) {
        const char *name = written->files[i].name;
        char folder[PATH_MAX];
        if (drawing_format_known(name) && path_beside(name, ".", folder, problem) &&
            file_place_equal(file_place_of(folder), input.place)) {
            return FAIL(problem, "%s would be among the frames in %s; write to another folder",
                        name, input.name);
        }
    }
    return true;
}

static bool check_input(const written_t *written, const char *path, problem_t *problem)
{
    if (!path) {
        return true;
    }
    const named_place_t input = { path, file_place_of(path) };
    return check_place(written, input, problem) && check_folder(written, input, problem);
}

static bool check_source(const written_t *written, const source_desc_t *source, problem_t *problem)
{
    // A socket carries both ways, so only a file that was redirected is at risk.
    if (source->reads_standard_input && stream_is_file(stdin)) {
        const named_place_t input = { "standard input", file_place_of_stream(stdin) };
        if (!check_place(written, input, problem)) {
            return false;
        }
    }
    for (size_t i = 0; i < source->read_count; i++) {
        if (!check_input(written, source->reads[i], problem)) {
            return false;
        }
    }
    return true;
}

static bool check_script(const written_t *written, const char *script,
                         const source_context_t *context, problem_t *problem)
{
    script_files_t files = script_try_for_files(script, context);
    bool is_safe = true;
    for (size_t i = 0; i < files.count && is_safe; i++) {
        char path[PATH_MAX];
        if (script_file_locate(&files.items[i], script, path, problem)) {
            is_safe = check_input(written, path, problem);
        }
    }
    script_files_free(&files);
    return is_safe;
}

static bool check_scripts(const written_t *written, const engine_desc_t *desc,
                          const atomic_bool *quit, problem_t *problem)
{
    const source_context_t context = { .rig = &desc->outputs[0].rig, .quit = quit };
    for (size_t i = 0; i < desc->source.read_count && written->replaces_artwork; i++) {
        const char *path = desc->source.reads[i];
        if (script_is_named(path) && !check_script(written, path, &context, problem)) {
            return false;
        }
    }
    return true;
}

static bool check_profiles(const written_t *written, const engine_desc_t *desc, problem_t *problem)
{
    for (const output_t *o = desc->outputs; o < desc->outputs + desc->output_count; o++) {
        for (size_t i = 0; i < o->origin.file_count; i++) {
            if (!check_input(written, o->origin.files[i], problem)) {
                return false;
            }
        }
    }
    return true;
}

bool check_path_clashes(const engine_desc_t *desc, const atomic_bool *quit, problem_t *problem)
{
    written_t written = { 0 };
    if (!list_written(&written, desc, problem) || !check_source(&written, &desc->source, problem) ||
        !check_input(&written, desc->keys_path, problem) ||
        !check_scripts(&written, desc, quit, problem)) {
        return false;
    }
    return check_profiles(&written, desc, problem);
}
