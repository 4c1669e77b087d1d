// The table for one drawing.
#include "app/commands/check_print.h"

#include <inttypes.h>

static const char *const HEADINGS[] = {
    [VERDICT_NOTE] = "Note           ",
    [VERDICT_MISSING] = "Verdict        MISSING: ",
    [VERDICT_STILL] = "Verdict        STILL: ",
    [VERDICT_DARK] = "Verdict        DARK: ",
};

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
            printf("%s%s\n", HEADINGS[verdict], message.text);
        }
    }
}

void print_drawing_table(const assessment_t *found, const rig_t *rig)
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
        const problem_t warning = assessment_ragged_warning(found, rig);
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
