#include "app/commands/commands.h"

#include <inttypes.h>

#include "engine/check/assessment.h"
#include "vector/font.h"

static const struct {
    const char *name, *heading;
} VERDICTS[] = {
    [VERDICT_NOTE] = { "note", "Note           " },
    [VERDICT_MISSING] = { "missing", "Verdict        MISSING: " },
    [VERDICT_STILL] = { "still", "Verdict        STILL: " },
    [VERDICT_DARK] = { "dark", "Verdict        DARK: " },
};

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static problem_t ragged_warning(const assessment_t *found, const rig_t *rig)
{
    problem_t warning = assessment_ragged_advice(found, rig);
    problem_set(&warning, "nothing is dropped, but a picture error above %g shows; %s",
                VISIBLE_ERROR, warning.text);
    return warning;
}

static void print_json_number(const char *name, bool known, double value)
{
    if (known) {
        printf("  \"%s\": %.7g,\n", name, value);
    } else {
        printf("  \"%s\": null,\n", name);
    }
}

// For a message, which holds no control character. A file's name in it need not be UTF-8.
static void print_json_string(const char *text)
{
    putchar('"');
    for (const char *start = text; *start; start = text) {
        const uint32_t character = font_next_character(&text);
        if (character == FONT_BAD_BYTE) {
            putchar('?');
        } else {
            const bool is_special = character == '"' || character == '\\';
            printf("%s%.*s", is_special ? "\\" : "", (int)(text - start), start);
        }
    }
    putchar('"');
}

static void print_json_findings(const findings_t *findings)
{
    printf("  \"findings\": [");
    const char *separator = "";
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (findings->of[kind].count > 0) {
            printf("%s\n    { \"reason\": \"%s\", \"verdict\": \"%s\", \"count\": %" PRIu64
                   ", \"message\": ",
                   separator, finding_name(kind), VERDICTS[finding_verdict(kind)].name,
                   findings->of[kind].count);
            const problem_t message = finding_describe(findings, kind);
            print_json_string(message.text);
            printf(" }");
            separator = ",";
        }
    }
    printf("%s],\n", *separator ? "\n  " : "");
    for (verdict_t verdict = VERDICT_DARK; verdict > VERDICT_NOTE; verdict--) {
        printf("  \"%s\": %s,\n", VERDICTS[verdict].name, truth(findings_have(findings, verdict)));
    }
}

static void print_json_warning(const assessment_t *found, const rig_t *rig)
{
    const bool ragged = assessment_is_ragged(found);
    printf("  \"ragged\": %s,\n  \"warning\": ", truth(ragged));
    if (ragged) {
        const problem_t warning = ragged_warning(found, rig);
        print_json_string(warning.text);
    } else {
        printf("null");
    }
    printf(",\n");
}

static void print_json(const assessment_t *found, const rig_t *rig)
{
    const bool flickers = assessment_flickers(found), cut = assessment_is_cut(found);
    printf("{\n  \"kind\": \"%s\",\n  \"rate_hz\": %" PRIu32 ",\n", rig_kind_name(rig->kind),
           rig->rate_hz);
    print_json_number("frames", found->refresh_hz_min > 0, (double)found->source_frames);
    print_json_number("seconds", true, found->seconds);
    print_json_number("refresh_hz_min", found->refresh_hz_min > 0, found->refresh_hz_min);
    print_json_number("refresh_hz_max", found->refresh_hz_max > 0, found->refresh_hz_max);
    print_json_number("load", found->planned, found->load);
    print_json_number("picture_error_mean", found->planned, found->error_mean);
    print_json_number("picture_error_max", found->planned, found->error_max);
    printf("  \"segments\": %zu,\n  \"clipped_segments\": %zu,\n  \"merged_segments\": %zu,\n"
           "  \"dropped_segments\": %zu,\n",
           found->segments, found->clipped_segments, found->merged_segments,
           found->dropped_segments);
    print_json_number("thinned_share", true, found->share_thinned);
    print_json_number("simplified_by", true, found->simplified_by);
    print_json_number("peak_mirror_speed_per_s", rig_traits(rig)->has_mirrors,
                      found->peak_speed_per_s);
    printf("  \"guard\": [");
    const char *separator = "";
    for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        if (found->guard[reason].samples > 0) {
            printf("%s\n    { \"reason\": \"%s\", \"samples\": %" PRIu64
                   ", \"first_s\": %.3f, \"x\": %.3f, \"y\": %.3f }",
                   separator, guard_reason_name((guard_reason_t)reason),
                   found->guard[reason].samples, found->guard[reason].first_s,
                   found->guard[reason].at.x, found->guard[reason].at.y);
            separator = ",";
        }
    }
    printf("%s],\n", *separator ? "\n  " : "");
    print_json_findings(&found->findings);
    print_json_warning(found, rig);
    printf("  \"flickers\": %s,\n  \"cut\": %s,\n  \"ok\": %s\n}\n", truth(flickers), truth(cut),
           truth(assessment_is_fine(found)));
}

static void print_laser_rows(const assessment_t *found, const rig_t *rig)
{
    printf("Mirror speed   %.0f units/s at the peak, of the scanners' %.0f\n",
           found->peak_speed_per_s,
           fmaxf(rig->laser.scanner_x.max_speed_per_s, rig->laser.scanner_y.max_speed_per_s));
    bool quiet = true;
    for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        if (found->guard[reason].samples > 0) {
            printf(
                "Guard          %s: blanks %.1f%% of the light, first at %.2f s near %.2f %.2f\n",
                guard_reason_name((guard_reason_t)reason),
                100 * (double)found->guard[reason].samples / (double)found->lit_samples,
                found->guard[reason].first_s, found->guard[reason].at.x, found->guard[reason].at.y);
            quiet = false;
        }
    }
    if (quiet) {
        puts("Guard          never steps in");
    }
}

static void print_plan_rows(const assessment_t *found)
{
    const char *scope = found->lost_in_loading ? ", for what loading kept" : "";
    printf("Segments       %zu in the heaviest frame\n", found->segments);
    printf("Beam load      %.0f%%%s\n", 100 * found->load, scope);
    printf("Picture error  %.3f on average and %.3f at worst%s (0 is perfect)\n", found->error_mean,
           found->error_max, scope);
    if (found->simplified_by > LOSSLESS_MOVE) {
        printf("Simplified     %zu segments; lines move by up to %.2f%% of the width\n",
               found->merged_segments, 50 * found->simplified_by);
    } else {
        puts("Simplified     no line moves");
    }
    printf("Dropped        %zu segments", found->dropped_segments);
    if (found->share_thinned > 0) {
        printf(", after %.0f%% of the file's shapes", ceil(100.0 * found->share_thinned));
    }
    printf("\nClipped        %zu segments reach past the edge\n", found->clipped_segments);
}

static void print_findings(const findings_t *findings, verdict_t verdict)
{
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (findings->of[kind].count > 0 && finding_verdict(kind) == verdict) {
            const problem_t message = finding_describe(findings, kind);
            printf("%s%s\n", VERDICTS[verdict].heading, message.text);
        }
    }
}

static void print_table(const assessment_t *found, const rig_t *rig)
{
    printf("Rig            %s, %" PRIu32 " samples/s\n", rig_kind_name(rig->kind), rig->rate_hz);
    if (found->refresh_hz_min > 0) {
        printf("Frames         %" PRIu64 ", in %.2f s\n", found->source_frames, found->seconds);
        printf("Refresh        %.1f to %.1f Hz\n", found->refresh_hz_min, found->refresh_hz_max);
    } else {
        printf("Length         %.2f s of X-Y audio, whose refresh is not judged\n", found->seconds);
    }
    if (found->planned) {
        print_plan_rows(found);
    }
    if (rig_traits(rig)->has_mirrors) {
        print_laser_rows(found, rig);
    }
    for (verdict_t verdict = VERDICT_NOTE; verdict <= VERDICT_DARK; verdict++) {
        print_findings(&found->findings, verdict);
    }
    const bool ragged = assessment_is_ragged(found);
    if (ragged) {
        const problem_t warning = ragged_warning(found, rig);
        printf("Warning        RAGGED: %s\n", warning.text);
    }
    if (assessment_flickers(found)) {
        printf("Verdict        FLICKERS, below %.0f Hz; draw less, or raise %s\n", FLICKER_HZ,
               found->planned ? "refresh_min" : "the rate");
    }
    if (assessment_is_cut(found)) {
        puts("Verdict        CUT: part of the piece is lost or distorted; see the rows above");
    }
    if (assessment_is_fine(found)) {
        printf("Verdict        %s\n", ragged ? "passes, with a warning" : "fine");
    }
}

result_t command_check(const options_t *options, problem_t *problem)
{
    artwork_t artwork;
    const result_t prepared = artwork_from_options(&artwork, options, problem);
    if (prepared != RESULT_OK) {
        return prepared;
    }
    const output_t *output = &artwork.output;
    engine_desc_t desc = options->engine;
    origin_warn_of_unused_keys(&output->origin, &output->rig, &desc.reporter);
    output_report_default(output, &desc.reporter);
    artwork_describe(&artwork, &desc);
    assessment_t found;
    if (!assess(desc, &found, problem)) {
        return RESULT_FAILED;
    }
    if (options->json) {
        print_json(&found, &output->rig);
    } else {
        print_table(&found, &output->rig);
    }
    problem->text[0] = '\0';
    return assessment_is_fine(&found) ? RESULT_OK : RESULT_FAILED;
}
