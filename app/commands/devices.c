#include "app/commands/commands.h"

#include "base/log.h"

// One kind of device that cannot be listed hides no other.
static bool went_well(bool listed, const problem_t *problem)
{
    const reporter_t console = console_reporter();
    fflush(stdout);
    if (!listed) {
        report(&console, "%s", problem->text);
    }
    return listed;
}

int command_devices(const options_t *options, problem_t *problem)
{
    (void)problem;
    problem_t cause;
    bool well = went_well(audio_list_devices(stdout, &cause), &cause);
    went_well(helios_list_devices(stdout, &cause), &cause); // libusb is optional
    if (options->scan) {
        const char *address = options->scan[0] ? options->scan : NULL;
        well &= went_well(etherdream_list_devices(stdout, address, &cause), &cause) &&
                went_well(idn_list_devices(stdout, address, &cause), &cause);
    } else {
        puts("Add --scan to search the network for Ether Dream and IDN laser DACs.");
    }
    return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
