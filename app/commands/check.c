#include "app/commands/exhibit.h"

#include <inttypes.h>

#include "app/check/assessment.h"
#include "app/cli/console.h"
#include "app/profile/values.h"

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static void print_json_number(const char *name, bool known, double value)
{
    if (known) {
        printf("  \"%s\": %.6g,\n", name, value);
    } else {
        printf("  \"%s\": null,\n", name);
    }
}

static void print_json(const assessment_t *found, const rig_t *rig)
{
    const bool flickers = assessment_flickers(found), cut = assessment_is_cut(found);
    printf("{\n  \"kind\": \"%s\",\n  \"rate_hz\": %" PRIu32 ",\n  \"frames\": %" PRIu64 ",\n",
           rig_kind_name(rig->kind), rig->rate_hz, found->source_frames);
    print_json_number("seconds", true, found->seconds);
    print_json_number("refresh_hz_min", true, found->refresh_hz_min);
    print_json_number("refresh_hz_max", true, found->refresh_hz_max);
    print_json_number("load", found->planned, found->load);
    print_json_number("picture_error_mean", found->planned, found->error_mean);
    print_json_number("picture_error_max", found->planned, found->error_max);
    printf("  \"segments\": %zu,\n  \"clipped_segments\": %zu,\n  \"merged_segments\": %zu,\n"
           "  \"dropped_segments\": %zu,\n",
           found->segments, found->clipped_segments, found->merged_segments,
           found->dropped_segments);
    print_json_number("simplified_by", true, found->simplified_by);
    print_json_number("peak_mirror_speed_per_s", rig->kind == RIG_LASER, found->peak_speed_per_s);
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
    printf("%s],\n  \"flickers\": %s,\n  \"cut\": %s,\n  \"ok\": %s\n}\n", *separator ? "\n  " : "",
           truth(flickers), truth(cut), truth(!flickers && !cut));
}

static void print_laser_rows(const assessment_t *found, const rig_t *rig)
{
    printf("Mirror speed   %.0f units/s at the peak, of the scanners' %.0f\n",
           found->peak_speed_per_s, rig->laser.scanner.max_speed_per_s);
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

static void print_table(const assessment_t *found, const rig_t *rig)
{
    printf("Rig            %s, %" PRIu32 " samples/s\n", rig_kind_name(rig->kind), rig->rate_hz);
    printf("Frames         %" PRIu64 ", in %.2f s\n", found->source_frames, found->seconds);
    printf("Refresh        %.1f to %.1f Hz\n", found->refresh_hz_min, found->refresh_hz_max);
    if (found->planned) {
        printf("Segments       %zu in the heaviest frame; beam load %.0f%%\n", found->segments,
               100 * found->load);
        printf("Picture error  %.3f on average, %.3f at worst (0 is perfect)\n", found->error_mean,
               found->error_max);
        printf("Simplified     %zu segments; lines moved by up to %.2f%% of the width\n",
               found->merged_segments, 50 * found->simplified_by);
        printf("Dropped        %zu segments\n", found->dropped_segments);
        printf("Clipped        %zu segments reach past the edge\n", found->clipped_segments);
    }
    if (rig->kind == RIG_LASER) {
        print_laser_rows(found, rig);
    }
    if (assessment_flickers(found)) {
        printf(
            "Verdict        FLICKERS, below %.0f Hz; draw less, or raise the rate or refresh_min\n",
            FLICKER_HZ);
    }
    if (assessment_is_cut(found)) {
        puts("Verdict        CUT: part of the piece is not drawn; see the rows above");
    } else if (!assessment_flickers(found)) {
        puts("Verdict        fine");
    }
}

int command_check(const options_t *options, problem_t *problem)
{
    exhibit_t exhibit;
    assessment_t found;
    const int status = exhibit_from_options(&exhibit, options, problem);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    if (exhibit.kind == EXHIBIT_LIVE_INPUT) {
        return WRONG_CALL(problem, "a live input has no end; record it, and check the file");
    }
    if (!assess(&exhibit.station, exhibit_open, &exhibit, console_reporter(), &found, problem)) {
        return EXIT_FAILURE;
    }
    (options->json ? print_json : print_table)(&found, &exhibit.station.rig);
    problem->text[0] = '\0';
    return assessment_flickers(&found) || assessment_is_cut(&found) ? EXIT_FAILURE : EXIT_SUCCESS;
}
