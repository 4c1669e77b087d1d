#include "core/cabinet/flow.h"

#include <string.h>

static const float CONTROLS_S = 6, GAME_OVER_S = 4;
static const float DEAF_S = 1; // to a trigger finger that has not yet seen the screen change
static const float CORNER_REACH = 0.09f;

void cabinet_show(cabinet_t *cabinet, cabinet_screen_t screen)
{
    cabinet->screen = screen;
    cabinet->screen_ticks = 0;
    cabinet->idle_ticks = 0;
    cabinet->choice = 0;
    cabinet->pause_shows_controls = false;
    panel_mute_held(&cabinet->panel);
}

static void start_game(cabinet_t *cabinet, game_setup_t setup)
{
    setup.settings = rule_set_settings(setup.rule_set, &cabinet->setup.settings);
    setup.rules_version = cabinet->setup.rules_version;
    game_start(&cabinet->game, setup);
    cabinet->touched = false;
    cabinet->signed_up[0] = cabinet->signed_up[1] = false;
    cabinet->new_place = TABLE_PLACES;
    cabinet_show(cabinet, SCREEN_PLAY);
}

void cabinet_play_again(cabinet_t *cabinet, bool demo)
{
    game_setup_t setup = cabinet->game.setup;
    setup.seed = dice_roll(&cabinet->dice);
    setup.demo = demo;
    start_game(cabinet, setup);
}

void cabinet_leave_game(cabinet_t *cabinet)
{
    cabinet_sign_all(cabinet);
    if (cabinet->setup.drop_in) {
        cabinet_play_again(cabinet, true);
    } else if (cabinet->game.setup.demo) {
        cabinet->finished = true;
    } else {
        cabinet->menu.page = PAGE_GAMES;
        cabinet_show(cabinet, SCREEN_MENU);
    }
}

void cabinet_start(cabinet_t *cabinet, const cabinet_setup_t *setup)
{
    const lineup_t lineup = cabinet_lineup(setup);
    *cabinet = (cabinet_t){ .setup = *setup,
                            .dice = { ~setup->game.seed },
                            .initials.score.initials = "AAA" };
    cabinet->setup.lineup = lineup;
    cabinet->menu = menu_make(&lineup, &setup->game, cabinet_has_options(cabinet));
    if (setup->initials[0]) {
        memcpy(cabinet->initials.score.initials, setup->initials, sizeof setup->initials);
    }
    const bool in_game = setup->game.rule_set || setup->drop_in;
    game_setup_t game = setup->game;
    if (!game.rule_set) {
        game.rule_set = lineup.sets[0];
    }
    game.demo = in_game && (game.demo || setup->drop_in);
    start_game(cabinet, game);
    if (!in_game && setup->game.demo) {
        cabinet_next_attraction(cabinet);
    } else if (!in_game) {
        cabinet_show(cabinet, SCREEN_MENU);
    } else if (setup->titled) {
        cabinet_show(cabinet, SCREEN_CONTROLS);
    }
    // A script's picture is its author's, and only a visitor has had no title card to read.
    cabinet->briefed = game.rule_set->type->is_script && !setup->drop_in;
}

static void tick_menu(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    const menu_t before = cabinet->menu;
    const menu_result_t result = menu_tick(&cabinet->menu, panel, back);
    if (result != MENU_OPEN || before.page != cabinet->menu.page ||
        before.choices[before.page] != cabinet->menu.choices[before.page]) {
        cabinet->cues |= 1u << CUE_BLIP;
    }
    if (result == MENU_OPEN) {
        cabinet_give_up_after(cabinet, IDLE_IN_MENU_S);
    } else if (result == MENU_LEFT) {
        cabinet->finished = true;
    } else if (result == MENU_OPTIONS) {
        cabinet_show_options(cabinet);
    } else {
        cabinet->game.setup = menu_setup(&cabinet->menu);
        cabinet->briefed = true;
        cabinet_play_again(cabinet, false);
        if (result == MENU_PLAY) {
            cabinet_show(cabinet, SCREEN_CONTROLS);
        } else {
            cabinet_show_scores(cabinet, false);
        }
    }
}

static void tick_demo(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    const bool drop_in = cabinet->setup.drop_in;
    if (drop_in && (panel->pressed || panel->tapped)) {
        cabinet_play_again(cabinet, false);
    } else if (back || (panel->pressed & (BUTTON_PAUSE | BUTTON_START))) {
        cabinet_show(cabinet, SCREEN_PAUSE);
    } else {
        game_tick(&cabinet->game, &panel->last);
        cabinet->cues = drop_in ? 0 : cabinet->game.world.cues;
        if (cabinet->game.over) {
            cabinet_play_again(cabinet, true);
        }
    }
}

static void tick_play(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    if (back || (panel->pressed & (BUTTON_PAUSE | BUTTON_START))) {
        cabinet_show(cabinet, SCREEN_PAUSE);
        return;
    }
    const tick_input_t input = panel_game_input(panel, &cabinet->game);
    game_tick(&cabinet->game, &input);
    cabinet->cues = cabinet->game.world.cues;
    cabinet->touched |=
        either(input.buttons) || input.pointer_down || input.stick_x || input.stick_y;
    if (cabinet->game.over) {
        cabinet_show(cabinet, SCREEN_GAME_OVER);
    } else {
        cabinet_give_up_after(cabinet, IDLE_IN_PLAY_S);
    }
}

bool cabinet_goes_on(const cabinet_t *cabinet, const panel_t *panel)
{
    return (panel->pressed & BUTTON_START) ||
           ((panel_accepts(panel) || panel->tapped) && ticks_reach(cabinet->screen_ticks, DEAF_S));
}

static void tick_game_over(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    game_tick(&cabinet->game, &(tick_input_t){ 0 });
    const bool again = cabinet_goes_on(cabinet, panel);
    const bool moves_on = again || back || ticks_reach(cabinet->screen_ticks, GAME_OVER_S);
    if (moves_on && cabinet_ask_initials(cabinet)) {
        return;
    }
    if (back) {
        cabinet_leave_game(cabinet);
    } else if (again) {
        cabinet_play_again(cabinet, false);
    } else {
        cabinet_give_up_after(cabinet, IDLE_IN_MENU_S);
    }
}

static void tick_controls(cabinet_t *cabinet, const panel_t *panel, bool back)
{
    if (back) {
        cabinet_show(cabinet, SCREEN_MENU);
    } else if (panel_accepts(panel) || panel->tapped ||
               ticks_reach(cabinet->screen_ticks, CONTROLS_S)) {
        cabinet_show(cabinet, SCREEN_PLAY);
    }
}

void cabinet_tick(cabinet_t *cabinet, const tick_input_t *input)
{
    static screen_tick_t *const TICKS[] = {
        [SCREEN_MENU] = tick_menu,
        [SCREEN_CONTROLS] = tick_controls,
        [SCREEN_PLAY] = tick_play,
        [SCREEN_PAUSE] = cabinet_tick_pause,
        [SCREEN_GAME_OVER] = tick_game_over,
        [SCREEN_INITIALS] = cabinet_tick_initials,
        [SCREEN_SCORES] = cabinet_tick_scores,
        [SCREEN_OPTIONS] = cabinet_tick_options,
        [SCREEN_QUIT] = cabinet_tick_quit,
        [SCREEN_ATTRACT_TITLE] = cabinet_tick_attract,
        [SCREEN_ATTRACT_GAME] = cabinet_tick_attract,
        [SCREEN_ATTRACT_SCORES] = cabinet_tick_attract,
    };
    cabinet->cues = 0;
    cabinet->new_score_count = 0;
    panel_read(&cabinet->panel, input);
    cabinet->screen_ticks++;
    cabinet->idle_ticks = cabinet->panel.active ? 0 : cabinet->idle_ticks + 1;

    // Screens are laid out as if they did not wander, so the pointer wanders the other way.
    const bool playing = cabinet->screen == SCREEN_PLAY;
    panel_t panel = cabinet->panel;
    const bool back = (panel.pressed & BUTTON_BACK) ||
                      panel_taps(&panel, cabinet_corner_button(cabinet), CORNER_REACH);
    if (!playing) {
        panel.pointer = point_sub(panel.pointer, cabinet_wander(cabinet));
    }
    screen_tick_t *tick = playing && cabinet->game.setup.demo ? tick_demo : TICKS[cabinet->screen];
    if (!cabinet_take_event(cabinet, input->event)) {
        tick(cabinet, &panel, back);
    }
    cabinet->tick++;
}

touch_layout_t cabinet_touch_layout(const cabinet_t *cabinet)
{
    const game_t *game = &cabinet->game;
    if (cabinet->screen != SCREEN_PLAY || game->setup.demo) {
        return (touch_layout_t){ TOUCH_POINTER, false };
    }
    touch_layout_t layout = game->setup.rule_set->touch;
    if (layout.kind == TOUCH_TWO_PLAYERS && game->setup.players == 1) {
        layout.kind = TOUCH_ONE_PLAYER;
    }
    return layout;
}

static bool is_attracting(const cabinet_t *cabinet)
{
    return cabinet->screen >= SCREEN_ATTRACT_TITLE && cabinet->screen <= SCREEN_ATTRACT_SCORES;
}

bool cabinet_has_visitor(const cabinet_t *cabinet)
{
    return !cabinet->game.setup.demo && !is_attracting(cabinet);
}

const game_t *cabinet_game_shown(const cabinet_t *cabinet)
{
    switch (cabinet->screen) {
    case SCREEN_CONTROLS:
    case SCREEN_PLAY:
    case SCREEN_PAUSE:
    case SCREEN_GAME_OVER:
    case SCREEN_QUIT:
        return &cabinet->game;
    case SCREEN_ATTRACT_TITLE:
    case SCREEN_ATTRACT_GAME:
        return &cabinet->attraction;
    default:
        return NULL;
    }
}

bool cabinet_is_in_menu(const cabinet_t *cabinet)
{
    const cabinet_screen_t screen = cabinet->screen;
    return screen == SCREEN_MENU || (screen == SCREEN_SCORES && !cabinet->played) ||
           (screen == SCREEN_OPTIONS && cabinet->interrupted == SCREEN_MENU);
}

const game_t *cabinet_last_game(const cabinet_t *cabinet)
{
    return is_attracting(cabinet) ? &cabinet->attraction : &cabinet->game;
}

const char *cabinet_phosphor(const cabinet_t *cabinet)
{
    if (cabinet_is_in_menu(cabinet) || cabinet->setup.drop_in) {
        return NULL;
    }
    return cabinet_last_game(cabinet)->setup.rule_set->phosphor;
}

void cabinet_drop_game(cabinet_t *cabinet, const tick_input_t *input)
{
    panel_read(&cabinet->panel, input);
    cabinet->cues = 0;
    cabinet->new_score_count = 0;
    if (cabinet_game_shown(cabinet) == &cabinet->attraction && !either(input->buttons)) {
        cabinet_next_attraction(cabinet);
    } else {
        cabinet_leave_game(cabinet);
    }
}
