#include "engine/check/item_notes.h"

static const int64_t MOST_JUDGED_US = (int64_t)3600 * US_PER_S,
                     ENDLESS_JUDGED_US = (int64_t)60 * US_PER_S;

static int64_t curve_end_us(const curve_t *curve)
{
    return us_max(curve->period_us, curve->count > 0 ? curve->keys[curve->count - 1].at_us : 0);
}

static int64_t look_end_us(const look_t *look)
{
    int64_t end_us = 0;
    for (size_t i = 0; i < LOOK_CURVE_COUNT; i++) {
        end_us = us_max(end_us, curve_end_us(&look->curves[i]));
    }
    return end_us;
}

// By then all that the show file says of the item has happened once.
static int64_t last_cue_us(const show_t *show, const item_t *item)
{
    int64_t last_us = look_end_us(&item->look);
    for (size_t i = 0; i < item->layer_count; i++) {
        const layer_t *layer = item_layer(show, item, i);
        int64_t own_us = look_end_us(&layer->look);
        for (size_t p = 0; p < layer->params.count; p++) {
            own_us = us_max(own_us, curve_end_us(&layer->params.items[p].curve));
        }
        if (layer->timing.duration_us < item->timing.duration_us) {
            own_us = us_max(own_us, layer->timing.duration_us);
        }
        last_us = us_max(last_us, layer->start_us + own_us);
    }
    return last_us;
}

int64_t item_judged_us(const show_t *show, const item_t *item)
{
    const int64_t duration_us = item->timing.duration_us;
    if (duration_us < FOREVER_US) {
        return us_min(duration_us, MOST_JUDGED_US);
    }
    return us_min(last_cue_us(show, item) + ENDLESS_JUDGED_US, MOST_JUDGED_US);
}

static bool add_layer_notes(item_report_t *report, const loaded_show_t *loaded, size_t index)
{
    const layer_t *layer = &loaded->show.layers[index];
    const layer_record_t *record = &loaded->records[index];
    const char *name = layer->is_item ? "" : layer->name;
    const drawing_t *drawing = show_drawings_get(&loaded->drawings, index);
    findings_t findings = record->findings;
    if (drawing) {
        findings_merge(&findings, &drawing->findings);
    }
    findings = findings_of_loading(&findings);
    if (!item_report_add_findings(report, name, &findings)) {
        return false;
    }
    if (record->error.text[0]) {
        return item_report_add_error(report, name, &record->error);
    }
    if (layer->content.listens) {
        return item_report_add_unjudged(
            report, name, "stream",
            &(problem_t){ "what a stream will send; record it, and check the file" });
    }
    if (content_hears_live_input(&layer->content)) {
        return item_report_add_unjudged(
            report, name, "live_input",
            &(problem_t){ "how it moves to a live input; it was played without one" });
    }
    return true;
}

static bool add_length_note(item_report_t *report)
{
    const int64_t duration_us = report->item->timing.duration_us;
    if (report->judged_us == duration_us) {
        return true;
    }
    const bool is_endless = duration_us == FOREVER_US;
    problem_t message;
    problem_set(&message, "what follows its first %g s, since it lasts %s",
                seconds_of(report->judged_us), is_endless ? "for ever" : "over an hour");
    return item_report_add_unjudged(report, "", is_endless ? "endless" : "too_long", &message);
}

// What was not played might have had light.
static bool has_unplayed_layer(const item_report_t *report, const loaded_show_t *loaded)
{
    const item_t *item = report->item;
    bool has_one =
        report->judged_us < us_min(item->timing.duration_us, last_cue_us(&loaded->show, item));
    for (size_t i = 0; i < item->layer_count; i++) {
        const layer_t *layer = item_layer(&loaded->show, item, i);
        has_one |= layer->content.listens || content_hears_live_input(&layer->content) ||
                   loaded->records[item->layers[i].index].error.text[0];
    }
    return has_one;
}

static finding_kind_t cause_of_darkness(item_light_t light)
{
    if (light.has_light) {
        return FINDING_OFF_REGIONS;
    }
    return light.has_lines ? FINDING_BLACK : FINDING_NEVER_SHOWN;
}

bool item_add_notes(item_report_t *report, const loaded_show_t *loaded, item_light_t light)
{
    for (size_t i = 0; i < report->item->layer_count; i++) {
        if (!add_layer_notes(report, loaded, report->item->layers[i].index)) {
            return false;
        }
    }
    findings_t darkness = { 0 };
    if (!light.is_seen && !has_unplayed_layer(report, loaded)) {
        findings_add(&darkness, cause_of_darkness(light), 0);
    }
    return item_report_add_findings(report, "", &darkness) && add_length_note(report);
}
