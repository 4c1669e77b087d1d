#include "core/cabinet/menu.h"

enum { MOST_ITEMS = 4 };

static const float HEADING_Y = 0.5f, HEADING_HEIGHT = 0.17f;
static const float FIRST_ITEM_Y = 0.16f, ITEM_PITCH = 0.23f, ITEM_HEIGHT = 0.125f;

typedef struct {
    const char *heading;
    const char *items[MOST_ITEMS];
    int count;
} page_t;

static bool is_default(const rule_set_t *set)
{
    return set == RULE_SETS || set[-1].type != set->type;
}

static const rule_set_t *default_of_game(int index)
{
    const rule_set_t *set = RULE_SETS;
    for (int game = 0; game < index; game += is_default(set)) {
        set++;
    }
    return set;
}

menu_t menu_make(const game_setup_t *setup)
{
    menu_t menu = { .choices = { [PAGE_PLAYERS] = setup->players > 1,
                                 [PAGE_LEVELS] =
                                     (setup->level ? setup->level : DEFAULT_LEVEL) - 1 } };
    for (const rule_set_t *set = RULE_SETS + 1; setup->rule_set && set <= setup->rule_set; set++) {
        menu.choices[PAGE_GAMES] += is_default(set);
        menu.choices[PAGE_RULES] = is_default(set) ? 0 : menu.choices[PAGE_RULES] + 1;
    }
    return menu;
}

game_setup_t menu_setup(const menu_t *menu)
{
    const rule_set_t *set = default_of_game(menu->choices[PAGE_GAMES]) + menu->choices[PAGE_RULES];
    const int players = menu->choices[PAGE_PLAYERS] + 1;
    return (game_setup_t){ .rule_set = set,
                           .players = players <= set->most_players ? players : 1,
                           .level = menu->choices[PAGE_LEVELS] + 1 };
}

static page_t page_of(const menu_t *menu)
{
    const rule_set_t *chosen = menu_setup(menu).rule_set;
    page_t page = { .heading = menu->page == PAGE_GAMES ? "BEAMCADE" : chosen->type->title };
    switch (menu->page) {
    case PAGE_GAMES:
        for (; page.count < GAME_COUNT; page.count++) {
            page.items[page.count] = default_of_game(page.count)->type->title;
        }
        return page;
    case PAGE_RULES:
        for (const rule_set_t *set = RULE_SETS; set < RULE_SETS + RULE_SET_COUNT; set++) {
            if (set->type == chosen->type) {
                page.items[page.count++] = set->title;
            }
        }
        return page;
    case PAGE_PLAYERS:
        page = chosen->most_players > 1
                   ? (page_t){ chosen->title, { "1 PLAYER", "2 PLAYERS", "SCORES" }, 3 }
                   : (page_t){ chosen->title, { "PLAY", "SCORES" }, 2 };
        page.count -= !chosen->scored;
        return page;
    default:
        return (page_t){ "OPPONENT", { "EASY", "NORMAL", "HARD" }, LEVEL_COUNT };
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
    if (++menu->page == PAGE_PLAYERS) {
        menu->choices[PAGE_PLAYERS] = setup.players - 1;
    }
    return MENU_OPEN;
}

menu_result_t menu_tick(menu_t *menu, const panel_t *panel, bool back)
{
    if (back) {
        if (menu->page == PAGE_GAMES) {
            return MENU_LEFT;
        }
        if (menu->page-- == PAGE_PLAYERS) {
            menu->choices[PAGE_PLAYERS] = 0;
        }
        return MENU_OPEN;
    }
    const int count = page_of(menu).count;
    choose(menu, (menu->choices[menu->page] + panel_step(panel) + count) % count);

    const int row = (int)floorf((FIRST_ITEM_Y - panel->pointer.y) / ITEM_PITCH + 0.5f);
    const bool on_item = (panel->moved || panel->tapped) && row >= 0 && row < count;
    if (on_item) {
        choose(menu, row);
    }
    return panel_accepts(panel) || (on_item && panel->tapped) ? go_on(menu) : MENU_OPEN;
}

void menu_draw(const menu_t *menu, display_list_t *list)
{
    static const point_t POINTS[] = { { 1, 0 }, { -0.7f, 0.8f }, { -0.7f, -0.8f } };
    static const figure_t MARKER = FIGURE(POINTS, true);
    const page_t page = page_of(menu);
    sketch_text(list, page.heading, (point_t){ 0, HEADING_Y }, HEADING_HEIGHT,
                colour_scale(INK_CYAN, 0.8f));
    for (int i = 0; i < page.count; i++) {
        const point_t centre = { 0, FIRST_ITEM_Y - ITEM_PITCH * (float)i };
        const bool chosen = i == menu->choices[menu->page];
        sketch_text(list, page.items[i], centre, ITEM_HEIGHT,
                    chosen ? INK_YELLOW : colour_scale(INK_GREEN, 0.55f));
        if (chosen) {
            const sketch_t screen = sketch_screen(list);
            const float x = -font_width(page.items[i], ITEM_HEIGHT) / 2 - ITEM_HEIGHT;
            sketch_figure(&screen, &MARKER, (pose_t){ { x, centre.y }, 0, ITEM_HEIGHT / 2 },
                          pen_vital(INK_YELLOW));
        }
    }
}
