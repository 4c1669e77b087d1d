// show_check.h: plays every item of a show through every output's rig. It opens no sink, socket or
// input.
#pragma once

#include "base/progress.h"
#include "engine/check/show_report.h"

// The setup has loaded, with `for_check`, and cannot be run afterwards. The report is to be freed
// even if this fails.
bool check_show(show_setup_t *setup, progress_t *progress, show_report_t *report,
                problem_t *problem);
