#include "app/commands/commands.h"

#include "engine/safety/emergency_stop.h"

result_t command_stop(const options_t *options, problem_t *problem)
{
    if (!emergency_stop(&options->engine.reporter, problem)) {
        return RESULT_FAILED;
    }
    return RESULT_OK;
}

result_t command_clear_stop(const options_t *options, problem_t *problem)
{
    output_t named = { 0 };
    const word_list_t *sinks = &options->output.sinks;
    for (size_t i = 0; i < sinks->count; i++) {
        if (!output_add_sink(&named, sinks->items[i], problem)) {
            return RESULT_REFUSED;
        }
        if (!sink_is(&named.sinks[i], SINK_LASER_DAC)) {
            return REFUSE(problem, "%s is not a laser DAC", sinks->items[i]);
        }
    }
    if (!emergency_stop_clear(named.sinks, named.sink_count, &options->engine.reporter, problem)) {
        return RESULT_FAILED;
    }
    return RESULT_OK;
}
