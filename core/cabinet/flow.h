// flow.h: what the files that lead from one of the cabinet's screens to the next share.
#pragma once

#include "core/cabinet/cabinet.h"

#define IDLE_IN_MENU_S 20.0f
#define IDLE_IN_PLAY_S 60.0f

// A tick of one screen. The panel's pointer is where the screen's layout has it.
typedef void screen_tick_t(cabinet_t *cabinet, const panel_t *panel, bool back);

static inline bool ticks_reach(uint32_t ticks, float duration_s)
{
    return ticks >= (uint32_t)ticks_in(duration_s);
}

// cabinet.c
void cabinet_show(cabinet_t *cabinet, cabinet_screen_t screen);
void cabinet_play_again(cabinet_t *cabinet, bool demo);
void cabinet_leave_game(cabinet_t *cabinet);
bool cabinet_goes_on(const cabinet_t *cabinet, const panel_t *panel);

// signing.c
screen_tick_t cabinet_tick_initials, cabinet_tick_scores;
bool cabinet_has_signer(const cabinet_t *cabinet);
void cabinet_sign_all(cabinet_t *cabinet);
void cabinet_show_scores(cabinet_t *cabinet, bool played);

// Returns false if nobody has a score to sign.
bool cabinet_ask_initials(cabinet_t *cabinet);

// Turns a page by itself as `ticks` go by, and returns true when that brings back the first.
bool cabinet_turn_pages(cabinet_t *cabinet, const game_t *game, int step, uint32_t ticks);

// attract.c
screen_tick_t cabinet_tick_attract;
void cabinet_next_attraction(cabinet_t *cabinet);
bool cabinet_is_idle(const cabinet_t *cabinet, float idle_s);

// A game that is left running or paused waits behind the attract mode.
void cabinet_give_up_after(cabinet_t *cabinet, float idle_s);

// pause.c
screen_tick_t cabinet_tick_pause, cabinet_tick_options, cabinet_tick_quit;
void cabinet_show_options(cabinet_t *cabinet);

// Acts on an event that means the same on several screens. Returns false if there was none.
bool cabinet_take_event(cabinet_t *cabinet, unsigned event);
