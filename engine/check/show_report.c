#include "engine/check/show_report.h"

#include <stdlib.h>

#include "base/array.h"

bool show_report_init(show_report_t *report, const show_setup_t *setup, problem_t *problem)
{
    const show_t *show = &setup->loaded.show;
    *report = (show_report_t){ .show = show,
                               .outputs = setup->outputs.items,
                               .output_count = setup->outputs.count,
                               .items = calloc(show->item_count + 1, sizeof *report->items) };
    if (!report->items) {
        return FAIL(problem, "out of memory");
    }
    bool has_times = true;
    for (size_t i = 0; i < show->item_count; i++) {
        item_report_t *item = &report->items[i];
        *item = (item_report_t){ .item = &show->items[i],
                                 .has_times = has_times,
                                 .outputs = calloc(report->output_count, sizeof *item->outputs) };
        if (!item->outputs) {
            return FAIL(problem, "out of memory");
        }
        has_times &= item->item->timing.duration_us < FOREVER_US;
    }
    return true;
}

void show_report_free(show_report_t *report)
{
    for (size_t i = 0; report->items && i < report->show->item_count; i++) {
        free(report->items[i].notes);
        free(report->items[i].outputs);
    }
    free(report->items);
    *report = (show_report_t){ 0 };
}

static bool add_note(item_report_t *report, const item_note_t *note)
{
    if (!ARRAY_RESERVE(report->notes, report->note_capacity, report->note_count + 1)) {
        return false;
    }
    report->notes[report->note_count++] = *note;
    return true;
}

bool item_report_add_findings(item_report_t *report, const char *layer, const findings_t *findings)
{
    findings_merge(&report->findings, findings);
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (findings->of[kind].count == 0) {
            continue;
        }
        const item_note_t note = { layer, finding_name(kind), finding_verdict(kind),
                                   .message = finding_describe(findings, kind) };
        if (!add_note(report, &note)) {
            return false;
        }
    }
    return true;
}

bool item_report_add_error(item_report_t *report, const char *layer, const problem_t *error)
{
    findings_add(&report->findings, FINDING_FAILED_LAYER, 0);
    return add_note(report, &(item_note_t){ layer, finding_name(FINDING_FAILED_LAYER),
                                            VERDICT_MISSING, .message = *error });
}

bool item_report_add_unjudged(item_report_t *report, const char *layer, const char *reason,
                              const problem_t *message)
{
    return add_note(report, &(item_note_t){ layer, reason, VERDICT_NOTE, true, *message });
}

bool item_report_is_fine(const item_report_t *report, size_t output_count)
{
    bool is_fine = true;
    for (size_t i = 0; i < output_count; i++) {
        is_fine &= assessment_is_fine(&report->outputs[i].found);
    }
    return is_fine;
}

bool item_report_is_complete(const item_report_t *report)
{
    bool is_complete = true;
    for (size_t i = 0; i < report->note_count; i++) {
        is_complete &= !report->notes[i].is_unjudged;
    }
    return is_complete;
}

bool show_report_is_complete(const show_report_t *report)
{
    bool is_complete = report->show->item_count > 0;
    for (size_t i = 0; i < report->show->item_count; i++) {
        is_complete &= item_report_is_complete(&report->items[i]);
    }
    return is_complete;
}

bool show_report_is_fine(const show_report_t *report)
{
    bool is_fine = true;
    for (size_t i = 0; i < report->show->item_count; i++) {
        is_fine &= item_report_is_fine(&report->items[i], report->output_count);
    }
    return is_fine;
}

problem_t show_report_output_name(const show_report_t *report, size_t index)
{
    const output_t *output = &report->outputs[index];
    const char *usual =
        output->sink_count > 0 ? output->sinks[0].text : rig_kind_name(output->rig.kind);
    problem_t name;
    problem_set(&name, "%s", output->label ? output->label : usual);
    return name;
}

// A seek to the first item shows no crossfade into it, so that is reached from the last one's end.
double show_report_worst_s(const show_report_t *report, const worst_t *worst)
{
    return worst->is_on_repeat ? seconds_of(report->show->length_us) - 0.001 : worst->time_s;
}

problem_t show_report_worst_seek(const show_report_t *report, const item_report_t *item,
                                 const worst_t *worst)
{
    problem_t seek = { "" };
    if (worst->trouble == TROUBLE_NONE) {
        return seek;
    }
    if (item->has_times) {
        problem_set(&seek, "%.10g", round(1000 * show_report_worst_s(report, worst)) / 1000);
    } else {
        const double item_s = worst->time_s - seconds_of(item->item->start_us);
        problem_set(&seek, "%td+%.10g", item - report->items + 1, round(1000 * item_s) / 1000);
    }
    return seek;
}
