#include "engine/calibrate/guide.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/letter_case.h"
#include "engine/calibrate/steps.h"
#include "engine/profile/profile.h"
#include "vector/font.h"

enum { REPEAT_AFTER_TICKS = 45, REPEAT_EVERY_TICKS = 5 };
enum { ACROSS = BUTTON_LEFT | BUTTON_RIGHT, UPRIGHT = BUTTON_THRUST | BUTTON_HYPERSPACE };
static const float TEXT_HEIGHT = 0.11f;

typedef struct {
    guide_desc_t desc;
    const source_context_t *context;
    rig_t rig, drawn_rig;
    const guide_step_t *step; // NULL on the last screen, which saves
    uint64_t ticks;
    unsigned held, held_ticks;
    bool has_drawn, accepted;
} guide_t;

static void warn_if_default(const guide_t *guide)
{
    if (guide->desc.as_default) {
        target_warn_of_default(guide->desc.target, &guide->rig, &guide->context->reporter);
    }
}

static void go_to(guide_t *guide, const guide_step_t *step)
{
    const reporter_t *reporter = &guide->context->reporter;
    guide->step = step;
    if (!guide->context->live) {
        return;
    }
    if (!step) {
        target_report_changes(guide->desc.target, &guide->rig, reporter);
        warn_if_default(guide);
        report(reporter,
               "Enter saves the profile %s; left and right choose whether it becomes the default",
               guide->desc.target->name);
        return;
    }
    const char *across = step->across.key, *upright = step->upright.key;
    report(reporter, "%s: %s%s%s%s%s. Enter goes on", step->name, step->advice,
           across ? ". Left/right: " : "", across ? across : "", upright ? ". Up/down: " : "",
           upright ? upright : "");
}

static void adjust(guide_t *guide, const adjustment_t *adjustment, bool up, bool repeated)
{
    // A held key would make a switch flutter.
    if (!adjustment->key || (repeated && adjustment->amount == 0)) {
        return;
    }
    problem_t senseless;
    rig_t adjusted = guide->rig;
    adjustment_apply(adjustment, &adjusted, up);
    if (profile_check(&adjusted, &senseless)) {
        guide->rig = adjusted;
    }
}

static void tick(guide_t *guide, tick_input_t input)
{
    const unsigned held = input.buttons[0] | input.buttons[1], pressed = held & ~guide->held;
    guide->held_ticks = held == guide->held ? guide->held_ticks + 1 : 0;
    guide->held = held;
    const bool repeated =
        guide->held_ticks >= REPEAT_AFTER_TICKS && guide->held_ticks % REPEAT_EVERY_TICKS == 0;
    const unsigned arrows = repeated ? held : pressed;
    const guide_step_t *step = guide->step;

    if (pressed & (BUTTON_START | BUTTON_FIRE)) {
        guide->accepted = !step;
        if (step) {
            go_to(guide, step_beside(step, &guide->rig, true));
        }
    } else if (pressed & BUTTON_BACK && step_beside(step, &guide->rig, false)) {
        go_to(guide, step_beside(step, &guide->rig, false));
    } else if (!step) {
        if (pressed & ACROSS) {
            guide->desc.as_default = !guide->desc.as_default;
            warn_if_default(guide);
        }
    } else if (arrows & ACROSS) {
        adjust(guide, &step->across, arrows & BUTTON_RIGHT, repeated);
    } else if (arrows & UPRIGHT) {
        adjust(guide, &step->upright, arrows & BUTTON_THRUST, repeated);
    }
}

static void draw_words(const guide_t *guide, display_list_t *list)
{
    const guide_step_t *step = guide->step;
    char text[200], across[40] = "", upright[40] = "";
    if (!step) {
        snprintf(text, sizeof text, "ENTER SAVES\nAS DEFAULT\n< %s >",
                 guide->desc.as_default ? "YES" : "NO");
    } else {
        char value[24];
        if (step->across.key) {
            adjustment_describe(&step->across, &guide->rig, value, sizeof value);
            snprintf(across, sizeof across, "\u2190\u2192 %s ", value);
        }
        if (step->upright.key) {
            adjustment_describe(&step->upright, &guide->rig, value, sizeof value);
            snprintf(upright, sizeof upright, " \u2191 \u2193 %s", value);
        }
        snprintf(text, sizeof text, "%s\n%s\n%s%s", step->name, step->hint, across, upright);
    }
    for (char *c = text; *c; c++) {
        *c = (char)toupper((unsigned char)*c);
    }
    const text_style_t style = { TEXT_HEIGHT, ALIGN_CENTRE, { colour_grey(1), PRIORITY_NORMAL } };
    font_draw(list, text, (point_t){ 0, TEXT_HEIGHT }, style);
}

static bool guide_draw(void *self, double time_s, picture_t *picture, problem_t *problem)
{
    (void)problem;
    guide_t *guide = self;
    for (; (double)guide->ticks < time_s * TICKS_PER_SECOND && !guide->accepted; guide->ticks++) {
        tick(guide, input_feed_next(&guide->context->input));
    }
    if (guide->context->one_pass && guide->has_drawn) {
        go_to(guide, step_beside(guide->step, &guide->rig, true));
    }
    guide->has_drawn = true;
    picture->ended = guide->accepted || (guide->context->one_pass && !guide->step);
    if (guide->step) {
        guide->step->pattern(&picture->list);
    }
    draw_words(guide, &picture->list);

    guide->drawn_rig = guide->rig;
    if (guide->step && guide->step->keeps_order) {
        guide->drawn_rig.reorder = false;
    }
    picture->new_rig = &guide->drawn_rig;
    return true;
}

static bool guide_close(void *self, bool keep, problem_t *problem)
{
    guide_t *guide = self;
    const reporter_t *reporter = &guide->context->reporter;
    bool closed = true;
    if (guide->accepted) {
        closed =
            target_save(guide->desc.target, &guide->rig, guide->desc.as_default, reporter, problem);
    } else if (keep && guide->context->live) {
        report(reporter, "nothing was saved; the last step does that");
    }
    free(guide);
    return closed;
}

bool guide_open(source_t *source, const guide_desc_t *desc, const source_context_t *context,
                problem_t *problem)
{
    static const source_ops_t OPS = { guide_draw, guide_close };
    char names[512] = "";
    const guide_step_t *step = step_beside(NULL, context->rig, true);
    while (step && desc->first_step && !same_word(step->name, desc->first_step)) {
        snprintf(names + strlen(names), sizeof names - strlen(names), " %s", step->name);
        step = step_beside(step, context->rig, true);
    }
    if (!step) {
        return FAIL(problem, "this rig has no step \"%.40s\"; choose from:%s", desc->first_step,
                    names);
    }
    guide_t *guide = malloc(sizeof *guide);
    if (!guide) {
        return FAIL(problem, "out of memory");
    }
    *guide = (guide_t){ .desc = *desc, .context = context, .rig = *context->rig };
    go_to(guide, step);
    *source = (source_t){ .ops = &OPS,
                          .self = guide,
                          .help = "Arrows\tadjust\nEnter\tnext step\nBackspace\tstep back\n" };
    return true;
}
