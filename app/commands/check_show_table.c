// The table for a show: a row for each item and output, and then the reasons in words.
#include "app/commands/check_print.h"

#include <string.h>

#include "vector/font.h"

enum { PAGE_COLUMNS = 100, GAP = 2, NOTE_INDENT = 4 };
enum { ITEM, OUTPUT, REFRESH, CUT, ERROR, WORST, VERDICT, COLUMN_COUNT };

typedef struct {
    problem_t cells[COLUMN_COUNT];
} row_t;

static const row_t TITLES = { { { "Item" },
                                { "Output" },
                                { "Refresh" },
                                { "Cut" },
                                { "Error" },
                                { "Worst at" },
                                { "Verdict" } } };

static const char *const HEADINGS[] = {
    [VERDICT_NOTE] = "Note",
    [VERDICT_MISSING] = "MISSING",
    [VERDICT_STILL] = "STILL",
    [VERDICT_DARK] = "DARK",
};

// What is too long ends in a tilde. Returns how many columns are left.
static int print_within(const char *text, int columns)
{
    const char *end = text, *last = text;
    for (; *end && columns > 0; columns--) {
        last = end;
        font_next_character(&end);
    }
    printf("%.*s%s", (int)((*end ? last : end) - text), text, *end ? "~" : "");
    return columns;
}

// Breaks it between words, and indents what follows the first line further.
static void print_wrapped(int indent, const char *text)
{
    int column = printf("%*s", indent, "");
    for (bool is_first = true; *text; is_first = false) {
        const int length = (int)strcspn(text, " ");
        if (!is_first && column + 1 + length > PAGE_COLUMNS) {
            column = printf("\n%*s", indent + 2, "") - 1;
        } else if (!is_first) {
            column += printf(" ");
        }
        column += printf("%.*s", length, text);
        text += length + (int)strspn(text + length, " ");
    }
    putchar('\n');
}

static problem_t name_item(const show_report_t *report, size_t index)
{
    const item_t *item = report->items[index].item;
    const char *label = item_label(report->show, item), *slash = strrchr(label, '/');
    problem_t name;
    problem_set(&name, "%zu %s", index + 1, !*item->name && slash && slash[1] ? slash + 1 : label);
    return name;
}

static problem_t describe_refresh(const assessment_t *found)
{
    problem_t text = { "" };
    const double least = round(found->refresh_hz_min), most = round(found->refresh_hz_max);
    if (least < most) {
        problem_set(&text, "%.0f-%.0f Hz", least, most);
    } else if (least > 0) {
        problem_set(&text, "%.0f Hz", least);
    }
    return text;
}

static bool is_guarded(const assessment_t *found, guard_reason_t reason)
{
    return found->guard[reason].samples > 0;
}

// In a word each.
static problem_t list_cuts(const assessment_t *found)
{
    problem_t list = { "" };
    if (found->dropped_segments > 0) {
        problem_list_add(&list, "dropped");
    } else if (found->share_thinned > 0) {
        problem_list_add(&list, "thinned");
    } else if (found->simplified_by > DISTORTING_MOVE) {
        problem_list_add(&list, "simplified");
    }
    if (found->clipped_segments > 0) {
        problem_list_add(&list, "outside");
    }
    bool has_other_reason = false;
    for (guard_reason_t reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        has_other_reason |= reason != GUARD_KEEP_OUT && is_guarded(found, reason);
    }
    if (is_guarded(found, GUARD_KEEP_OUT)) {
        problem_list_add(&list, "keep-out");
    }
    if (has_other_reason) {
        problem_list_add(&list, "guard");
    }
    return list;
}

static problem_t list_verdicts(const item_report_t *item, const output_report_t *output)
{
    const assessment_t *found = &output->found;
    problem_t list = { "" };
    for (verdict_t verdict = VERDICT_DARK; verdict > VERDICT_NOTE; verdict--) {
        if (findings_have(&found->findings, verdict)) {
            problem_list_add(&list, "%s", HEADINGS[verdict]);
        }
    }
    if (assessment_is_cut(found)) {
        problem_list_add(&list, "CUT");
    }
    if (assessment_flickers(found)) {
        problem_list_add(&list, "FLICKERS");
    }
    if (assessment_is_ragged(found)) {
        problem_list_add(&list, "ragged");
    }
    if (list.text[0]) {
        return list;
    }
    if (!item_report_is_complete(item)) {
        problem_set(&list, "%s", output->is_reached ? "fine as far as judged" : "not judged");
    } else {
        problem_set(&list, "%s", output->is_reached ? "fine" : "not on this output");
    }
    return list;
}

static row_t make_row(const show_report_t *report, size_t item_index, size_t output_index)
{
    const item_report_t *item = &report->items[item_index];
    const output_report_t *output = &item->outputs[output_index];
    row_t row = { .cells = { [ITEM] = name_item(report, item_index),
                             [OUTPUT] = show_report_output_name(report, output_index),
                             [REFRESH] = describe_refresh(&output->found),
                             [CUT] = list_cuts(&output->found),
                             [WORST] = show_report_worst_seek(report, item, &output->worst),
                             [VERDICT] = list_verdicts(item, output) } };
    if (output->found.scored > 0) {
        problem_set(&row.cells[ERROR], "%.3f", output->found.error_max);
    }
    return row;
}

static void widen(int widths[COLUMN_COUNT], const row_t *row)
{
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        const int width = (int)strlen(row->cells[i].text);
        widths[i] = width > widths[i] ? width : widths[i];
    }
}

// The names give way, and only then the words that the paragraphs repeat.
static void fit_to_page(int widths[COLUMN_COUNT])
{
    static const struct {
        size_t column;
        int least;
    } STEPS[] = { { ITEM, 18 }, { OUTPUT, 16 }, { CUT, 17 }, { VERDICT, 21 }, { ITEM, 8 } };
    int excess = GAP * (COLUMN_COUNT - 1) - PAGE_COLUMNS;
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        excess += widths[i];
    }
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        for (int *width = &widths[STEPS[i].column]; excess > 0 && *width > STEPS[i].least;
             excess--) {
            (*width)--;
        }
    }
}

static void print_row(const row_t *row, const int widths[COLUMN_COUNT])
{
    int gap = 0;
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        const char *text = row->cells[i].text;
        printf("%*s", gap, "");
        gap = GAP + print_within(*text ? text : "-", widths[i]);
    }
    putchar('\n');
}

static void print_rows(const show_report_t *report)
{
    const size_t outputs = report->output_count, count = report->show->item_count * outputs;
    int widths[COLUMN_COUNT] = { 0 };
    widen(widths, &TITLES);
    for (size_t i = 0; i < count; i++) {
        const row_t row = make_row(report, i / outputs, i % outputs);
        widen(widths, &row);
    }
    fit_to_page(widths);
    print_row(&TITLES, widths);
    for (size_t i = 0; i < count; i++) {
        const row_t row = make_row(report, i / outputs, i % outputs);
        print_row(&row, widths);
    }
}

// What is said of one item. Its heading is printed before the first.
typedef struct {
    problem_t heading;
    bool has_begun;
} paragraph_t;

static void print_remark(paragraph_t *paragraph, const char *about, const char *kind,
                         const char *words)
{
    if (!paragraph->has_begun) {
        printf("\n%s\n", paragraph->heading.text);
        paragraph->has_begun = true;
    }
    problem_t line;
    problem_set(&line, "%s%s%s: %s", about, *about ? ": " : "", kind, words);
    print_wrapped(NOTE_INDENT, line.text);
}

static problem_t explain_cuts(const assessment_t *found)
{
    problem_t list = { "" };
    if (found->share_thinned > 0) {
        problem_list_add(&list, "loading leaves out %.0f%% of a file's shapes",
                         ceil(100.0 * found->share_thinned));
    }
    if (found->dropped_segments > 0) {
        problem_list_add(&list, "up to %zu of %zu segments are dropped for time%s",
                         found->dropped_segments, found->segments,
                         found->lost_in_loading ? " or in loading" : "");
    }
    if (found->simplified_by > DISTORTING_MOVE) {
        problem_list_add(&list, "simplifying moves lines by up to %.2f%% of the width",
                         50 * found->simplified_by);
    }
    if (found->clipped_segments > 0) {
        problem_list_add(&list, "up to %zu segments reach outside every output's region",
                         found->clipped_segments);
    }
    for (guard_reason_t reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        if (is_guarded(found, reason)) {
            problem_list_add(&list, "the guard blanks light (%s) from %.3f s near %.2f %.2f",
                             guard_reason_name(reason), found->guard[reason].first_s,
                             found->guard[reason].at.x, found->guard[reason].at.y);
        }
    }
    return list;
}

static void explain_output(paragraph_t *paragraph, const show_report_t *report,
                           const item_report_t *item, size_t index)
{
    const assessment_t *found = &item->outputs[index].found;
    const problem_t name = show_report_output_name(report, index);
    problem_t words;
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (found->findings.of[kind].count > 0 && item->findings.of[kind].count == 0) {
            words = finding_describe(&found->findings, kind);
            print_remark(paragraph, name.text, HEADINGS[finding_verdict(kind)], words.text);
        }
    }
    if (assessment_is_cut(found)) {
        words = explain_cuts(found);
        print_remark(paragraph, name.text, "CUT", words.text);
    }
    if (assessment_flickers(found)) {
        problem_set(&words, "the refresh falls to %.1f Hz; draw less, or raise refresh_min to %.0f",
                    found->refresh_hz_min, FLICKER_HZ);
        print_remark(paragraph, name.text, "FLICKERS", words.text);
    }
    if (assessment_is_ragged(found)) {
        words = assessment_ragged_warning(found, &report->outputs[index].rig);
        print_remark(paragraph, name.text, "RAGGED", words.text);
    }
    const worst_t *worst = &item->outputs[index].worst;
    if (worst->is_on_repeat && worst->trouble > TROUBLE_LOAD) {
        problem_set(&words,
                    "it is worst %.3f s after the playlist repeats, as it follows the last item",
                    worst->time_s);
        print_remark(paragraph, name.text, HEADINGS[VERDICT_NOTE], words.text);
    }
}

static void explain_item(const show_report_t *report, size_t index)
{
    const item_report_t *item = &report->items[index];
    paragraph_t paragraph = { .heading = name_item(report, index) };
    problem_set(&paragraph.heading, "Item %.70s, line %d", paragraph.heading.text,
                item->item->line);
    for (const item_note_t *note = item->notes; note < item->notes + item->note_count; note++) {
        problem_t about = { "" };
        if (*note->layer) {
            problem_set(&about, "layer %s", note->layer);
        }
        print_remark(&paragraph, about.text,
                     note->is_unjudged ? "Not judged" : HEADINGS[note->verdict],
                     note->message.text);
    }
    for (size_t i = 0; i < report->output_count; i++) {
        explain_output(&paragraph, report, item, i);
    }
}

static void print_summary(const show_report_t *report)
{
    const size_t count = report->show->item_count;
    printf("\nOf %g pictures a second, ", report->pictures_per_s);
    if (report->sampled_one_in > 1) {
        printf("the hardest were planned, and one in %u of the others.\n", report->sampled_one_in);
    } else {
        puts("all that changed were planned.");
    }
    puts(
        "Error is the worst picture error, and 0 is perfect. `run --seek` goes to a worst moment.");
    size_t faulty = 0;
    for (size_t i = 0; i < count; i++) {
        faulty += !item_report_is_fine(&report->items[i], report->output_count);
    }
    if (faulty > 0) {
        printf("Verdict: faults in %zu of %zu items\n", faulty, count);
    } else {
        printf("Verdict: fine%s\n", show_report_is_complete(report) ? "" : " as far as judged");
    }
}

void print_show_table(const show_report_t *report)
{
    if (report->show->item_count == 0) {
        puts("Not judged: the show has no items, and draws only what OSC sends it");
        return;
    }
    print_rows(report);
    for (size_t i = 0; i < report->show->item_count; i++) {
        explain_item(report, i);
    }
    print_summary(report);
}
