// output_judge.h: judges a stretch of a show on one output. It is shown every picture, and sends
// those that can tell it something through a pipeline of its own, which has no sinks.
#pragma once

#include "engine/check/assessment.h"
#include "engine/check/weight.h"
#include "engine/pipeline.h"
#include "input/inspection.h"

// From the least to the most serious.
typedef enum {
    TROUBLE_NONE,
    TROUBLE_LOAD, // nothing is wrong, but the beam is at its busiest
    TROUBLE_RAGGED,
    TROUBLE_FLICKER,
    TROUBLE_CUT,
    TROUBLE_STILL,
} trouble_t;

// For programs, such as "flickers"; "" for none.
const char *trouble_name(trouble_t trouble);

typedef struct {
    trouble_t trouble;
    double amount; // compares two of one kind
    double time_s;
    bool is_on_repeat; // it comes only as the playlist starts again
} worst_t;

// One item on one output. Its times are the show's. Start with a zeroed one.
typedef struct {
    assessment_t found;
    bool is_reached; // by any light
    worst_t worst;
} output_report_t;

// One picture of the show.
typedef struct {
    const display_list_t *canvas;
    bool has_changed;
    double time_s, step_s;
    float clarity;   // 0..1: how well all that is drawn can be seen, in a fade or a crossfade
    bool is_fading;  // from or to the dark
    bool is_sampled; // it is to be planned, even if it is no harder than those before
    // For this output.
    reduction_t reduction;
    size_t lost_segments; // outside every region
} moment_t;

typedef struct {
    output_report_t *report;
    double start_s;
    bool is_on_repeat;
    pipeline_t pipeline;
    meter_t meter;
    inspection_t inspection;
    hardest_t hardest;
    display_list_t part, placed, scratch;
    weight_t weight;       // of `placed`, unless that is empty
    double held_s;         // that `part` has stood still
    double slight_s;       // that it has been very small
    double uninspected_s;  // of `held_s`
    size_t unsettled;      // refreshes that must go by before one counts
    size_t since_scored;   // refreshes that counted
    float heaviest_scored; // in samples, and less for a faint picture
    bool has_seen_steady_light;
} output_judge_t;

// A judge is to be closed even if this fails, and may not move. Several in turn may add to one
// report.
bool output_judge_open(output_judge_t *judge, const output_t *output, output_report_t *report,
                       double start_s, bool is_on_repeat, problem_t *problem);

bool output_judge_take(output_judge_t *judge, const moment_t *moment, problem_t *problem);

// Adds what shows only at the end. Accepts a zeroed one.
void output_judge_close(output_judge_t *judge);
