#include "app/commands/commands.h"

#include "app/drive.h"

result_t command_calibrate(const options_t *options, problem_t *problem)
{
    calibration_t calibration;
    engine_desc_t desc = options->engine;
    const result_t prepared = calibration_prepare(&calibration, &options->calibration,
                                                  &options->output, desc.reporter, problem);
    if (prepared != RESULT_OK) {
        return prepared;
    }
    if (options->calibration.loopback) {
        return calibration_measure(&calibration, problem);
    }
    calibration_describe(&calibration, &desc);
    return drive_engine(desc, problem);
}
