// What a check has found, as JSON. Each field is printed with the comma that follows it, and `ok`
// ends an object.
#include "app/commands/check_print.h"

#include <inttypes.h>

#include "vector/font.h"

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

// A file's name in it need not be UTF-8.
static void print_string(const char *text)
{
    putchar('"');
    for (const char *start = text; *start; start = text) {
        const uint32_t character = font_next_character(&text);
        if (character == FONT_BAD_BYTE || character < ' ') {
            putchar('?');
        } else {
            const bool is_special = character == '"' || character == '\\';
            printf("%s%.*s", is_special ? "\\" : "", (int)(text - start), start);
        }
    }
    putchar('"');
}

static void start_field(int depth, const char *name)
{
    printf("%*s\"%s\": ", 2 * depth, "", name);
}

static void print_number(int depth, const char *name, bool known, double value)
{
    start_field(depth, name);
    if (known) {
        printf("%.7g,\n", value);
    } else {
        puts("null,");
    }
}

// A long show's times need more digits than a measurement.
static void print_time(int depth, const char *name, bool known, double time_s)
{
    start_field(depth, name);
    if (known) {
        printf("%.15g,\n", seconds_of(us_of(time_s)));
    } else {
        puts("null,");
    }
}

static void print_count(int depth, const char *name, size_t count)
{
    start_field(depth, name);
    printf("%zu,\n", count);
}

static void print_truth(int depth, const char *name, bool value)
{
    start_field(depth, name);
    printf("%s,\n", truth(value));
}

// An empty text is null.
static void print_text(int depth, const char *name, const char *text)
{
    start_field(depth, name);
    if (*text) {
        print_string(text);
    } else {
        printf("null");
    }
    puts(",");
}

static void end_object(int depth, bool ok)
{
    start_field(depth, "ok");
    printf("%s\n%*s}", truth(ok), 2 * (depth - 1), "");
}

typedef struct {
    int depth; // of the field that holds it
    size_t count;
} array_t;

static array_t start_array(int depth, const char *name)
{
    start_field(depth, name);
    putchar('[');
    return (array_t){ .depth = depth };
}

static void start_element(array_t *array)
{
    printf("%s\n%*s{", array->count > 0 ? "," : "", 2 * (array->depth + 1), "");
    array->count++;
}

static void end_array(const array_t *array)
{
    if (array->count > 0) {
        printf("\n%*s", 2 * array->depth, "");
    }
    puts("],");
}

static void print_guard(int depth, const assessment_t *found)
{
    array_t array = start_array(depth, "guard");
    for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        if (found->guard[reason].samples > 0) {
            start_element(&array);
            printf(" \"reason\": \"%s\", \"samples\": %" PRIu64
                   ", \"first_s\": %.3f, \"x\": %.3f, \"y\": %.3f }",
                   guard_reason_name((guard_reason_t)reason), found->guard[reason].samples,
                   found->guard[reason].first_s, found->guard[reason].at.x,
                   found->guard[reason].at.y);
        }
    }
    end_array(&array);
}

static void print_findings(int depth, const findings_t *findings)
{
    array_t array = start_array(depth, "findings");
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (findings->of[kind].count > 0) {
            start_element(&array);
            printf(
                " \"reason\": \"%s\", \"verdict\": \"%s\", \"count\": %" PRIu64 ", \"message\": ",
                finding_name(kind), verdict_name(finding_verdict(kind)), findings->of[kind].count);
            const problem_t message = finding_describe(findings, kind);
            print_string(message.text);
            printf(" }");
        }
    }
    end_array(&array);
    for (verdict_t verdict = VERDICT_DARK; verdict > VERDICT_NOTE; verdict--) {
        print_truth(depth, verdict_name(verdict), findings_have(findings, verdict));
    }
}

static void print_figures(int depth, const assessment_t *found, const rig_t *rig, bool has_error)
{
    const bool has_frames = found->refresh_hz_min > 0;
    print_text(depth, "kind", rig_kind_name(rig->kind));
    print_count(depth, "rate_hz", rig->rate_hz);
    print_number(depth, "frames", has_frames, (double)found->source_frames);
    print_number(depth, "seconds", true, found->seconds);
    print_number(depth, "refresh_hz_min", has_frames, found->refresh_hz_min);
    print_number(depth, "refresh_hz_max", has_frames, found->refresh_hz_max);
    print_number(depth, "load", found->planned, found->load);
    print_number(depth, "picture_error_mean", has_error, found->error_mean);
    print_number(depth, "picture_error_max", has_error, found->error_max);
    print_count(depth, "segments", found->segments);
    print_count(depth, "clipped_segments", found->clipped_segments);
    print_count(depth, "merged_segments", found->merged_segments);
    print_count(depth, "dropped_segments", found->dropped_segments);
    print_number(depth, "thinned_share", true, found->share_thinned);
    print_number(depth, "simplified_by", true, found->simplified_by);
    print_number(depth, "peak_mirror_speed_per_s", rig_traits(rig)->has_mirrors,
                 found->peak_speed_per_s);
    print_guard(depth, found);
}

static void end_with_verdicts(int depth, const assessment_t *found, const rig_t *rig)
{
    const bool ragged = assessment_is_ragged(found);
    const problem_t warning = assessment_ragged_warning(found, rig);
    print_findings(depth, &found->findings);
    print_truth(depth, "ragged", ragged);
    print_text(depth, "warning", ragged ? warning.text : "");
    print_truth(depth, "flickers", assessment_flickers(found));
    print_truth(depth, "cut", assessment_is_cut(found));
    end_object(depth, assessment_is_fine(found));
}

void print_drawing_json(const assessment_t *found, const rig_t *rig)
{
    puts("{");
    print_figures(1, found, rig, found->planned);
    end_with_verdicts(1, found, rig);
    putchar('\n');
}

static void print_output(int depth, const show_report_t *report, const item_report_t *item,
                         size_t index)
{
    const output_report_t *output = &item->outputs[index];
    const rig_t *rig = &report->outputs[index].rig;
    const worst_t *worst = &output->worst;
    const bool has_worst = worst->trouble != TROUBLE_NONE;
    const problem_t name = show_report_output_name(report, index);
    const problem_t seek = show_report_worst_seek(report, item, worst);
    print_text(depth, "output", name.text);
    print_truth(depth, "reached", output->is_reached);
    print_text(depth, "worst", trouble_name(worst->trouble));
    print_time(depth, "worst_s", has_worst && item->has_times, show_report_worst_s(report, worst));
    print_time(depth, "worst_item_s", has_worst, worst->time_s - seconds_of(item->item->start_us));
    print_text(depth, "worst_seek", seek.text);
    print_figures(depth, &output->found, rig, output->found.scored > 0);
    end_with_verdicts(depth, &output->found, rig);
}

static void print_notes(int depth, const item_report_t *item, bool unjudged)
{
    array_t array = start_array(depth, unjudged ? "not_judged" : "findings");
    for (const item_note_t *note = item->notes; note < item->notes + item->note_count; note++) {
        if (note->is_unjudged != unjudged) {
            continue;
        }
        start_element(&array);
        printf(" \"layer\": ");
        print_string(note->layer);
        printf(", \"reason\": \"%s\", \"verdict\": \"%s\", \"message\": ", note->reason,
               verdict_name(note->verdict));
        print_string(note->message.text);
        printf(" }");
    }
    end_array(&array);
}

static void print_item(int depth, const show_report_t *report, size_t index)
{
    const item_report_t *item = &report->items[index];
    const int64_t duration_us = item->item->timing.duration_us;
    print_count(depth, "item", index + 1);
    print_text(depth, "name", item_label(report->show, item->item));
    print_time(depth, "start_s", item->has_times, seconds_of(item->item->start_us));
    print_time(depth, "duration_s", duration_us < FOREVER_US, seconds_of(duration_us));
    print_notes(depth, item, false);
    print_notes(depth, item, true);
    array_t outputs = start_array(depth, "outputs");
    for (size_t i = 0; i < report->output_count; i++) {
        start_element(&outputs);
        putchar('\n');
        print_output(depth + 2, report, item, i);
    }
    end_array(&outputs);
    end_object(depth, item_report_is_fine(item, report->output_count));
}

void print_show_json(const show_report_t *report)
{
    const show_t *show = report->show;
    puts("{");
    print_text(1, "show", show->path);
    print_time(1, "seconds", show->length_us < FOREVER_US, seconds_of(show->length_us));
    print_number(1, "pictures_per_s", true, report->pictures_per_s);
    print_count(1, "sampled_one_in", report->sampled_one_in);
    array_t items = start_array(1, "items");
    for (size_t i = 0; i < show->item_count; i++) {
        start_element(&items);
        putchar('\n');
        print_item(3, report, i);
    }
    end_array(&items);
    print_truth(1, "complete", show_report_is_complete(report));
    end_object(1, show_report_is_fine(report));
    putchar('\n');
}
