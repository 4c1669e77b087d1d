#include "core/cabinet/initials.h"

#include <string.h>

#include "core/cabinet/list.h"

enum { LETTER_COUNT = sizeof INITIAL_LETTERS - 1, BLANK = '_' };

static const float LETTER_HEIGHT = 0.24f, LETTER_PITCH = 0.34f, LETTER_Y = -0.12f;
static const float ARROW_DISTANCE = 0.27f;
static const point_t DONE = { 0.72f, -0.12f };

static point_t place_of(int letter, float side)
{
    return (point_t){ LETTER_PITCH * (float)(letter - 1), LETTER_Y + side * ARROW_DISTANCE };
}

static void step_letter(initials_t *initials, int step)
{
    char *letter = &initials->score.initials[initials->at];
    const int index = (int)strcspn(INITIAL_LETTERS, (char[]){ *letter, '\0' });
    *letter = INITIAL_LETTERS[(index + step + LETTER_COUNT) % LETTER_COUNT];
}

// After the third letter it waits, so that a slip can still be rubbed out.
static void type(initials_t *initials, unsigned event)
{
    if (event == EVENT_RUB_OUT && initials->at > 0) {
        initials->at--;
        initials->score.initials[initials->at] = BLANK;
    }
    if (!event_is_letter(event) || initials->at == INITIALS_LENGTH) {
        return;
    }
    // Someone who types two letters does not want the third of the last name.
    memset(initials->score.initials + initials->at, BLANK,
           (size_t)(INITIALS_LENGTH - initials->at));
    initials->score.initials[initials->at++] = (char)event;
}

bool initials_tick(initials_t *initials, const panel_t *panel, bool back)
{
    type(initials, panel->last.event);
    if (initials->at < INITIALS_LENGTH) {
        step_letter(initials, !!(panel->repeated & (BUTTON_RIGHT | BUTTON_THRUST)) -
                                  !!(panel->repeated & (BUTTON_LEFT | BUTTON_HYPERSPACE)));
    }
    for (int letter = 0; letter < INITIALS_LENGTH; letter++) {
        for (int side = -1; side <= 1; side++) {
            if (panel_taps(panel, place_of(letter, (float)side), ARROW_DISTANCE / 2)) {
                initials->at = letter;
                step_letter(initials, side);
            }
        }
    }
    if (back && initials->at > 0) {
        initials->at--;
    }
    const bool fired = panel->pressed & BUTTON_FIRE;
    if (fired && initials->at >= INITIALS_LENGTH - 1) {
        return true;
    }
    initials->at += fired;
    return (panel->pressed & BUTTON_START) || panel->last.event == EVENT_ENTER ||
           panel_taps(panel, DONE, LETTER_PITCH / 2);
}

void initials_draw(const initials_t *initials, display_list_t *list)
{
    static const char *const HEADINGS[] = { "YOUR NAME", "PLAYER 1", "PLAYER 2" };
    char points[NUMERAL_SIZE];
    sketch_text(list, HEADINGS[initials->player], (point_t){ 0, 0.58f }, 0.13f, INK_CYAN);
    sketch_text(list, numeral(points, initials->score.points, 1), (point_t){ 0, 0.36f }, 0.11f,
                colour_scale(INK_GREEN, 0.7f));
    for (int i = 0; i < INITIALS_LENGTH; i++) {
        sketch_text(list, (char[]){ initials->score.initials[i], '\0' }, place_of(i, 0),
                    LETTER_HEIGHT, list_ink(i == initials->at));
    }
    const bool is_whole = initials->at == INITIALS_LENGTH;
    for (int side = -1; side <= 1 && !is_whole; side += 2) {
        const pose_t pose = { place_of(initials->at, (float)side), ANGLE_UP * (float)side, 0.08f };
        list_draw_arrow(list, pose, pen_normal(INK_YELLOW));
    }
    sketch_text(list, "OK", DONE, is_whole ? 0.16f : 0.11f, list_ink(is_whole));
    sketch_text(list, is_whole ? "PRESS ENTER" : "TYPE, OR TURN AND FIRE", (point_t){ 0, -0.62f },
                0.065f, colour_scale(INK_WHITE, 0.7f));
}
