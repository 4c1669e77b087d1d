#include "core/cabinet/menu.h"

// Replays from before the options point at these rows.
static const list_layout_t FOUR_ROWS = {
    .rows = 4, .first_y = 0.16f, .pitch = 0.23f, .height = 0.125f
};

typedef struct {
    const char *heading;
    list_t list;
} menu_text_t;

typedef struct {
    const rule_set_t *sets[LINEUP_MAX_SETS];
    int count;
} set_list_t;

static set_list_t sets_of_game(const lineup_t *lineup, const game_type_t *type)
{
    set_list_t list = { 0 };
    for (int i = 0; i < lineup->count; i++) {
        if (lineup->sets[i]->type == type) {
            list.sets[list.count++] = lineup->sets[i];
        }
    }
    return list;
}

// The first rule set of each game.
static set_list_t list_games(const lineup_t *lineup)
{
    set_list_t list = { 0 };
    for (int i = 0; i < lineup->count; i++) {
        if (sets_of_game(lineup, lineup->sets[i]->type).sets[0] == lineup->sets[i]) {
            list.sets[list.count++] = lineup->sets[i];
        }
    }
    return list;
}

static bool is_on_options(const menu_t *menu)
{
    return menu->choices[PAGE_GAMES] == list_games(&menu->lineup).count;
}

// The options stand for the first game.
static set_list_t list_rules(const menu_t *menu)
{
    const set_list_t games = list_games(&menu->lineup);
    const rule_set_t *first = menu->lineup.sets[0];
    if (menu->choices[PAGE_GAMES] < games.count) {
        first = games.sets[menu->choices[PAGE_GAMES]];
    }
    return sets_of_game(&menu->lineup, first->type);
}

static int place_in(const set_list_t *list, const rule_set_t *set)
{
    for (int i = 0; i < list->count; i++) {
        if (list->sets[i] == set) {
            return i;
        }
    }
    return 0;
}

menu_t menu_make(const lineup_t *lineup, const game_setup_t *setup, bool has_options)
{
    menu_t menu = { .lineup = *lineup,
                    .has_options = has_options,
                    .choices = { [PAGE_PLAYERS] = setup->players > 1,
                                 [PAGE_LEVELS] =
                                     (setup->level ? setup->level : DEFAULT_LEVEL) - 1 } };
    if (setup->rule_set) {
        const set_list_t games = list_games(lineup);
        const set_list_t rules = sets_of_game(lineup, setup->rule_set->type);
        menu.choices[PAGE_GAMES] = place_in(&games, rules.sets[0]);
        menu.choices[PAGE_RULES] = place_in(&rules, setup->rule_set);
    }
    return menu;
}

game_setup_t menu_setup(const menu_t *menu)
{
    const rule_set_t *set = list_rules(menu).sets[menu->choices[PAGE_RULES]];
    const int players = menu->choices[PAGE_PLAYERS] + 1;
    return (game_setup_t){ .rule_set = set,
                           .players = players <= set->most_players ? players : 1,
                           .level = menu->choices[PAGE_LEVELS] + 1 };
}

static menu_text_t page_of(const menu_t *menu)
{
    const rule_set_t *chosen = menu_setup(menu).rule_set;
    menu_text_t page = { .heading = menu->page == PAGE_GAMES ? "BEAMCADE" : chosen->type->title };
    const set_list_t games = list_games(&menu->lineup), rules = list_rules(menu);
    list_t *list = &page.list;
    switch (menu->page) {
    case PAGE_GAMES:
        for (; list->count < games.count; list->count++) {
            list->items[list->count] = games.sets[list->count]->type->title;
        }
        if (menu->has_options) {
            list->items[list->count++] = "OPTIONS";
        }
        return page;
    case PAGE_RULES:
        for (; list->count < rules.count; list->count++) {
            list->items[list->count] = rules.sets[list->count]->title;
        }
        return page;
    case PAGE_PLAYERS:
        page.heading = chosen->title;
        *list = chosen->most_players > 1 ? (list_t){ { "1 PLAYER", "2 PLAYERS", "SCORES" }, 3 }
                                         : (list_t){ { "PLAY", "SCORES" }, 2 };
        if (!chosen->scored) {
            list->count--;
        }
        return page;
    default:
        return (menu_text_t){ "OPPONENT", { { "EASY", "NORMAL", "HARD" }, LEVEL_COUNT } };
    }
}

static menu_result_t go_on(menu_t *menu)
{
    if (is_on_options(menu)) {
        return MENU_OPTIONS;
    }
    const game_setup_t setup = menu_setup(menu);
    if (menu->page == PAGE_PLAYERS && menu->choices[PAGE_PLAYERS] == setup.rule_set->most_players) {
        return MENU_SCORES;
    }
    const bool asks_level = setup.rule_set->type->has_opponent && setup.players == 1;
    if (menu->page == PAGE_LEVELS || (menu->page == PAGE_PLAYERS && !asks_level)) {
        return MENU_PLAY;
    }
    menu->page++;
    if (menu->page == PAGE_RULES && setup.rule_set->type->is_script) {
        menu->page++;
    }
    if (menu->page == PAGE_PLAYERS) {
        menu->choices[PAGE_PLAYERS] = setup.players - 1;
    }
    return MENU_OPEN;
}

static const list_layout_t *layout_of(const menu_t *menu)
{
    return menu->has_options ? &LIST_PAGE : &FOUR_ROWS;
}

menu_result_t menu_tick(menu_t *menu, const panel_t *panel, bool back)
{
    if (back) {
        if (menu->page == PAGE_GAMES) {
            return MENU_LEFT;
        }
        if (menu->page == PAGE_PLAYERS) {
            menu->choices[PAGE_PLAYERS] = 0;
        }
        menu->page--;
        if (menu->page == PAGE_RULES && menu_setup(menu).rule_set->type->is_script) {
            menu->page--;
        }
        return MENU_OPEN;
    }
    int *choice = &menu->choices[menu->page];
    const int before = *choice, step = panel_step(panel);
    const bool taken = list_tick(layout_of(menu), page_of(menu).list.count, panel, step, choice);
    // The pages that follow have other items now.
    if (menu->page == PAGE_GAMES && (step != 0 || *choice != before)) {
        menu->choices[PAGE_RULES] = 0;
    }
    if (!taken) {
        return MENU_OPEN;
    }
    return go_on(menu);
}

// The first page is the longest, and takes all the time of a slower rig.
static const char *summary_of(const menu_t *menu, art_t art)
{
    if (menu->page == PAGE_GAMES && (art.detail != DETAIL_RICH || is_on_options(menu))) {
        return NULL;
    }
    return menu_setup(menu).rule_set->summary;
}

void menu_draw(const menu_t *menu, art_t art, display_list_t *list)
{
    const menu_text_t page = page_of(menu);
    list_draw_page_text(page.heading, summary_of(menu, art), list);
    list_draw(layout_of(menu), &page.list, menu->choices[menu->page], list);
}
