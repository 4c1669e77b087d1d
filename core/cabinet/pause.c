// The screens that interrupt a game: the pause, the options, and the question before quitting.
#include "core/cabinet/flow.h"

#include <string.h>

const list_layout_t LIST_OVER_GAME = {
    .rows = 3, .first_y = -0.24f, .pitch = 0.16f, .height = 0.095f
};

static const float PAUSE_PAGE_S = 6;

// A game that has only been put aside, as by the pause or the attract mode, counts too.
static bool has_game_at_stake(const cabinet_t *cabinet)
{
    if (cabinet->setup.drop_in || cabinet->game.setup.demo) {
        return false;
    }
    const bool is_aside = cabinet->screen >= SCREEN_ATTRACT_TITLE;
    switch (is_aside ? cabinet->interrupted : cabinet->screen) {
    case SCREEN_PLAY:
    case SCREEN_PAUSE:
        return true;
    case SCREEN_GAME_OVER:
        return cabinet_has_signer(cabinet);
    default:
        return false;
    }
}

keyboard_t cabinet_keyboard(const cabinet_t *cabinet)
{
    if (cabinet->screen == SCREEN_INITIALS) {
        return (keyboard_t){ .use = KEYBOARD_SPELLS };
    }
    if (cabinet->screen == SCREEN_QUIT) {
        return (keyboard_t){ .use = KEYBOARD_ANSWERS };
    }
    if (cabinet->screen == SCREEN_OPTIONS) {
        const keyboard_t keyboard = options_screen_keyboard(&cabinet->options);
        if (keyboard.use == KEYBOARD_CHOOSING) {
            return keyboard;
        }
    }
    return (keyboard_t){ .use = has_game_at_stake(cabinet) ? KEYBOARD_IN_GAME : KEYBOARD_BUTTONS };
}

bool cabinet_take_event(cabinet_t *cabinet, unsigned event)
{
    const cabinet_screen_t screen = cabinet->screen;
    const bool is_running = screen == SCREEN_PLAY || screen == SCREEN_CONTROLS;
    if (event == EVENT_LOOKED_AWAY && is_running && !cabinet->game.setup.demo &&
        !cabinet->setup.drop_in) {
        cabinet_show(cabinet, SCREEN_PAUSE);
        return true;
    }
    if (event == EVENT_QUIT && cabinet_keyboard(cabinet).use == KEYBOARD_IN_GAME) {
        cabinet->interrupted = cabinet->game.over ? SCREEN_GAME_OVER : SCREEN_PAUSE;
        cabinet_show(cabinet, SCREEN_QUIT);
        return true;
    }
    return false;
}

static void end_game(cabinet_t *cabinet)
{
    if (!cabinet_ask_initials(cabinet)) {
        cabinet_leave_game(cabinet);
    }
}

static bool take_item(cabinet_t *cabinet, const panel_t *panel, int count)
{
    const int before = cabinet->choice;
    const int step =
        panel_way(panel, BUTTON_THRUST | BUTTON_LEFT, BUTTON_HYPERSPACE | BUTTON_RIGHT);
    const bool taken = list_tick(&LIST_OVER_GAME, count, panel, step, &cabinet->choice);
    if (cabinet->choice != before) {
        cabinet->cues |= 1u << CUE_BLIP;
    }
    return taken;
}

// Returns the item that was taken, or -1. A tap beside the items resumes.
static int choose_in_pause(cabinet_t *cabinet, const panel_t *panel)
{
    if (!cabinet_has_options(cabinet)) {
        const bool resumes = panel->tapped || (panel->pressed & (BUTTON_PAUSE | BUTTON_START));
        return resumes ? PAUSE_RESUME : -1;
    }
    if (!cabinet->pause_shows_controls && take_item(cabinet, panel, PAUSE_ITEM_COUNT)) {
        return cabinet->choice;
    }
    const bool resumes = panel->tapped || panel_accepts(panel) || (panel->pressed & BUTTON_PAUSE);
    return resumes ? PAUSE_RESUME : -1;
}

static bool is_turn_of_controls(uint32_t idle_ticks)
{
    if (idle_ticks < PAUSE_STILL_TICKS) {
        return false;
    }
    return (idle_ticks - PAUSE_STILL_TICKS) / (uint32_t)ticks_in(PAUSE_PAGE_S) % 2 == 1;
}

void cabinet_tick_pause(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    const int item = back ? PAUSE_END_GAME : choose_in_pause(cabinet, panel);
    cabinet->pause_shows_controls = is_turn_of_controls(cabinet->idle_ticks);
    if (item == PAUSE_END_GAME) {
        end_game(cabinet);
    } else if (item == PAUSE_OPTIONS) {
        cabinet_show_options(cabinet);
    } else if (item == PAUSE_RESUME) {
        cabinet_show(cabinet, SCREEN_PLAY);
    } else if (!cabinet->game.setup.demo) {
        cabinet_give_up_after(cabinet, IDLE_IN_PLAY_S);
    }
}

void cabinet_show_options(cabinet_t *cabinet)
{
    cabinet->interrupted = cabinet->screen;
    cabinet->options = (options_screen_t){ 0 };
    cabinet_show(cabinet, SCREEN_OPTIONS);
}

void cabinet_tick_options(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    settings_t *settings = &cabinet->setup.settings;
    const settings_t old_settings = *settings;
    const options_screen_t before = cabinet->options;
    const bool stays = options_screen_tick(&cabinet->options, settings, panel, back);
    const options_screen_t *now = &cabinet->options;
    if (!settings_equal(settings, &old_settings) || now->depth != before.depth ||
        memcmp(now->path, before.path, sizeof now->path) != 0) {
        cabinet->cues |= 1u << CUE_BLIP;
    }
    if (!stays || cabinet_is_idle(cabinet, IDLE_IN_PLAY_S)) {
        cabinet_show(cabinet, cabinet->interrupted);
    }
}

void cabinet_tick_quit(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    const bool taken = take_item(cabinet, panel, QUIT_ITEM_COUNT);
    const unsigned event = panel->last.event;
    if ((taken && cabinet->choice == QUIT_YES) || event == 'Y' || event == EVENT_QUIT) {
        cabinet->quitting = true;
        cabinet->finished = !cabinet_ask_initials(cabinet);
    } else if (taken || back || event == 'N' || cabinet_is_idle(cabinet, IDLE_IN_MENU_S)) {
        cabinet_show(cabinet, cabinet->interrupted);
    }
}
