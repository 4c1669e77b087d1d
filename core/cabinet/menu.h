// menu.h: the pages on which a game, its rule set, the players and the level are chosen.
#pragma once

#include "core/cabinet/list.h"

typedef enum { PAGE_GAMES, PAGE_RULES, PAGE_PLAYERS, PAGE_LEVELS, PAGE_COUNT } menu_page_t;

typedef enum { MENU_OPEN, MENU_PLAY, MENU_SCORES, MENU_OPTIONS, MENU_LEFT } menu_result_t;

typedef struct {
    lineup_t lineup;
    bool has_options; // after the games
    menu_page_t page;
    int choices[PAGE_COUNT];
} menu_t;

// On its first page, with the choices that lead to a setup.
menu_t menu_make(const lineup_t *lineup, const game_setup_t *setup, bool has_options);

// What has been chosen so far; the seed is 0.
game_setup_t menu_setup(const menu_t *menu);

menu_result_t menu_tick(menu_t *menu, const panel_t *panel, bool back);
void menu_draw(const menu_t *menu, art_t art, display_list_t *list);
