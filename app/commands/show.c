#include "app/commands/exhibit.h"

#include <sys/stat.h>

#include "app/cli/console.h"

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

// What comes out is the rig's signal, from which the artist's original cannot be had back.
static bool overwrites_source(const exhibit_t *exhibit)
{
    const options_t *options = exhibit->options;
    bool found =
        options->operand && options->stats && is_same_file(options->operand, options->stats);
    for (size_t i = 0; options->operand && i < exhibit->station.output_count; i++) {
        const output_t *output = &exhibit->station.outputs[i];
        found |= output->name && !output_is_device(output) &&
                 is_same_file(options->operand, output->name);
    }
    return found;
}

int command_show(const options_t *options, problem_t *problem)
{
    exhibit_t exhibit;
    const int status = exhibit_from_options(&exhibit, options, problem);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    if (overwrites_source(&exhibit)) {
        return WRONG_CALL(problem,
                          "%s would be overwritten by its own output; write to another name",
                          options->operand);
    }
    // Oscilloscope music is made for a green tube.
    options_t viewed = *options;
    if (exhibit.kind >= EXHIBIT_SOUND_FILE && exhibit.station.rig.kind != RIG_LASER &&
        !viewed.view.phosphor) {
        viewed.view.phosphor = "p31";
    }
    const run_desc_t desc = { .options = &viewed,
                              .stations = &exhibit.station,
                              .station_count = 1,
                              .open_source = exhibit_open,
                              .argument = &exhibit,
                              .ends = exhibit.kind != EXHIBIT_LIVE_INPUT,
                              .sounds = exhibit.kind == EXHIBIT_SOUND_FILE,
                              .artwork = true,
                              .reporter = console_reporter() };
    return run(&desc, problem);
}
