#include "tests/support/guided.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/test.h"

static tick_input_t held_keys(void *context)
{
    const guided_t *guided = context;
    return (tick_input_t){ .buttons = { guided->held } };
}

static void note(void *context, const char *text)
{
    guided_t *guided = context;
    const size_t used = strlen(guided->said);
    snprintf(guided->said + used, sizeof guided->said - used, "%s\n", text);
}

void guided_open(guided_t *guided, rig_t rig, const char *first_step)
{
    *guided = (guided_t){ .rig = rig,
                          .context = { .rig = &guided->rig,
                                       .live = true,
                                       .input = { held_keys, guided },
                                       .reporter = { note, guided } } };
    problem_t problem;
    assert_true(target_open(&guided->target, "mine", &guided->rig, &(profile_origin_t){ 0 },
                            &(reporter_t){ 0 }, &problem));
    const guide_desc_t desc = { .target = &guided->target,
                                .as_default = true,
                                .first_step = first_step };
    if (!guide_open(&guided->source, &desc, &guided->context, &problem)) {
        fail_msg("%s", problem.text);
    }
    guided_draw(guided);
}

void guided_close(guided_t *guided)
{
    problem_t problem;
    display_list_free(&guided->picture.list);
    assert_true(guided->source.ops->close(guided->source.self, true, &problem));
}

static void hold(guided_t *guided, uint8_t buttons, uint64_t ticks)
{
    guided->held = buttons;
    guided->ticks += ticks;
    display_list_clear(&guided->picture.list);
    guided->picture = (picture_t){ .list = guided->picture.list };
    const double time_s = ((double)guided->ticks - 0.5) / TICKS_PER_SECOND;
    problem_t problem;
    assert_true(guided->source.ops->draw(guided->source.self, time_s, &guided->picture, &problem));
}

const picture_t *guided_draw(guided_t *guided)
{
    hold(guided, 0, 1);
    return &guided->picture;
}

void guided_press(guided_t *guided, const char *presses)
{
    static const uint8_t BUTTONS[128] = {
        ['l'] = BUTTON_LEFT,       ['r'] = BUTTON_RIGHT, ['u'] = BUTTON_THRUST,
        ['d'] = BUTTON_HYPERSPACE, ['n'] = BUTTON_START, ['b'] = BUTTON_BACK,
        ['s'] = BUTTON_FIRE,
    };
    guided->said[0] = '\0';
    for (const unsigned char *key = (const unsigned char *)presses; *key; key++) {
        hold(guided, BUTTONS[tolower(*key)], isupper(*key) ? 3 * TICKS_PER_SECOND : 1);
        guided_draw(guided);
    }
}

const rig_t *guided_rig(const guided_t *guided)
{
    return guided->picture.new_rig;
}
