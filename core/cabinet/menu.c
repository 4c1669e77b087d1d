#include "core/cabinet/menu.h"

static const float HEADING_Y = 0.5f, HEADING_HEIGHT = 0.17f;
static const float FIRST_ITEM_Y = 0.16f, ITEM_PITCH = 0.23f, ITEM_HEIGHT = 0.125f;
static const float HEADING_WIDTH = 1.8f, ITEM_WIDTH = 1.3f, ARROW_X = 0.82f;

// A longer list is shown this many at a time, with arrows that lead to the rest.
enum { ROWS = 4 };

typedef struct {
    const char *heading;
    const char *items[LINEUP_MAX_SETS];
    int count;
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

static set_list_t list_rules(const menu_t *menu)
{
    const set_list_t games = list_games(&menu->lineup);
    return sets_of_game(&menu->lineup, games.sets[menu->choices[PAGE_GAMES]]->type);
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

menu_t menu_make(const lineup_t *lineup, const game_setup_t *setup)
{
    menu_t menu = { .lineup = *lineup,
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
    switch (menu->page) {
    case PAGE_GAMES:
        for (; page.count < games.count; page.count++) {
            page.items[page.count] = games.sets[page.count]->type->title;
        }
        return page;
    case PAGE_RULES:
        for (; page.count < rules.count; page.count++) {
            page.items[page.count] = rules.sets[page.count]->title;
        }
        return page;
    case PAGE_PLAYERS:
        page = chosen->most_players > 1
                   ? (menu_text_t){ chosen->title, { "1 PLAYER", "2 PLAYERS", "SCORES" }, 3 }
                   : (menu_text_t){ chosen->title, { "PLAY", "SCORES" }, 2 };
        if (!chosen->scored) {
            page.count--;
        }
        return page;
    default:
        return (menu_text_t){ "OPPONENT", { "EASY", "NORMAL", "HARD" }, LEVEL_COUNT };
    }
}

static void choose(menu_t *menu, int item)
{
    // The pages that follow have other items now.
    if (menu->choices[menu->page] != item && menu->page == PAGE_GAMES) {
        menu->choices[PAGE_RULES] = 0;
    }
    menu->choices[menu->page] = item;
}

static menu_result_t go_on(menu_t *menu)
{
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

static int first_shown(const menu_t *menu)
{
    return menu->choices[menu->page] / ROWS * ROWS;
}

// `way` is -1 for the arrow to the items before, and 1 for that to those after.
static bool has_arrow(const menu_t *menu, int count, int way)
{
    const int first = first_shown(menu) + way * ROWS;
    return first >= 0 && first < count;
}

static point_t arrow_place(int way)
{
    return (point_t){ ARROW_X, FIRST_ITEM_Y - (way > 0 ? ITEM_PITCH * (ROWS - 1) : 0) };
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
    const int count = page_of(menu).count;
    choose(menu, (menu->choices[menu->page] + panel_step(panel) + count) % count);

    for (int way = -1; way <= 1; way += 2) {
        if (has_arrow(menu, count, way) && panel_taps(panel, arrow_place(way), ITEM_HEIGHT)) {
            choose(menu, first_shown(menu) + way * ROWS);
            return MENU_OPEN;
        }
    }

    const int row = (int)floorf((FIRST_ITEM_Y - panel->pointer.y) / ITEM_PITCH + 0.5f);
    const int item = first_shown(menu) + row;
    const bool on_item = (panel->moved || panel->tapped) && row >= 0 && row < ROWS && item < count;
    if (on_item) {
        choose(menu, item);
    }
    if (panel_accepts(panel) || (on_item && panel->tapped)) {
        return go_on(menu);
    }
    return MENU_OPEN;
}

void menu_draw(const menu_t *menu, display_list_t *list)
{
    static const point_t POINTS[] = { { -0.7f, -0.8f }, { 1, 0 }, { -0.7f, 0.8f } };
    static const game_figure_t MARKER = FIGURE(POINTS, true), ARROW = FIGURE(POINTS, false);
    const sketch_t screen = sketch_screen(list);
    const colour_t dim = colour_scale(INK_GREEN, 0.55f);
    const menu_text_t page = page_of(menu);
    sketch_text_within(list, page.heading, (point_t){ 0, HEADING_Y }, HEADING_HEIGHT, HEADING_WIDTH,
                       colour_scale(INK_CYAN, 0.8f));
    const int first = first_shown(menu);
    for (int i = first; i < page.count && i < first + ROWS; i++) {
        const point_t centre = { 0, FIRST_ITEM_Y - ITEM_PITCH * (float)(i - first) };
        const bool chosen = i == menu->choices[menu->page];
        const float width = sketch_text_within(list, page.items[i], centre, ITEM_HEIGHT, ITEM_WIDTH,
                                               chosen ? INK_YELLOW : dim);
        if (chosen) {
            const point_t place = { -width / 2 - ITEM_HEIGHT, centre.y };
            sketch_figure(&screen, &MARKER, (pose_t){ place, 0, ITEM_HEIGHT / 2 },
                          pen_vital(INK_YELLOW));
        }
    }
    for (int way = -1; way <= 1; way += 2) {
        if (has_arrow(menu, page.count, way)) {
            const pose_t pose = { arrow_place(way), -ANGLE_UP * (float)way, ITEM_HEIGHT / 2 };
            sketch_figure(&screen, &ARROW, pose, pen_normal(dim));
        }
    }
}
