// show_report.h: what a check has found in a show, by item and output.
#pragma once

#include "engine/check/output_judge.h"
#include "engine/show/show_setup.h"

// Something that holds on every output.
typedef struct {
    const char *layer;  // its name; "" if it is about all of the item
    const char *reason; // for programs, as finding_name
    verdict_t verdict;
    bool is_unjudged; // it says what was not judged, and is a note
    problem_t message;
} item_note_t;

typedef struct {
    const item_t *item;
    bool has_times; // it does not follow an endless item, so the playlist's time reaches it
    int64_t judged_us;
    item_note_t *notes;
    size_t note_count, note_capacity;
    findings_t findings;      // of those notes. Each output's has them too
    output_report_t *outputs; // one for each
} item_report_t;

// It points into the setup. A zeroed one may be freed.
typedef struct {
    const show_t *show;
    const output_t *outputs;
    size_t output_count;
    item_report_t *items; // one for each of the show's
    double pictures_per_s;
    unsigned sampled_one_in; // of those that change; 1 if all of them were planned
} show_report_t;

bool show_report_init(show_report_t *report, const show_setup_t *setup, problem_t *problem);
void show_report_free(show_report_t *report);

// Each returns false if memory runs out.
bool item_report_add_findings(item_report_t *report, const char *layer, const findings_t *findings);
bool item_report_add_error(item_report_t *report, const char *layer, const problem_t *error);
bool item_report_add_unjudged(item_report_t *report, const char *layer, const char *reason,
                              const problem_t *message);

bool item_report_is_fine(const item_report_t *report, size_t output_count);
bool show_report_is_fine(const show_report_t *report);

// Whether nothing was left unjudged.
bool item_report_is_complete(const item_report_t *report);
bool show_report_is_complete(const show_report_t *report);

// Its name, or else its sink or the kind of its rig.
problem_t show_report_output_name(const show_report_t *report, size_t index);

// The time from which a run shows the worst moment.
double show_report_worst_s(const show_report_t *report, const worst_t *worst);

// What to give `run --seek` for that: the time or, after an endless item, NUMBER+TIME. It is empty
// if there is no such moment.
problem_t show_report_worst_seek(const show_report_t *report, const item_report_t *item,
                                 const worst_t *worst);
