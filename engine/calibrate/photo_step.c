#include "engine/calibrate/photo_step.h"

#include "engine/calibrate/adjustment.h"
#include "engine/calibrate/patterns.h"
#include "engine/calibrate/photo_calibration.h"
#include "engine/calibrate/prompt.h"

static bool measure(const char *path, rig_t *rig, const reporter_t *reporter, problem_t *problem)
{
    const photo_request_t request = { .path = path, .reporter = *reporter };
    return photo_calibrate(&request, rig, problem);
}

bool photo_step_open(photo_step_t *step, const source_context_t *context, problem_t *problem)
{
    *step = (photo_step_t){ .context = context };
    if (!context->live) {
        return true;
    }
    step->watch = photo_watch_open(measure, problem);
    return step->watch != NULL;
}

void photo_step_close(photo_step_t *step)
{
    photo_watch_close(step->watch);
    pattern_player_free(&step->player);
}

static void await_photograph(photo_step_t *step)
{
    const reporter_t *reporter = &step->context->reporter;
    step->phase = PHOTO_STEP_WAITING;
    step->player.next = 0;
    step->needs_lead_in = rig_traits(&step->before)->has_mirrors;
    step->has_repeated = false;
    if (!step->watch) {
        return;
    }
    photo_watch_expect(step->watch, &step->before);
    report(reporter, "photo: one photograph measures how this rig responds. Enter goes on without");
    pattern_player_instruct(&step->player, &step->before, reporter);
    report(reporter, "  Copy the file, which may not be HEIC, into the folder where you started "
                     "beamcade. The guide then goes on by itself.");
}

void photo_step_enter(photo_step_t *step, const rig_t *rig)
{
    problem_t problem;
    step->before = *rig;
    pattern_player_free(&step->player);
    if (pattern_player_init(&step->player, rig, &problem)) {
        await_photograph(step);
        return;
    }
    step->phase = PHOTO_STEP_NO_PATTERN;
    if (step->watch) {
        report(&step->context->reporter, "photo: %s. Backspace goes back, and Enter goes on",
               problem.text);
    }
}

void photo_step_leave(photo_step_t *step)
{
    if (step->watch) {
        photo_watch_expect(step->watch, NULL);
    }
}

static void look_for_result(photo_step_t *step, rig_t *rig)
{
    const reporter_t *reporter = &step->context->reporter;
    if (!step->watch || !photo_watch_poll(step->watch, reporter, &step->after)) {
        return;
    }
    step->phase = PHOTO_STEP_COMPARING;
    step->measurements++;
    step->shows_after = true;
    *rig = step->after;
    report(reporter, "left and right switch between before and after, and Enter keeps the one that "
                     "is shown. Backspace returns to the pattern");
}

static void keep_shown(photo_step_t *step, const rig_t *rig)
{
    const reporter_t *reporter = &step->context->reporter;
    if (!step->shows_after) {
        report(reporter, "the measurement is dropped");
        return;
    }
    step->has_measured = true;
    report(reporter, "the measurement is kept, so the steps that set the same by eye are passed "
                     "over; Backspace still reaches them");
    const bool holds_centre = rig->scope.highpass_hz > 0 && rig->scope.ac_mode == AC_HOLD_CENTRE;
    if (rig_traits(rig)->has_card_filters && holds_centre && rig->size > MAX_AC_SIZE) {
        report(reporter,
               "warning: on this AC-coupled card a large picture wanders; go back to the step "
               "`size`, lower it to %g, and choose fewer volts/div",
               MAX_AC_SIZE);
    }
}

bool photo_step_tick(photo_step_t *step, rig_t *rig, presses_t presses)
{
    if (step->phase != PHOTO_STEP_COMPARING) {
        // A key that was pressed at the pattern must not keep a result that nobody has seen.
        if (presses.pressed == 0) {
            look_for_result(step, rig);
        }
        return false;
    }
    if (presses.pressed & BUTTONS_ONWARDS) {
        keep_shown(step, rig);
        return false;
    }
    if (presses.pressed & BUTTON_BACK) {
        *rig = step->before;
        await_photograph(step);
    } else if (presses.pressed & BUTTONS_ACROSS) {
        step->shows_after = !step->shows_after;
        *rig = step->shows_after ? step->after : step->before;
    }
    return true;
}

// The planner has left the mirrors elsewhere, so they first go to the pattern in the dark.
static void lead_in(photo_step_t *step, picture_t *picture)
{
    const pattern_player_t *player = &step->player;
    const size_t most = player->most_samples;
    picture->samples = step->lead_in;
    picture->sample_count = most < PHOTO_LEAD_IN_SAMPLES ? most : PHOTO_LEAD_IN_SAMPLES;
    for (size_t i = 0; i < picture->sample_count; i++) {
        step->lead_in[i] = (beam_sample_t){ .at = player->pattern.samples[0].at };
    }
    // With no list at all, a sink that takes lines would refuse the samples.
    display_list_add_line(&picture->list, (point_t){ 0, 0 }, (point_t){ 0, 0 }, (pen_t){ 0 });
}

static void draw_pattern(photo_step_t *step, picture_t *picture)
{
    if (step->needs_lead_in) {
        lead_in(step, picture);
        step->needs_lead_in = false;
        return;
    }
    pattern_player_draw(&step->player, picture);
    pattern_player_list_lines(picture, &step->before);
    step->has_repeated |= step->player.next == 0;
}

void photo_step_draw(photo_step_t *step, picture_t *picture)
{
    switch (step->phase) {
    case PHOTO_STEP_NO_PATTERN:
        prompt_draw(&picture->list, "NO PATTERN FITS\nENTER GOES ON");
        break;
    case PHOTO_STEP_WAITING:
        draw_pattern(step, picture);
        break;
    case PHOTO_STEP_COMPARING:
        pattern_showcase(&picture->list);
        prompt_draw(&picture->list, step->shows_after ? PROMPT_ACROSS " AFTER\nENTER KEEPS IT"
                                                      : PROMPT_ACROSS " BEFORE\nENTER KEEPS IT");
        break;
    }
}

bool photo_step_is_midway(const photo_step_t *step)
{
    return step->phase == PHOTO_STEP_WAITING && !step->has_repeated;
}
