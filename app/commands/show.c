#include "app/commands/exhibit.h"

#include "base/log.h"

int command_show(const options_t *options, problem_t *problem)
{
    exhibit_t exhibit;
    const int status = exhibit_from_options(&exhibit, options, problem);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    // Oscilloscope music is made for a green tube.
    options_t viewed = *options;
    if (exhibit.kind >= EXHIBIT_SOUND_FILE && exhibit.output.rig.kind != RIG_LASER &&
        !viewed.view.phosphor) {
        viewed.view.phosphor = "p31";
    }
    const run_desc_t desc = { .options = &viewed,
                              .outputs = &exhibit.output,
                              .output_count = 1,
                              .open_source = exhibit_open,
                              .argument = &exhibit,
                              .ends = exhibit.kind != EXHIBIT_LIVE_INPUT,
                              .sounds = exhibit.kind == EXHIBIT_SOUND_FILE,
                              .artwork = true,
                              .reporter = console_reporter() };
    return run(&desc, problem);
}
