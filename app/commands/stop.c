#include "app/commands/commands.h"

#include "app/beam/interlock.h"
#include "app/cli/console.h"
#include "app/profile/profile.h"
#include "output/clock.h"

static const double ANSWER_S = 0.3, PATIENCE_S = 2, POLL_S = 0.01;

int command_stop(const options_t *options, problem_t *problem)
{
    (void)options;
    const reporter_t console = console_reporter();
    if (!stop_latch_set(problem)) {
        return EXIT_FAILURE;
    }
    report(&console, "%s", laser_state_text(LASER_STOPPED));
    return EXIT_SUCCESS;
}

// No frame is ever written, so the DAC stays dark.
static bool clear_device(const output_t *output, const rig_t *rig, problem_t *problem)
{
    sink_t sink;
    const sink_desc_t desc = { .rig = rig, .name = output->name, .reporter = console_reporter() };
    if (!output->open(&sink, &desc, problem)) {
        return false;
    }
    bool stopped = false;
    if (sink.ops->set_stop) {
        sink.ops->set_stop(sink.self, false);
        const double end_s = clock_now_s() + PATIENCE_S;
        clock_sleep_s(ANSWER_S);
        while ((stopped = sink.ops->laser_status(sink.self).emergency_stop) &&
               clock_now_s() < end_s) {
            clock_sleep_s(POLL_S);
        }
    }
    return sink.ops->close(sink.self, problem) &&
           (!stopped ||
            FAIL(problem, "%s is still stopped; release its switch, then try again", output->spec));
}

int command_clear_stop(const options_t *options, problem_t *problem)
{
    station_t station = { 0 };
    for (size_t i = 0; i < options->outs.count; i++) {
        if (!station_add_output(&station, options->outs.items[i], problem)) {
            return EXIT_WRONG_CALL;
        }
        if (station.outputs[i].kind != OUTPUT_LASER_DAC) {
            return WRONG_CALL(problem, "%s is not a laser DAC", options->outs.items[i]);
        }
    }
    bool cleared = profile_load(&station.rig, "laser", problem), was_set = false;
    for (size_t i = 0; cleared && i < station.output_count; i++) {
        cleared = clear_device(&station.outputs[i], &station.rig, problem);
    }
    if (!cleared || !stop_latch_clear(&was_set, problem)) {
        return EXIT_FAILURE;
    }
    const reporter_t console = console_reporter();
    report(&console, "%s",
           was_set ? "the emergency stop is cleared; running lasers stay disarmed"
                   : "no emergency stop was latched");
    return EXIT_SUCCESS;
}
