#include <signal.h>
#include <unistd.h>

#include "app/cli/help.h"
#include "app/commands/commands.h"
#include "app/portaudio_noise.h"
#include "base/log.h"
#include "base/staged_file.h"
#include "output/audio/quiet.h"

static command_fn_t *const COMMANDS[COMMAND_COUNT] = {
    [COMMAND_MENU] = command_play,       [COMMAND_PLAY] = command_play,
    [COMMAND_SHOW] = command_show,       [COMMAND_CHECK] = command_check,
    [COMMAND_RUN] = command_run,         [COMMAND_CALIBRATE] = command_calibrate,
    [COMMAND_DEVICES] = command_devices, [COMMAND_PROFILES] = command_profiles,
    [COMMAND_STOP] = command_stop,       [COMMAND_CLEAR_STOP] = command_clear_stop,
};

static const int EXIT_STATUSES[] = { [RESULT_OK] = 0, [RESULT_FAILED] = 1, [RESULT_REFUSED] = 2 };

static result_t obey(int argc, char **argv, problem_t *problem)
{
    // Before anything that could take time, so that no emergency stop is missed.
    const stop_marks_t stop_marks = stop_marks_read();
    options_t options;
    result_t result = RESULT_OK;
    if (!options_parse(&options, argc, argv, problem)) {
        return RESULT_REFUSED;
    }
    options.engine.stop_marks = &stop_marks;
    options.service = service_from_environment(&options.engine.reporter);
    if (options.help) {
        help_print(stdout, options.command);
    } else if (options.version) {
        puts("beamcade " BEAMCADE_VERSION);
    } else {
        result = COMMANDS[options.command](&options, problem);
    }
    if (result == RESULT_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        write_failed(problem, "standard output");
        return RESULT_FAILED;
    }
    return result;
}

int main(int argc, char **argv)
{
    // A closed pipe or a file size limit is then an error of the write, which gets a message.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    portaudio_noise_filter();
    quieten_audio_libraries();

    problem_t problem = { "" };
    const result_t result = obey(argc, argv, &problem);
    if (result != RESULT_OK && problem.text[0]) {
        const reporter_t console = console_reporter();
        report(&console, "%s", problem.text);
    }
    alarm(0); // see signal_watch_stop
    return EXIT_STATUSES[result];
}
