#include "app/commands/commands.h"

#include "engine/profile/listing.h"
#include "engine/profile/profile.h"
#include "engine/profile/saved.h"

static void print_row(void *context, const char *name, const char *about)
{
    (void)context;
    printf("%-22s %s\n", name, about);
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
    } else if (!profiles_list(print_row, NULL)) {
        problem_set(problem, "out of memory");
        return RESULT_FAILED;
    }
    return RESULT_OK;
}
