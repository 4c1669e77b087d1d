#include "app/commands/commands.h"

// One kind of device that cannot be listed hides no other.
static bool list_devices(const reporter_t *reporter)
{
    bool well = true;
    for (const sink_kind_t *kind = SINK_KINDS; kind->word; kind++) {
        problem_t problem;
        if (kind->list && !kind->list(stdout, &problem)) {
            fflush(stdout);
            report(reporter, "%s", problem.text);
            well &= kind->list_may_fail;
        }
        fflush(stdout);
    }
    return well;
}

// What stops one search, such as a bad address, would stop the others.
static bool scan_network(const char *address, problem_t *problem)
{
    for (const sink_kind_t *kind = SINK_KINDS; kind->word; kind++) {
        if (!kind->scan) {
            continue;
        }
        const bool scanned = kind->scan(stdout, address, problem);
        fflush(stdout);
        if (!scanned) {
            return false;
        }
    }
    return true;
}

result_t command_devices(const options_t *options, problem_t *problem)
{
    const bool listed = list_devices(&options->engine.reporter);
    if (!options->scan) {
        puts("Add --scan to search the network for Ether Dream and IDN laser DACs.");
    } else if (!scan_network(options->scan[0] ? options->scan : NULL, problem)) {
        return RESULT_FAILED;
    }
    problem->text[0] = '\0';
    return listed ? RESULT_OK : RESULT_FAILED;
}
