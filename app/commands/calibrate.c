#include "app/commands/commands.h"

#include "app/drive.h"

result_t command_calibrate(const options_t *options, problem_t *problem)
{
    calibration_t calibration;
    engine_desc_t desc = options->engine;
    if (options->calibration.photo && (desc.seconds > 0 || desc.stats_path || desc.arm)) {
        return REFUSE(problem, "--photo draws nothing, so it takes no --seconds, --stats or --arm");
    }
    const result_t prepared = calibration_prepare(&calibration, &options->calibration,
                                                  &options->output, desc.reporter, problem);
    if (prepared != RESULT_OK) {
        return prepared;
    }
    if (options->calibration.loopback) {
        return calibration_measure(&calibration, problem);
    }
    if (options->calibration.photo) {
        return calibration_read_photo(&calibration, problem);
    }
    calibration_describe(&calibration, &desc);
    return drive_engine(desc, &options->service, problem);
}
