// check_print.h: the ways in which `check` prints what it has found, on standard output.
#pragma once

#include "engine/check/show_report.h"

void print_drawing_table(const assessment_t *found, const rig_t *rig);
void print_drawing_json(const assessment_t *found, const rig_t *rig);

void print_show_table(const show_report_t *report);
void print_show_json(const show_report_t *report);
