#include "engine/calibrate/guide.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/letter_case.h"
#include "engine/calibrate/photo_step.h"
#include "engine/calibrate/prompt.h"
#include "engine/calibrate/steps.h"
#include "engine/calibrate/zone_editor.h"
#include "engine/profile/profile.h"
#include "vector/measure/response.h"

enum { REPEAT_AFTER_TICKS = 45, REPEAT_EVERY_TICKS = 5 };

typedef struct {
    guide_desc_t desc;
    const source_context_t *context;
    rig_t rig, drawn_rig;
    rig_t hardware; // for the window: the rig as it began, with what has been learnt since
    unsigned measurements_shown;
    const guide_step_t *step; // NULL on the last screen, which saves
    uint64_t ticks;
    presses_t presses;
    zone_editor_t zones;
    photo_step_t photo;
    bool has_drawn, sent_samples, is_returning, accepted;
} guide_t;

static void warn_if_default(const guide_t *guide)
{
    if (guide->desc.as_default) {
        target_warn_of_default(guide->desc.target, &guide->rig, &guide->context->reporter);
    }
}

static void announce_saving(const guide_t *guide)
{
    const reporter_t *reporter = &guide->context->reporter;
    target_report_changes(guide->desc.target, &guide->rig, reporter);
    warn_if_default(guide);
    report(reporter,
           "Enter saves the profile %s; left and right choose whether it becomes the default",
           guide->desc.target->name);
}

static void announce_adjusting(const guide_step_t *step, const reporter_t *reporter)
{
    const char *across = step->across.key, *upright = step->upright.key;
    report(reporter, "%s: %s%s%s%s%s. Enter goes on", step->name, step->advice,
           across ? ". Left/right: " : "", across ? across : "", upright ? ". Up/down: " : "",
           upright ? upright : "");
}

static void announce_photograph(const guide_t *guide, const guide_step_t *first)
{
    const guide_step_t *later = first;
    while (later && later->kind != STEP_PHOTO) {
        later = step_beside(later, &guide->rig, true);
    }
    if (guide->context->live && later && later != first) {
        report(&guide->context->reporter,
               "have a phone or a camera ready: once the picture is in place, one photograph of it "
               "measures this rig");
    }
}

static bool is_at(const guide_t *guide, step_kind_t kind)
{
    return guide->step && guide->step->kind == kind;
}

static void go_to(guide_t *guide, const guide_step_t *step)
{
    const reporter_t *reporter = &guide->context->reporter;
    if (is_at(guide, STEP_PHOTO)) {
        photo_step_leave(&guide->photo);
    }
    guide->step = step;
    if (is_at(guide, STEP_PHOTO)) {
        photo_step_enter(&guide->photo, &guide->rig);
        return;
    }
    if (!guide->context->live) {
        return;
    }
    if (!step) {
        announce_saving(guide);
    } else if (step->kind == STEP_ZONES) {
        zone_editor_enter(&guide->zones, reporter);
    } else {
        announce_adjusting(step, reporter);
    }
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

static void obey_arrows(guide_t *guide)
{
    const presses_t presses = guide->presses;
    const bool repeated =
        presses.held_ticks >= REPEAT_AFTER_TICKS && presses.held_ticks % REPEAT_EVERY_TICKS == 0;
    const unsigned arrows = repeated ? presses.held : presses.pressed;
    if (arrows & BUTTONS_ACROSS) {
        adjust(guide, &guide->step->across, arrows & BUTTON_RIGHT, repeated);
    } else if (arrows & BUTTONS_UPRIGHT) {
        adjust(guide, &guide->step->upright, arrows & BUTTON_THRUST, repeated);
    }
}

// Whether a step with keys of its own has dealt with this tick.
static bool offer_presses(guide_t *guide)
{
    if (is_at(guide, STEP_ZONES)) {
        return zone_editor_tick(&guide->zones, &guide->rig, guide->presses,
                                &guide->context->reporter);
    }
    if (is_at(guide, STEP_PHOTO)) {
        return photo_step_tick(&guide->photo, &guide->rig, guide->presses);
    }
    return false;
}

static void tick(guide_t *guide, tick_input_t input)
{
    guide->presses = presses_next(guide->presses, input);
    const unsigned pressed = guide->presses.pressed;
    const guide_step_t *step = guide->step;
    if (offer_presses(guide)) {
        return;
    }

    if (pressed & BUTTONS_ONWARDS) {
        guide->accepted = !step;
        if (step) {
            go_to(guide, step_after(step, &guide->rig, guide->photo.has_measured));
        }
    } else if (pressed & BUTTON_BACK && step_beside(step, &guide->rig, false)) {
        go_to(guide, step_beside(step, &guide->rig, false));
    } else if (step) {
        obey_arrows(guide);
    } else if (pressed & BUTTONS_ACROSS) {
        guide->desc.as_default = !guide->desc.as_default;
        warn_if_default(guide);
    }
}

static void append_setting(char *text, size_t size, const char *arrows,
                           const adjustment_t *adjustment, const rig_t *rig)
{
    if (adjustment->key) {
        char setting[48];
        adjustment_describe(adjustment, rig, setting, sizeof setting);
        const size_t used = strlen(text);
        snprintf(text + used, size - used, "\n%s %s", arrows, setting);
    }
}

static void draw_adjusting(guide_t *guide, display_list_t *list)
{
    const guide_step_t *step = guide->step;
    step->pattern(list);
    if (step->by_mirror && guide->rig.swap_xy) {
        const transform_t swap = { .x_axis = { 0, 1 }, .y_axis = { 1, 0 } };
        display_list_transform(list, 0, &swap, colour_grey(1));
    }
    if (step->keeps_order) {
        guide->drawn_rig.reorder = false;
    }
    char text[160];
    snprintf(text, sizeof text, "%s", step->hint);
    append_setting(text, sizeof text, PROMPT_ACROSS, &step->across, &guide->rig);
    append_setting(text, sizeof text, PROMPT_UPRIGHT, &step->upright, &guide->rig);
    prompt_draw(list, text);
}

static void draw_saving(const guide_t *guide, display_list_t *list)
{
    char text[80];
    snprintf(text, sizeof text, "ENTER SAVES\n" PROMPT_ACROSS " AS DEFAULT: %s",
             guide->desc.as_default ? "ON" : "OFF");
    prompt_draw(list, text);
}

static void draw_step(guide_t *guide, picture_t *picture)
{
    if (!guide->step) {
        draw_saving(guide, &picture->list);
    } else if (guide->step->kind == STEP_ZONES) {
        zone_editor_draw(&guide->zones, &guide->rig, &picture->list);
    } else if (guide->step->kind == STEP_PHOTO) {
        photo_step_draw(&guide->photo, picture);
    } else {
        draw_adjusting(guide, &picture->list);
    }
}

// The window shows a measured response, so that before and after look as they do on the real rig,
// and it hatches new zones. Returns whether there is any such news.
static bool update_hardware(guide_t *guide)
{
    laser_rig_t *shown = &guide->hardware.laser;
    const laser_rig_t *laser = &guide->rig.laser;
    const bool measured = guide->measurements_shown != guide->photo.measurements;
    if (!measured && shown->keep_out_count == laser->keep_out_count) {
        return false;
    }
    if (measured) {
        rig_copy_response(&guide->hardware, &guide->photo.after);
        guide->measurements_shown = guide->photo.measurements;
    }
    memcpy(shown->keep_out, laser->keep_out, sizeof shown->keep_out);
    shown->keep_out_count = laser->keep_out_count;
    return true;
}

static bool guide_draw(void *self, double time_s, picture_t *picture, problem_t *problem)
{
    (void)problem;
    guide_t *guide = self;
    for (; (double)guide->ticks < time_s * TICKS_PER_SECOND && !guide->accepted; guide->ticks++) {
        tick(guide, input_feed_next(&guide->context->input));
    }
    const bool stays =
        guide->is_returning || (is_at(guide, STEP_PHOTO) && photo_step_is_midway(&guide->photo));
    if (guide->context->one_pass && guide->has_drawn && !stays) {
        go_to(guide, step_beside(guide->step, &guide->rig, true));
    }
    guide->has_drawn = true;
    picture->ended = guide->accepted || (guide->context->one_pass && !guide->step);
    guide->drawn_rig = guide->rig;
    picture->new_rig = &guide->drawn_rig;
    if (update_hardware(guide)) {
        picture->learnt_rig = &guide->hardware;
    }
    draw_step(guide, picture);

    // After the measuring pattern, the mirrors need a dark frame to get back to where the planner
    // left them.
    guide->is_returning =
        guide->sent_samples && !picture->samples && rig_traits(&guide->rig)->has_mirrors;
    guide->sent_samples = picture->samples != NULL;
    if (guide->is_returning) {
        display_list_clear(&picture->list);
    }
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
    photo_step_close(&guide->photo);
    zone_editor_free(&guide->zones);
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
    *guide = (guide_t){
        .desc = *desc, .context = context, .rig = *context->rig, .hardware = *context->rig
    };
    if (!photo_step_open(&guide->photo, context, problem)) {
        free(guide);
        return false;
    }
    guide->zones = zone_editor_make(&guide->rig);
    announce_photograph(guide, step);
    go_to(guide, step);
    *source = (source_t){ .ops = &OPS,
                          .self = guide,
                          .help = "Arrows\tadjust\nEnter\tnext step\nBackspace\tstep back\n" };
    return true;
}
