// What the cabinet does when nobody is there.
#include "core/cabinet/flow.h"

static const float ATTRACT_TITLE_S = 3, ATTRACT_GAME_S = 25;

void cabinet_next_attraction(cabinet_t *cabinet)
{
    const lineup_t *lineup = &cabinet->setup.lineup;
    const unsigned turn = cabinet->attractions_shown % (unsigned)lineup->attraction_count;
    cabinet->attractions_shown++;
    const rule_set_t *set = lineup->attractions[turn];
    const uint64_t seed = dice_roll(&cabinet->dice);
    // Against an equal, the spacewar pilot would spend its whole turn dodging.
    game_start(&cabinet->attraction,
               (game_setup_t){ .rule_set = set,
                               .seed = seed,
                               .level = 1,
                               .demo = true,
                               .rules_version = cabinet->setup.rules_version });
    cabinet_show(cabinet, SCREEN_ATTRACT_TITLE);
}

// Round a visitor's game, no screen waits longer than the game itself would.
bool cabinet_is_idle(const cabinet_t *cabinet, float idle_s)
{
    const cabinet_setup_t *setup = &cabinet->setup;
    const bool in_game = cabinet->screen == SCREEN_PLAY || cabinet->screen == SCREEN_PAUSE;
    if (setup->drop_in && (in_game || cabinet->idle_ticks >= setup->visit_ticks)) {
        return cabinet->idle_ticks >= setup->visit_ticks;
    }
    return ticks_reach(cabinet->idle_ticks, idle_s);
}

void cabinet_give_up_after(cabinet_t *cabinet, float idle_s)
{
    if (!cabinet_is_idle(cabinet, idle_s)) {
        return;
    }
    if (cabinet->setup.drop_in) {
        cabinet_leave_game(cabinet);
    } else {
        cabinet->interrupted = cabinet->screen;
        cabinet_next_attraction(cabinet);
    }
}

static void wake(cabinet_t *cabinet, bool back)
{
    const cabinet_screen_t before = cabinet->interrupted;
    const bool game_was_chosen = cabinet->setup.game.rule_set && before != SCREEN_MENU;
    if (before == SCREEN_PLAY || before == SCREEN_PAUSE) {
        cabinet_show(cabinet, SCREEN_PAUSE);
    } else if (game_was_chosen && !back) {
        cabinet_play_again(cabinet, false);
    } else {
        cabinet->menu.page = PAGE_GAMES;
        cabinet_show(cabinet, SCREEN_MENU);
    }
}

void cabinet_tick_attract(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    if (panel->pressed || panel->tapped) {
        wake(cabinet, back);
    } else if (cabinet->screen == SCREEN_ATTRACT_TITLE) {
        if (ticks_reach(cabinet->screen_ticks, ATTRACT_TITLE_S)) {
            cabinet_show(cabinet, SCREEN_ATTRACT_GAME);
        }
    } else if (cabinet->screen == SCREEN_ATTRACT_SCORES) {
        if (cabinet_turn_pages(cabinet, &cabinet->attraction, 0, cabinet->screen_ticks)) {
            cabinet_next_attraction(cabinet);
        }
    } else if (!ticks_reach(cabinet->screen_ticks, ATTRACT_GAME_S)) {
        game_tick(&cabinet->attraction, &panel->last);
    } else if (cabinet_table(cabinet, &cabinet->attraction)->count > 0) {
        cabinet->score_page = 0;
        cabinet_show(cabinet, SCREEN_ATTRACT_SCORES);
    } else {
        cabinet_next_attraction(cabinet);
    }
}
